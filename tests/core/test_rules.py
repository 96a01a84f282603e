"""The rules, the checks on their values, the actions they allow, and the presets."""

import json
import pickle
from dataclasses import FrozenInstanceError, asdict, replace
from fractions import Fraction

import pytest

from upcard import Rules, Shoe, analyze_round
from upcard.blackjack.actions import best_action
from upcard.blackjack.held import held_hand
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS
from upcard.errors import InputError
from upcard.notation import parse_suited


def test_defaults():
    assert asdict(Rules()) == {
        "spanish_decks": False,
        "blackjack_takes": "all",
        "charlie": None,
        "double_any_cards": False,
        "redoubles": 0,
        "double_rescue": False,
        "double_split_aces": True,
        "surrender_against_ace": True,
        "dealer_22_pushes": False,
        "player_21_wins": False,
        "player_blackjack_wins": False,
        "long_21_bonus": False,
        "three_card_bonus": False,
        "bonus_after_split": True,
        "free_doubles": False,
        "free_splits": False,
        "hit_soft_17": False,
        "double_after_split": False,
        "max_hands": 2,
        "peek": "ace",
        "hit_split_aces": False,
        "blackjack_payout": 1.5,
        "resplit_aces": False,
        "double": "any",
        "surrender": "none",
        "split_strategy": "cdp1",
    }
    assert (DEFAULT_GAME.decks, DEFAULT_GAME.rules) == (1, Rules())


def test_spellings_of_the_same_rules_are_one_value():
    loose = Rules(peek=" Ace-And-Ten", double="9_11", blackjack_payout=Fraction(6, 5))
    assert {loose} == {Rules(peek="ace_and_ten", double="9-11", blackjack_payout=1.2)}
    assert repr(loose.peek) == "'ace_and_ten'"


def test_rules_are_frozen():
    with pytest.raises(FrozenInstanceError):
        Rules().max_hands = 4


@pytest.mark.parametrize("preset", PRESETS.values(), ids=list(PRESETS))
def test_rules_survive_pickle_and_json(preset):
    assert pickle.loads(pickle.dumps(preset.rules)) == preset.rules
    assert Rules(**json.loads(json.dumps(asdict(preset.rules)))) == preset.rules


@pytest.mark.parametrize(
    ("rule", "bad_values", "says"),
    [
        ("hit_soft_17", ["false", None, 2, []], "True or False"),
        ("double_after_split", ["yes"], "True or False"),
        ("hit_split_aces", [""], "True or False"),
        ("resplit_aces", [0.5], "True or False"),
        ("max_hands", [0, 5, 2.5, "4", True, 10**5000], "a whole number from 1 to 4"),
        ("peek", ["ten", True, None], "one of ace, ace_and_ten, none"),
        ("double", ["8-11", 9], "one of any, 9-11, 10-11, none"),
        ("surrender", ["yes", False], "one of none, late, early_not_ace, early"),
        ("split_strategy", ["optimal"], "one of cdp1, cdz"),
        (
            "blackjack_payout",
            [0.9, 3.1, float("nan"), "3:2", True, 10**400],
            "a number from 1 to 3",
        ),
    ],
)
def test_a_bad_value_names_its_rule_and_what_is_allowed(rule, bad_values, says):
    for value in bad_values:
        with pytest.raises(InputError, match=f"^{rule} must be {says}"):
            replace(Rules(), **{rule: value})


@pytest.mark.parametrize(
    ("rules", "cards", "split_hands", "allowed"),
    [
        ({}, "J K", 1, "stand hit double split"),
        ({"max_hands": 1}, "8 8", 1, "stand hit double"),
        ({"surrender": "late"}, "T 6", 1, "stand hit double surrender"),
        ({"surrender": "early"}, "A K", 1, "stand"),
        ({"surrender": "late"}, "2 3 6", 1, "stand hit"),
        ({}, "7 7 7", 1, "stand"),
        ({"double": "9-11"}, "5 4", 1, "stand hit double"),
        ({"double": "9-11"}, "A 8", 1, "stand hit"),
        ({"double": "10-11"}, "5 4", 1, "stand hit"),
        ({"double": "none"}, "6 5", 1, "stand hit"),
        ({"surrender": "late"}, "8 8", 2, "stand hit"),
        ({"double_after_split": True, "max_hands": 3}, "8 8", 2, "stand hit double split"),
        ({"max_hands": 3}, "8 8", 3, "stand hit"),
        ({"double_after_split": True}, "A 5", 2, "stand"),
        ({"double_after_split": True}, "5 A", 2, "stand hit double"),
        ({"double_after_split": True, "hit_split_aces": True}, "A 5", 2, "stand hit double"),
        ({"max_hands": 4}, "A A", 2, "stand"),
        ({"max_hands": 4, "resplit_aces": True}, "A A", 3, "stand split"),
    ],
)
def test_allowed_actions(rules, cards, split_hands, allowed):
    hand = held_hand(Rules(**rules), parse_suited(cards), split_hands)
    assert list(rulebook.moves(Rules(**rules), hand, split_hands)) == allowed.split()


@pytest.mark.parametrize(("lead", "best"), [(0, "hit"), (9e-13, "hit"), (2e-12, "surrender")])
def test_a_tie_goes_to_the_earlier_action(lead, best):
    assert best_action({Action.SURRENDER: -0.5 + lead, Action.HIT: -0.5, Action.STAND: -1}) == best


@pytest.mark.parametrize("preset", PRESETS.values(), ids=list(PRESETS))
def test_a_preset_is_a_game_that_a_casino_would_offer(preset):
    shoe = Shoe.decks(preset.decks, spanish=preset.rules.spanish_decks)
    assert -0.02 < analyze_round(shoe, preset.rules).ev < 0
