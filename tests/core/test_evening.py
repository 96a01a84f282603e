import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from upcard import Rules, Shoe, UpcardError, analyze_variance
from upcard.blackjack.evening import FEWEST_ROUNDS_TO_APPROXIMATE, MOST_ROUNDS, value_evening
from upcard.blackjack.variance import NetWin, VarianceAnalysis

GAMES = [
    Rules(),
    Rules(blackjack_payout=1.2, double_after_split=True),
    Rules(blackjack_payout=1.2, surrender="late"),
    Rules(blackjack_payout=4 / 3, max_hands=1),
]


def round_of(chances):
    ev = sum(net * chance for net, chance in chances.items())
    return VarianceAnalysis(
        ev=ev,
        variance=sum((net - ev) ** 2 * chance for net, chance in chances.items()),
        net_wins=[NetWin(net=net, chance=chance) for net, chance in chances.items()],
        split_strategy="cdp1",
        split_fallback=False,
        seconds=0,
    )


def played_out(wins, rounds):
    """Each total's chance, a round at a time, in thirtieths of a bet."""
    totals = Counter({0: 1.0})
    for _ in range(rounds):
        before, totals = totals, Counter()
        for win in wins:
            for total, chance in before.items():
                totals[total + round(30 * win.net)] += chance * win.chance
    return {Fraction(total, 30): chance for total, chance in totals.items()}


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("rounds", [1, 2, 11, 40])
def test_it_agrees_with_playing_out_every_evening(rules, rounds):
    one_round = analyze_variance(Shoe.decks(1), rules)
    totals = played_out(one_round.net_wins, rounds)
    evening = value_evening(one_round, rules, rounds)
    assert evening.is_exact
    assert evening.chances == pytest.approx(
        [sum(p for t, p in totals.items() if (t > 0) - (t < 0) == sign) for sign in (1, 0, -1)],
        abs=1e-12,
    )
    mean = sum(total * chance for total, chance in totals.items())
    square = sum((total - mean) ** 2 * chance for total, chance in totals.items())
    assert (evening.mean, evening.swing) == pytest.approx((mean, math.sqrt(square)))


@pytest.mark.parametrize(("rounds", "win"), [(11, 0.5), (1100, 0.45), (99_990, 0.455), (22, 0.99)])
def test_five_wins_at_six_to_five_are_level_with_six_losses(rounds, win):
    def binomial(wins):
        ways = math.lgamma(rounds + 1) - math.lgamma(wins + 1) - math.lgamma(rounds - wins + 1)
        return math.exp(ways + wins * math.log(win) + (rounds - wins) * math.log(1 - win))

    level = rounds * 5 // 11
    evening = value_evening(round_of({-1: 1 - win, 1.2: win}), Rules(), rounds)
    assert evening.chances[:2] == pytest.approx(
        (sum(map(binomial, range(level + 1, rounds + 1))), binomial(level)), abs=1e-9
    )


@pytest.mark.parametrize("rules", GAMES)
def test_the_approximation_is_within_half_a_point_and_says_what_it_is(rules):
    one_round = analyze_variance(Shoe.decks(1), rules)
    unlisted = replace(one_round, net_wins=None)
    for rounds in (FEWEST_ROUNDS_TO_APPROXIMATE, 100, 1000, MOST_ROUNDS):
        exact, rough = (value_evening(each, rules, rounds) for each in (one_round, unlisted))
        assert (exact.is_exact, rough.is_exact) == (True, False)
        assert rough.chances.ahead == pytest.approx(exact.chances.ahead, abs=0.005)
    assert value_evening(unlisted, rules, FEWEST_ROUNDS_TO_APPROXIMATE - 1).chances is None


def test_a_payout_with_too_fine_a_step_is_approximated():
    rules = Rules(blackjack_payout=1.23456789, max_hands=1)
    evening = value_evening(analyze_variance(Shoe.decks(1), rules), rules, 100)
    assert not evening.is_exact
    assert 0.4 < evening.chances.ahead < 0.5


@pytest.mark.parametrize(("net", "chances"), [(0, (0, 1, 0)), (-1, (0, 0, 1)), (2, (1, 0, 0))])
def test_a_round_that_always_ends_alike(net, chances):
    certain = round_of({net: 1.0})
    for one_round in (certain, replace(certain, net_wins=None)):
        assert value_evening(one_round, Rules(), 100).chances == pytest.approx(chances)


def test_an_evening_has_a_round():
    with pytest.raises(UpcardError, match="number of rounds"):
        value_evening(round_of({1: 1.0}), Rules(), 0)
