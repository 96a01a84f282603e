"""Shoes with so few cards left that a fixed way of playing a split might run them out."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.core import oracle
from tests.core.chart_playout import any_strategy, literal_edge
from tests.core.dealing import OutOfCardsError
from tests.core.small_games import any_shoe, any_wider_rules, counts_of
from tests.core.split_playout import strategy_used
from tests.core.test_against_oracle import assert_close, assert_occurred, check_round
from upcard import (
    Shoe,
    UpcardError,
    analyze_ceiling,
    analyze_chart,
    analyze_hand,
    analyze_removal,
    analyze_round,
)
from upcard.blackjack.round import check_round_can_finish
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.solver import best_strategy, value_strategy

SIX_TO_FIVE = PRESETS["single-deck-6-5"].rules
TWENTY_CARDS = (2, 2, 2, 2, 1, 2, 1, 1, 1, 6)
DECK = [*range(1, 10), *[10] * 4] * 4


def falls_back(shoe, rules):
    return rules.split_strategy != "perfect" and any(
        strategy_used(table, unseen, hand.cards[0], table.most_hands(hand.cards[0])) == "perfect"
        for _, table, unseen, hand, _ in oracle.deals(shoe, rules)
        if hand.cards[0] == hand.cards[1] and table.holes(unseen)
    )


@pytest.mark.parametrize("strategy", ["cdp1", "cdz", "perfect"])
def test_rounds_under_the_wider_rules(strategy):
    kinds = Counter()
    for seed in range(30):
        rng = Random(f"{strategy} {seed}")
        shoe = any_shoe(rng, range(7, 12), 3)
        rules = any_wider_rules(rng, max_hands=rng.randint(2, 4), split_strategy=strategy)
        kinds[kind := check_round(shoe, rules)] += 1
        if kind == "answered":
            got = analyze_round(Shoe(shoe), rules)
            assert (got.split_strategy, got.split_fallback) == (strategy, falls_back(shoe, rules))
            kinds["fallback"] += got.split_fallback
    assert_occurred(kinds, "answered", "refused", *["fallback"] * (strategy != "perfect"))


def charts_games(games):
    """Short shoes in which every action but a split has a value."""
    for seed in range(games):
        rng = Random(seed)
        shoe = any_shoe(rng, range(8, 12), 3)
        rules = any_wider_rules(rng, max_hands=rng.randint(2, 4))
        try:
            check_round_can_finish(Shoe(shoe), rules)
        except UpcardError:
            continue
        yield rng, shoe, rules


def test_a_chart_is_refused_only_if_its_own_play_can_run_out():
    kinds = Counter()
    for rng, shoe, rules in charts_games(80):
        strategy = any_strategy(rng, rules)
        try:
            exact = literal_edge(shoe, rules, strategy)
        except OutOfCardsError:
            with pytest.raises(UpcardError, match="run out"):
                value_strategy(Shoe(shoe), rules, strategy)
            kinds["refused"] += 1
        else:
            assert_close(value_strategy(Shoe(shoe), rules, strategy), exact, (shoe, rules))
            kinds["short"] += falls_back(shoe, rules)
    assert_occurred(kinds, "refused", "short", times=10)


def test_the_best_charts_edge_is_what_playing_it_out_gives():
    kinds = Counter()
    for _, shoe, rules in charts_games(60):
        try:
            chart = analyze_chart(Shoe(shoe), rules)
        except UpcardError:
            assert check_round(shoe, rules) == "refused"
            continue
        exact = literal_edge(shoe, rules, best_strategy(Shoe(shoe), rules)[0])
        assert_close(chart.chart_ev, exact, (shoe, rules))
        assert chart.ev == pytest.approx(analyze_round(Shoe(shoe), rules).ev, abs=1e-12)
        assert chart.split_fallback == falls_back(shoe, rules)
        kinds["short"] += chart.split_fallback
    assert_occurred(kinds, "short", times=10)


def test_twenty_cards_of_one_deck_have_an_edge_a_chart_and_a_best_play():
    shoe = Shoe.from_counts(TWENTY_CARDS)
    hand = analyze_hand(shoe, SIX_TO_FIVE, "6", "T T")
    exact = oracle.analyze_hand(TWENTY_CARDS, SIX_TO_FIVE, 6, (10, 10), skip_split=True)
    assert (hand.best, hand.split_strategy, hand.unavailable) == ("stand", "perfect", {})
    assert_close(hand.ev["stand"], exact.ev["stand"], "standing")
    edge = analyze_round(shoe, SIX_TO_FIVE).ev
    for analyze in (analyze_round, analyze_chart, analyze_removal):
        got = analyze(shoe, SIX_TO_FIVE)
        assert (got.split_strategy, got.split_fallback) == ("cdp1", True)
        assert got.ev == pytest.approx(edge, abs=1e-12)
    assert None not in got.removal.values()
    assert edge <= analyze_round(shoe, replace(SIX_TO_FIVE, split_strategy="perfect")).ev + 1e-12


def test_a_full_deck_needs_no_fallback():
    assert not analyze_round(Shoe.decks(1), SIX_TO_FIVE).split_fallback
    assert analyze_hand(Shoe.decks(1), SIX_TO_FIVE, "6", "T T").split_strategy == "cdp1"


def test_99_in_100_shoes_of_13_to_26_cards_have_an_edge():
    rng, refusals = Random(0), []
    for _ in range(200):
        shoe = Shoe.from_counts(counts_of(rng.sample(DECK, rng.randint(13, 26))))
        try:
            analyze_round(shoe, SIX_TO_FIVE)
        except UpcardError as error:
            refusals.append(str(error))
    assert len(refusals) <= 2, refusals


def test_the_ceiling_of_one_deck_drops_next_to_no_shoe():
    ceiling = analyze_ceiling(1, SIX_TO_FIVE, shoes=100)
    assert ceiling.skipped <= 1
    assert sum(falls_back(shoe.counts, SIX_TO_FIVE) for shoe in ceiling.shoes) >= 10
