"""The exact variance and net wins: against stored values, the oracle and the simulator."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import ceil
from random import Random

import pytest

from tests.core import oracle
from tests.core.dealing import ACE, TEN, OutOfCardsError, pips, without
from tests.core.house import Table
from tests.core.reference_cases import NET_WINS, TOLERANCE
from tests.core.small_games import (
    InRuns,
    any_bonus_shoe,
    any_pair,
    any_shoe,
    any_short_pair,
    any_such,
    any_wider_rules,
    counts_of,
    sub_shoes,
)
from tests.core.split_playout import split_tally, strategy_used
from tests.core.test_against_oracle import assert_close, assert_occurred, changes, products_shoe
from upcard import Rules, Shoe, UpcardError, analyze_round, analyze_variance
from upcard.blackjack.variance import split_chances, value_variance
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.count import Count
from upcard.counting.game import CountedGame
from upcard.counting.simulation import Trial, simulate_live
from upcard.errors import CancelledError

TWO_HANDS = Rules(peek="ace_and_ten", double_after_split=True, split_strategy="cdz")
FARMERS_NET_WINS = {
    -4: 0.000197802951,
    -3: 0.001706602121,
    -2: 0.042626778887,
    -1: 0.434424537105,
    0: 0.087380891761,
    1: 0.326607276031,
    1.5: 0.045322987716,
    2: 0.059166547809,
    3: 0.002170905622,
    4: 0.000395669996,
}


def chances_of(analysis):
    return {win.net: win.chance for win in analysis.net_wins}


@pytest.mark.usefixtures("each_level")
def test_stored_shoes():
    for case in NET_WINS:
        rules = Rules(**case["rules"])
        got = analyze_variance(Shoe.from_counts(case["shoe"]), rules)
        assert got.ev == pytest.approx(case["ev"], **TOLERANCE), case
        assert got.variance == pytest.approx(case["variance"], **TOLERANCE), case
        if rules.max_hands <= 2 or got.net_wins is not None:
            assert chances_of(got) == pytest.approx(dict(case["net_wins"]), **TOLERANCE), case


def test_six_decks_from_farmer():
    got = analyze_variance(Shoe.decks(6), TWO_HANDS)
    assert got.variance == pytest.approx(1.314554104611, **TOLERANCE)
    assert chances_of(got) == pytest.approx(FARMERS_NET_WINS, **TOLERANCE)
    assert list(chances_of(got)) == list(FARMERS_NET_WINS)
    assert got.ev == analyze_round(Shoe.decks(6), TWO_HANDS).ev


def check_variance(shoe, rules, origin=None):
    """Assert that the product and the oracle agree, and name what is of interest."""

    def answer(rules):
        return analyze_variance(products_shoe(shoe, rules, origin), rules, threads=1)

    try:
        exact = oracle.round_net_wins(shoe, rules, origin)
    except OutOfCardsError:
        with pytest.raises(UpcardError, match="the next round"):
            answer(rules)
        return ["refused"]
    got, what = answer(rules), f"{shoe} from {origin} under {rules}"
    edge, square = (sum(Fraction(net) ** n * p for net, p in exact.items()) for n in (1, 2))
    assert_close(got.ev, edge, f"the edge of {what}")
    assert_close(got.variance, square - edge**2, f"the variance of {what}")
    assert got.split_strategy == rules.split_strategy
    if got.net_wins is None:
        assert rules.max_hands > 2, what
        assert rules.split_strategy != "perfect", what
        kind = f"{rules.split_strategy} to {rules.max_hands} hands"
    else:
        assert_close(chances_of(got), exact, f"the net wins of {what}")
        kind = "fallback" if got.split_fallback else str(rules.split_strategy)
    return [kind, *changes(lambda rules: answer(rules).variance, rules)]


def check_variances(games, make):
    return Counter(kind for seed in range(games) for kind in check_variance(*make(Random(seed))))


def any_long_shoe(rng, hands):
    """Few values, and the pips to finish so many hands."""
    return any_such(
        lambda shoe: pips(shoe) >= 30 * hands + 17 and sub_shoes(shoe) <= 250,
        lambda: any_shoe(rng, range(4 * hands + 2, 4 * hands + 7), 2),
    )


def test_two_hands_under_the_wider_rules():
    kinds = check_variances(
        50, lambda rng: (any_long_shoe(rng, 2), any_wider_rules(rng, max_hands=2))
    )
    assert_occurred(kinds, "cdp1", "cdz", times=10)
    assert_occurred(kinds, "free_splits", "dealer_22_pushes", "player_21_wins", times=2)


@pytest.mark.parametrize("strategy", ["cdp1", "cdz"])
@pytest.mark.parametrize("hands", [3, 4])
def test_resplits_under_the_wider_rules(hands, strategy):
    def make(rng):
        rules = any_wider_rules(rng, max_hands=hands, split_strategy=strategy)
        return any_long_shoe(rng, hands), rules

    kinds = check_variances(12, make)
    assert_occurred(kinds, f"{strategy} to {hands} hands", "free_splits", times=2)


def test_split_hands_that_draw_many_cards():
    def make(rng):
        hands = rng.choice([2, 2, 3])
        cards = [rng.randint(2, 5)] * rng.randint(3, 5) + [rng.choice([ACE, 2, 3])] * 2
        cards += [TEN] * ceil((30 * hands + 17 - sum(cards)) / TEN)
        rules = any_wider_rules(rng, max_hands=hands, double="any", double_after_split=True)
        return counts_of(cards), rules

    kinds = check_variances(20, make)
    assert_occurred(kinds, "redoubles", "double_rescue", "double_any_cards", "charlie", times=1)
    assert_occurred(kinds, "free_doubles", "long_21_bonus", times=1)


def test_a_resplit_that_gains_nothing_is_not_made():
    # 2,2 against 2 is worth 138/143 with two hands and with three, but their variances differ.
    shoe = (0, 6, 0, 0, 0, 0, 0, 0, 0, 10)
    rules = Rules(
        hit_soft_17=True,
        double_after_split=True,
        max_hands=3,
        surrender="late",
        peek="ace_and_ten",
        dealer_22_pushes=True,
        double_any_cards=True,
        double_rescue=True,
        redoubles=1,
        charlie=5,
    )
    variance = analyze_variance(Shoe.from_counts(shoe), rules).variance
    assert variance == pytest.approx(1.2058790984240535, abs=1e-12)


@pytest.mark.parametrize("strategy", ["perfect", "cdp1", "cdz"])
def test_short_shoes_under_the_wider_rules(strategy):
    def make(rng):
        rules = any_wider_rules(rng, max_hands=rng.randint(2, 4), split_strategy=strategy)
        return any_shoe(rng, range(8, 11), 3), rules

    kinds = check_variances(30 if strategy == "perfect" else 20, make)
    assert_occurred(kinds, "perfect" if strategy == "perfect" else "fallback", "refused")


def test_blackjacks_on_both_sides():
    def make(rng):
        shoe = counts_of([ACE] * rng.randint(2, 3) + [rng.randint(4, 8)] * 3 + [TEN] * 6)
        rules = any_wider_rules(
            rng,
            max_hands=rng.randint(2, 3),
            peek=rng.choice(["ace", "ace_and_ten", "none", "none"]),
            double="any",
            split_strategy=rng.choice(["cdp1", "cdz", "perfect"]),
        )
        return shoe, rules

    kinds = check_variances(24, make)
    assert_occurred(kinds, "player_blackjack_wins", "surrender_against_ace", times=2)
    assert_occurred(kinds, "blackjack_takes=original", "blackjack_takes=undoubled", times=2)


@pytest.mark.parametrize("source", ["counts", "decks", "noted"])
def test_suits(source):
    def make(rng):
        shoe, origin = any_bonus_shoe(rng, range(10, 12), source)
        return shoe, any_wider_rules(rng, three_card_bonus=True, max_hands=2), origin

    assert_occurred(check_variances(6, make), "three_card_bonus")


def check_split_chances(deal):
    table, pair = Table(deal.rules, deal.up), deal.cards[0]
    unseen = without(deal.shoe, deal.up, *deal.cards)
    question = table, unseen, pair, table.most_hands(pair)
    try:
        tally = split_tally(*question, False) if table.holes(unseen) else None
    except OutOfCardsError:
        tally = None
    if not tally:
        return "no value"
    got = split_chances(Shoe(deal.shoe), deal.rules, Value(deal.up), Value(pair), Control())
    strategy = str(strategy_used(*question))
    if strategy != "perfect" and table.most_hands(pair) > 2 and unseen[pair - 1]:
        assert got is None, deal
        return "more than two hands"
    exact = dict.fromkeys(("win", "push", "lose"), 0)
    for net, ways in tally.items():
        exact["win" if net > 0 else "lose" if net else "push"] += Fraction(ways, tally.total())
    assert_close(got, exact, f"the chances of {deal}")
    return strategy


def test_how_often_a_split_ends_ahead_level_and_behind():
    def two_or_three_hands(rng, max_hands):
        return any_wider_rules(rng, max_hands=2 + (max_hands == 4))

    deals = [any_pair(InRuns(seed), 1, some_rules=two_or_three_hands) for seed in range(60)]
    deals += [any_short_pair(InRuns(seed), range(5, 9)) for seed in range(80)]
    kinds = Counter(check_split_chances(deal) for deal in deals if deal.split_hands == 1)
    assert_occurred(kinds, "cdp1", "cdz", "perfect", "more than two hands")


def test_four_hands_agree_with_the_simulator():
    """The simulator plays the chart, so in a shoe so large that next to no hand departs from it."""
    rules = replace(TWO_HANDS, max_hands=4, resplit_aces=True)
    trial = Trial(CountedGame(8, rules, Count("hi-lo"), 0))
    *_, dealt = simulate_live(trial, 20_000_000, 1, Control())
    four, two = (analyze_variance(Shoe.decks(8), each).variance for each in (rules, TWO_HANDS))
    assert dealt.variance == pytest.approx(four, abs=3.5 * dealt.variance_error)
    assert dealt.variance != pytest.approx(two, abs=10 * dealt.variance_error)


@pytest.mark.parametrize("strategy", ["cdp1", "perfect"])
def test_the_answer_is_the_same_to_the_last_bit_on_any_number_of_threads(strategy):
    shoe = Shoe.from_counts([2, 2, 0, 2, 1, 2, 1, 3, 1, 6])
    rules = replace(TWO_HANDS, max_hands=4, split_strategy=strategy)
    assert analyze_variance(shoe, rules, threads=1) == analyze_variance(shoe, rules, threads=2)


@pytest.mark.parametrize("strategy", ["cdp1", "perfect"])
def test_work_stops_at_the_next_step(strategy):
    reports = []
    control = Control(lambda done: (reports.append(done), control.cancel()))
    with pytest.raises(CancelledError):
        value_variance(Shoe.decks(1), replace(TWO_HANDS, split_strategy=strategy), control)
    assert len(reports) == 1


def test_a_spread_past_the_limit_is_refused_before_any_work():
    rules = replace(TWO_HANDS, max_hands=4, split_strategy="perfect")
    control = Control(lambda _: pytest.fail("the work began"))
    with pytest.raises(UpcardError, match=r"too large.*would fit"):
        value_variance(Shoe.decks(6), rules, control)
