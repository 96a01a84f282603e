"""Bets and bankrolls, against sums done by hand, a full search and literal random walks."""

import math
from itertools import combinations_with_replacement

import numpy as np
import pytest

from upcard import Rules, UpcardError, analyze_bets, simulate
from upcard.counting.ruin import chance_above, percentile, risk_of_ruin
from upcard.counting.tally import AtCount, Simulation

AMERICAN = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)


def game(*rows, rounds=10**9):
    """Each row is a count, its frequency and its edge. Every round wins or loses one bet."""
    errors = {"frequency_error": None, "ev_error": None, "variance_error": None}
    by_count = [
        AtCount(
            count=count,
            rounds=round(share * rounds),
            frequency=share,
            ev=ev,
            variance=1 - ev**2,
            **errors,
        )
        for count, share, ev in rows
    ]
    unused = {"ev": 0, "ev_error": None, "variance": 1, "variance_error": None, "net_wins": []}
    return Simulation(rounds=rounds, by_count=by_count, seed=0, seconds=0, **unused)


GAME = game((-1, 0.4, -0.012), (0, 0.3, -0.004), (1, 0.15, 0.004), (2, 0.1, 0.01), (3, 0.05, 0.03))


def test_a_ramp_wins_what_the_sums_say():
    result = analyze_bets(GAME, {-1: 0, 0: 10, 2: 50}, bankroll=5000, rounds_per_hour=80)
    win = 10 * (0.3 * -0.004 + 0.15 * 0.004) + 50 * (0.1 * 0.01 + 0.05 * 0.03)
    variance = 100 * 0.45 + 2500 * 0.15 - win**2
    assert result.win_per_hour == pytest.approx(80 * win)
    assert result.sd_per_hour == pytest.approx(math.sqrt(80 * variance))
    assert result.n0 == pytest.approx(variance / win**2)
    assert result.score == pytest.approx(1e6 * win**2 / variance)
    assert (result.played, result.average_bet) == pytest.approx((0.6, 20))
    assert result.verdict == "wins"


@pytest.mark.parametrize("sit_out", [False, True])
def test_the_best_ramp_is_the_best_of_every_rising_ramp(sit_out):
    ramps = combinations_with_replacement(range(1 - sit_out, 7), 5)
    scores = [analyze_bets(GAME, dict(enumerate(ramp, -1))).score or 0 for ramp in ramps]
    best = analyze_bets(GAME, spread=6, sit_out=sit_out, unit=1)
    assert best.score == pytest.approx(max(scores), rel=1e-3)
    assert min(bet for bet in best.bets.values() if bet) == 1


def test_bets_are_sized_to_the_bankroll_by_kelly():
    risk = analyze_bets(GAME, bankroll=10**7).risk_of_ruin
    assert risk == pytest.approx(math.exp(-2), rel=1e-3)


def test_a_lucky_rare_count_earns_no_big_bet():
    lucky = game((-9, 0.0001, 0.3), (0, 0.7, -0.004), (2, 0.2999, 0.01))
    assert analyze_bets(lucky, unit=1).bets == {1: 1, 2: 12}


def test_a_lucky_highest_count_is_not_worth_sitting_down_for():
    lucky = game((-1, 0.5, -0.012), (0, 0.4999, -0.01), (1, 0.0001, 0.05), rounds=10**7)
    assert analyze_bets(lucky, sit_out=True).verdict == "sits_out"


def test_a_count_with_reversed_signs_bets_on_its_low_side():
    assert analyze_bets(game((-2, 0.3, 0.01), (0, 0.7, -0.004)), unit=1).bets == {-1: 12, 0: 1}


@pytest.mark.parametrize("decks", [1, 6])
def test_with_a_shuffle_after_every_round_every_bet_is_the_minimum(decks):
    simulation = simulate(decks, AMERICAN, rounds=2_000_000, penetration=0)
    assert analyze_bets(simulation, unit=5).bets == {0: 5}
    assert analyze_bets(simulation, {0: 5, 1: 100}).average_bet == 5


def test_a_game_that_cannot_be_beaten_says_so():
    result = analyze_bets(simulate(8, Rules(blackjack_payout=1.2), rounds=3_000_000), spread=4)
    assert (result.verdict, result.risk_of_ruin, result.score) == ("loses", 1, None)


def test_a_win_within_its_error_is_not_called_one():
    assert analyze_bets(game((0, 1, 0.002), rounds=10**6), {0: 1}).verdict == "too_close"


def test_sitting_out_every_round_risks_nothing():
    result = analyze_bets(game((0, 1, -0.01)), sit_out=True)
    assert (result.verdict, result.risk_of_ruin, result.win_per_hour) == ("sits_out", 0, 0)


@pytest.mark.parametrize("win", [0.02, -0.01])
def test_the_range_of_a_bankroll_is_that_of_literal_walks(win):
    steps = np.where(np.random.default_rng(1).random((4000, 2000)) < (1 + win) / 2, 1, -1)
    paths = 30 + steps.cumsum(axis=1)
    ends = np.where(paths.min(axis=1) > 0, paths[:, -1], 0)
    assert chance_above(0, 30, win, 1, 2000) == pytest.approx((ends > 0).mean(), abs=0.02)
    for share in (0.05, 0.5, 0.95):
        expected = np.quantile(ends, share)
        assert percentile(share, 30, win, 1, 2000) == pytest.approx(expected, abs=4)


def test_the_risk_of_ruin_is_the_gamblers():
    assert risk_of_ruin(50, 0.02, 1) == pytest.approx((0.49 / 0.51) ** 50, rel=1e-3)
    assert chance_above(0, 50, 0.02, 1, 1e9) == pytest.approx(1 - (0.49 / 0.51) ** 50, rel=1e-3)


def test_a_huge_losing_bankroll_does_not_overflow():
    assert percentile(0.5, 1e9, -1, 1, 1e6) == pytest.approx(1e9 - 1e6, abs=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bets": {}}, "map counts to bets"),
        ({"bets": {1: -5}}, "the bet at 1"),
        ({"bets": {1: 1e-160}}, "the bet at 1 must be 0 or at least 0.01"),
        ({"bets": {0.5: 5}}, "a count in the bets"),
        ({"bankroll": 0}, "bankroll"),
        ({"spread": 0}, "spread"),
        ({"unit": float("inf")}, "unit"),
    ],
)
def test_bad_bets_are_refused_by_cause(options, cause):
    with pytest.raises(UpcardError, match=cause):
        analyze_bets(GAME, **options)
