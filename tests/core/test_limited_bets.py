"""The best bets within a table's limits, chips and a risk, against a search of every ramp."""

import random
from itertools import combinations_with_replacement, pairwise, product

import pytest

from tests.core.test_bets import GAME, game
from upcard import Rules, UpcardError, analyze_bets, simulate

H17 = Rules(
    peek="ace_and_ten", hit_soft_17=True, double_after_split=True, max_hands=4, surrender="late"
)
TABLE = {"unit": 25, "spread": 12, "bankroll": 25_000, "chip": 5, "risk": 0.135}


@pytest.fixture(scope="module")
def run():
    return simulate(6, H17, rounds=2e7, indices="illustrious-18")


@pytest.mark.parametrize("seed", range(12))
def test_no_rising_ramp_within_the_risk_wins_more(seed):
    chance = random.Random(seed)
    shares = [0.3, 0.3, 0.15, 0.12, 0.08, 0.05]
    edges = sorted(chance.uniform(-0.012, 0.004) + 0.005 * step for step in range(6))
    played = game(*zip(range(-1, 5), shares, edges, strict=True))
    sit_out, bankroll = seed % 2 == 0, chance.choice([1500, 3000, 5000, 8000])
    ramps = combinations_with_replacement([0] * sit_out + list(range(10, 45, 5)), 6)
    every = [
        analyze_bets(played, dict(enumerate(ramp, -1)), bankroll=bankroll, risk=0.1)
        for ramp in ramps
    ]
    limits = {"unit": 10, "max_bet": 42, "chip": 5, "risk": 0.1}
    best = analyze_bets(played, bankroll=bankroll, sit_out=sit_out, **limits)
    within = [each.win_per_hour for each in every if each.meets_risk and each.win_per_hour > 0]
    assert best.meets_risk == bool(within)
    if within:
        assert best.win_per_hour == pytest.approx(max(within), abs=1e-12)
    else:
        needs = [each.bankroll_needed for each in every if each.bankroll_needed]
        assert best.bankroll_needed == pytest.approx(min(needs))


@pytest.mark.parametrize(
    ("option", "freer"),
    [
        ("bankroll", [12_000, 15_000, 25_000, 26_000, 250_000]),
        ("risk", [0.02, 0.05, 0.051, 0.135, 0.5]),
        ("chip", [25, 5, 1, 0.5]),
        ("max_bet", [150, 175, 200, 295, 300, 5000]),
        ("spread", [8, 12, 13, 40]),
        ("unit", [25, 20, 15]),
        ("sit_out", [False, True]),
    ],
)
def test_more_freedom_never_wins_less(run, option, freer):
    for bankroll, sit_out in product((20_000, 25_000), (False, True)):
        asked = TABLE | {"bankroll": bankroll, "sit_out": sit_out}
        if option == "unit":
            asked |= {"spread": None, "max_bet": 300}
        found = [analyze_bets(run, **asked | {option: each}) for each in freer]
        assert found[-1].meets_risk
        for less, more in pairwise(found):
            assert not less.meets_risk or (
                more.meets_risk and more.win_per_hour >= less.win_per_hour
            )


def test_bets_are_whole_chips_within_the_limits_and_grow_with_the_bankroll(run):
    small, large = (
        analyze_bets(run, **TABLE | {"bankroll": each, "chip": 25, "max_bet": 260})
        for each in (18_500, 250_000)
    )
    for found in (small, large):
        assert set(found.bets.values()) <= set(range(25, 251, 25))
        assert found.risk_of_ruin <= 0.135
    assert large.average_bet > 1.1 * small.average_bet


def test_a_bankroll_too_small_for_any_bets_is_told_what_would_do(run):
    poor = analyze_bets(run, **TABLE | {"bankroll": 2000})
    assert (poor.meets_risk, poor.verdict) == (False, "wins")
    enough, short = (
        analyze_bets(run, **TABLE | {"bankroll": poor.bankroll_needed * it})
        for it in (1.0001, 0.999)
    )
    assert (enough.meets_risk, short.meets_risk) == (True, False)


def test_with_no_minimum_the_unit_is_the_best_of_all(run):
    asked = TABLE | {"unit": None}
    each = [analyze_bets(run, **asked | {"unit": unit}) for unit in range(5, 100, 5)]
    best = max(it.win_per_hour for it in each if it.meets_risk)
    assert analyze_bets(run, **asked).win_per_hour == pytest.approx(best)


def test_a_maximum_can_replace_the_spread_and_must_leave_room_for_a_bet():
    assert (
        max(analyze_bets(GAME, unit=10, max_bet=500, spread=None, bankroll=10**7).bets.values())
        == 500
    )
    with pytest.raises(UpcardError, match=r"maximum bet is below .* 25"):
        analyze_bets(GAME, unit=15, max_bet=20, chip=25)


def test_a_losing_game_gets_the_smallest_bets_and_no_bankroll():
    losing = game((0, 0.7, -0.01), (1, 0.3, -0.002))
    found = analyze_bets(losing, unit=10, risk=0.05)
    assert (found.bets, found.meets_risk, found.bankroll_needed) == ({0: 10}, False, None)
    assert analyze_bets(losing, unit=10, risk=0.05, sit_out=True).verdict == "sits_out"
