"""Stored and published values, and the mistakes that other tools are known to make."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.core.reference_cases import (
    HANDS,
    ROUNDS,
    TOLERANCE,
    WIDER_HANDS,
    WIDER_ROUNDS,
    case_name,
)
from tests.core.small_games import OPTIONS, WIDER_OPTIONS
from upcard import Rules, Shoe, UpcardError, analyze_hand, analyze_round

AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
PLAIN = Rules(peek="ace_and_ten")
ONE_DECK = Shoe.decks(1)


def edge_percent(shoe, rules):
    return 100 * analyze_round(shoe, rules).ev


@pytest.mark.parametrize("case", HANDS, ids=case_name)
def test_stored_hand(case):
    shoe, rules = Shoe.from_counts(case["shoe"]), Rules(**case["rules"])
    hand = analyze_hand(shoe, rules, up=case["up"], hand=case["hand"])
    assert hand.ev == pytest.approx(case["ev"], **TOLERANCE)
    assert hand.dealer == pytest.approx(case["dealer"], **TOLERANCE)
    assert case["ev"][hand.best] == pytest.approx(max(case["ev"].values()), **TOLERANCE)


@pytest.mark.parametrize("case", ROUNDS, ids=case_name)
def test_stored_round(case):
    game = analyze_round(Shoe.from_counts(case["shoe"]), Rules(**case["rules"]))
    assert game.ev == pytest.approx(case["ev"], **TOLERANCE)


def games(case):
    """The case's shoe and rules; and, if its counts are full Spanish decks, those by name too."""
    if not case["rules"].keys() <= OPTIONS.keys() | WIDER_OPTIONS.keys():
        return
    shoe, rules = Shoe.from_counts(case["shoe"]), Rules(**case["rules"])
    yield shoe, rules
    decks = case["shoe"][0] // 4
    if case["shoe"] == [4 * decks] * 9 + [12 * decks]:
        yield Shoe.decks(decks, spanish=True), replace(rules, spanish_decks=True)


@pytest.mark.usefixtures("each_level")
def test_stored_hands_under_the_wider_rules():
    for case in WIDER_HANDS:
        for shoe, rules in games(case):
            hand = analyze_hand(shoe, rules, up=case["up"], hand=case["hand"])
            assert hand.ev == pytest.approx(case["ev"], **TOLERANCE), case
            best = max(case["ev"].values())
            assert case["ev"][hand.best] == pytest.approx(best, **TOLERANCE), case


@pytest.mark.usefixtures("each_level")
def test_stored_rounds_under_the_wider_rules():
    for case in WIDER_ROUNDS:
        for shoe, rules in games(case):
            assert analyze_round(shoe, rules).ev == pytest.approx(case["ev"], **TOLERANCE), case


def test_single_deck_edge_from_bjstrat():
    assert edge_percent(ONE_DECK, PLAIN) == pytest.approx(0.0247914, abs=1e-7)


@pytest.mark.parametrize(
    ("changes", "published"),
    [
        ({}, -0.61563),
        ({"peek": "none"}, -0.72705),
        ({"peek": "none", "double_after_split": False}, -0.86975),
    ],
)
def test_six_deck_edges_from_wizard_of_odds(changes, published):
    rules = replace(AMERICAN, hit_soft_17=True, **changes)
    assert edge_percent(Shoe.decks(6), rules) == pytest.approx(published, abs=0.002)


@pytest.mark.parametrize(
    ("pair", "max_hands", "published"),
    [("A A", 2, 0.758276), ("A A", 4, 0.831965), ("T T", 2, 0.525105), ("T T", 4, 0.363571)],
)
def test_splits_against_a_six_from_nairn(pair, max_hands, published):
    rules = replace(AMERICAN, max_hands=max_hands, resplit_aces=True, split_strategy="cdz")
    hand = analyze_hand(ONE_DECK, rules, up="6", hand=pair)
    assert hand.ev["split"] == pytest.approx(published, abs=2e-6)


def test_effects_of_removal_from_griffin_and_farmer():
    full = edge_percent(ONE_DECK, PLAIN)
    effects = [edge_percent(ONE_DECK.without(card), PLAIN) - full for card in "A23456789T"]
    griffin = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.00, -0.18, -0.51]
    farmer = [-0.5853, 0.3939, 0.4558, 0.5795, 0.7411, 0.4516, 0.3090, 0.0316, -0.1486, -0.4755]
    assert effects == pytest.approx(griffin, abs=0.06)
    assert effects == pytest.approx(farmer, abs=1e-4)


@pytest.mark.parametrize("strategy", ["cdz", "cdp1"])
@pytest.mark.parametrize(("sevens", "eights", "up"), [(2, 3, "7"), (0, 6, "8")])
def test_a_split_that_empties_the_shoe_has_no_value(sevens, eights, up, strategy):
    shoe = Shoe.from_counts([0, 0, 0, 0, 0, 0, sevens, eights, 0, 0])
    rules = replace(AMERICAN, split_strategy=strategy)
    hand = analyze_hand(shoe, rules, up=up, hand="8 8")
    assert hand.ev["stand"] == pytest.approx(1)
    assert "split" not in hand.ev
    assert "run out" in hand.unavailable["split"]
    assert hand.best is None
    with pytest.raises(UpcardError, match=r"the next round.*run out"):
        analyze_round(shoe, rules)


@pytest.mark.parametrize("strategy", ["cdz", "cdp1"])
def test_a_resplit_that_would_empty_the_shoe_is_not_made(strategy):
    # Eight eights finish two hands and bust the dealer. A third hand would need one more.
    shoe, rules = Shoe.from_counts([0] * 7 + [8, 0, 0]), replace(AMERICAN, split_strategy=strategy)
    hand = analyze_hand(shoe, rules, up="8", hand="8 8")
    assert (hand.ev["split"], hand.best) == (pytest.approx(2), "split")
    assert hand.split_strategy == "perfect"
    game = analyze_round(shoe, rules)
    assert (game.ev, game.split_strategy, game.split_fallback) == (pytest.approx(2), strategy, True)


def test_any_two_ten_valued_cards_are_a_pair():
    mixed = analyze_hand(ONE_DECK, AMERICAN, up="6", hand="J K")
    assert "split" in mixed.ev
    assert mixed == analyze_hand(ONE_DECK, AMERICAN, up="6", hand="T T")


def test_insurance_is_offered_on_a_soft_hand():
    hand = analyze_hand(ONE_DECK.without("3 4 5 6 6"), AMERICAN, up="A", hand="A 2")
    assert hand.insurance == pytest.approx(16 / 44 - 28 / 44 / 2)


@pytest.mark.parametrize(
    ("rule", "worst_to_best"),
    [
        ("hit_soft_17", [True, False]),
        ("double_after_split", [False, True]),
        ("max_hands", [1, 2, 3, 4]),
        ("peek", ["none", "ace", "ace_and_ten"]),
        ("hit_split_aces", [False, True]),
        ("blackjack_payout", [1, 1.2, 1.5, 3]),
        ("resplit_aces", [False, True]),
        ("double", ["none", "10-11", "9-11", "any"]),
        ("surrender", ["none", "late", "early_not_ace", "early"]),
        ("split_strategy", ["cdz", "cdp1"]),
    ],
)
def test_every_rule_moves_the_edge_the_right_way(rule, worst_to_best):
    edges = [edge_percent(ONE_DECK, replace(AMERICAN, **{rule: value})) for value in worst_to_best]
    assert all(better - worse > 1e-6 for worse, better in pairwise(edges)), edges
