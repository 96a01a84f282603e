"""The compiled tables against the rulebook itself, and the work that the edge skips."""

from dataclasses import replace
from math import isnan
from random import Random

import pytest

from tests.core.small_games import any_wider_rules
from upcard import Rules, Shoe, analyze_chart, analyze_hand
from upcard.blackjack._kernel.book import Move
from upcard.blackjack.compiled.book import compiled
from upcard.blackjack.round import solve_round
from upcard.blackjack.rules import MOST_HANDS, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.solver import best_strategy, value_strategy
from upcard.cards import Value
from upcard.errors import InputError


@pytest.mark.parametrize("seed", range(30))
def test_hands_of_one_kind_are_alike_to_the_rulebook(seed):
    """Fails for a rule that looks at more than `cards_counted` and `named_hands` admit."""
    rng = Random(seed)
    rules = any_wider_rules(rng)
    kinds = compiled(rules).kinds
    starts = [(Hand(), kinds.dealt)]
    for pair, halves in kinds.halves.items():
        starts += zip(rulebook.split(rules, pair), halves, strict=True)
    longest = 0
    for _ in range(600):
        hand, number = rng.choice([starts[0], rng.choice(starts)])
        cards = rng.choice([list(Value), list(Value)[:3], list(Value)[5:8]])
        while True:
            if not hand.needs_a_card:
                moves = rulebook.moves(rules, hand, MOST_HANDS if hand.is_split else 1)
                assert kinds[number].moves == moves, hand
                outcomes = rulebook.outcome_by_ending(rules, hand)
                assert kinds[number].outcomes == tuple(outcomes.values()), hand
                longest = max(longest, len(hand.cards))
                if Action.DOUBLE in moves and (Action.HIT not in moves or rng.random() < 0.2):
                    hand, number = rulebook.doubled(rules, hand), kinds[number].doubled
                elif Action.HIT not in moves:
                    break
            card = rng.choice(cards)
            hand, number = hand.with_card(card), kinds[number].after[card - 1]
    assert longest >= (rules.charlie or 8)


def test_skipping_hopeless_splits_changes_no_edge():
    skipped = 0
    for seed in range(60):
        rng = Random(seed)
        rules = any_wider_rules(rng, max_hands=rng.randint(2, 4))
        decks = rng.choice([2, 6, 8, 100])
        shoe = Shoe.from_counts(round(n * rng.uniform(0.5, 1)) for n in Shoe.decks(decks).counts)
        deals, edge = solve_round(shoe, rules, 1)
        skipped += sum(isnan(cell["edge"][Move.SPLIT]) for cell in deals.shares(4, 4))
        assert edge == pytest.approx(solve_round(shoe, rules, 1, edge_only=False)[1], abs=1e-15)
    assert skipped > 200


@pytest.mark.parametrize("name", ["six-deck", "spanish-21", "free-bet"])
def test_the_chart_comes_close_to_perfect_play(name):
    game = PRESETS[name].game
    chart = analyze_chart(game.shoe, game.rules)
    assert 0 < chart.ev - chart.chart_ev < 0.0004


@pytest.mark.parametrize("seed", range(12))
def test_the_charts_edge_is_that_of_its_plays(seed):
    rules, shoe = any_wider_rules(Random(seed)), Shoe.decks(2)
    strategy, edge = best_strategy(shoe, rules)
    assert value_strategy(shoe, rules, strategy) == pytest.approx(edge, abs=1e-14)
    assert edge <= analyze_chart(shoe, replace(rules, split_strategy="cdp1")).ev + 1e-4


def test_the_spanish_21_chart_has_the_printed_cards_counts():
    game = PRESETS["spanish-21"].game
    chart = analyze_chart(game.shoe, game.rules)
    assert [chart.hard["14"][up].code for up in "456"] == ["S4", "S5", "S6"]
    rescues = chart.tables["doubled"]["hard"]
    assert [up for up, cell in rescues["16"].items() if cell.action == "rescue"] == list("89TA")
    assert [up for up, cell in rescues["17"].items() if cell.action == "rescue"] == ["A"]


@pytest.mark.parametrize(
    ("rules", "hand", "options", "says"),
    [
        ({"charlie": 5}, "2 2 2 3 3 4", {}, "ends before it has 6 cards"),
        ({}, "5 6 2 3", {"doubles": 2}, "5,6,2 double again"),
        ({"double": "10-11"}, "5 4 2", {"doubles": 1}, "5,4 double"),
        ({}, "5 6", {"doubles": 1}, "needs 3, not 2"),
        ({}, "8 3", {"split_hands": 2, "free": True}, "free_splits"),
        ({"free_splits": True}, "T 3", {"split_hands": 2, "free": True}, "tens"),
        ({"free_splits": True}, "8 3", {"free": True}, "only a split hand"),
        ({"hit_split_aces": True, "long_21_bonus": True}, "A T T", {"split_hands": 2}, "ended"),
        ({"three_card_bonus": True}, "7s 7s", {}, "2 copies of 7♠"),
    ],
)
def test_a_hand_that_the_rules_cannot_make_is_refused(rules, hand, options, says):
    with pytest.raises(InputError, match=says):
        analyze_hand(Shoe.decks(1), Rules(**rules), "6", hand, **options)
