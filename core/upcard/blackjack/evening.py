"""What a round's variance means over many rounds, each from the same shoe and with a bet of 1."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from upcard.blackjack.compiled.book import compiled
from upcard.blackjack.rules import Rules
from upcard.checks import whole_number

if TYPE_CHECKING:
    from upcard.blackjack.variance import NetWin, VarianceAnalysis

MOST_ROUNDS = 100_000
# With fewer, the total is too unlike a bell curve.
FEWEST_ROUNDS_TO_APPROXIMATE = 50
_MOST_TOTALS = 2**21
_FINEST_PAYOUT = 10**6
# By Hoeffding's inequality, totals further from the mean than this many times a round's range,
# times the root of the rounds, have a chance under 1e-17.
_REACH = 4.5


class Endings(NamedTuple):
    ahead: float
    level: float
    behind: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Evening:
    rounds: int
    # The total's mean and standard deviation, in bets. Both are always exact.
    mean: float
    swing: float
    # None where they would have to be approximated from too few rounds.
    chances: Endings | None
    # Otherwise the chances are a normal approximation.
    is_exact: bool


def value_evening(one_round: "VarianceAnalysis", rules: Rules, rounds: int) -> Evening:
    rounds = whole_number(rounds, "the number of rounds", 1, MOST_ROUNDS)
    mean, swing = rounds * one_round.ev, math.sqrt(rounds * one_round.variance)
    exact = _convolved(one_round.net_wins, rounds, mean) if one_round.net_wins else None
    chances = exact
    if exact is None and rounds >= FEWEST_ROUNDS_TO_APPROXIMATE:
        chances = _approximated(mean, swing, rules)
    return Evening(rounds=rounds, mean=mean, swing=swing, chances=chances, is_exact=bool(exact))


def _step(nets: Iterable[float]) -> Fraction:
    """The largest part of a bet of which each is a multiple: a fifth, where blackjack pays 6:5."""
    parts = (Fraction(net).limit_denominator(_FINEST_PAYOUT).denominator for net in nets)
    return Fraction(1, math.lcm(*parts))


def _convolved(wins: Sequence["NetWin"], rounds: int, mean: float) -> Endings | None:
    """In whole steps, so that a level total is exactly 0. None if there are too many totals."""
    import numpy as np

    step = _step(win.net for win in wins)
    nets = [round(win.net / step) for win in wins]
    reach = math.ceil(_REACH * (max(nets) - min(nets)) * math.sqrt(rounds)) + 1
    size = 1 << (2 * reach).bit_length()
    if size > _MOST_TOTALS:
        return None
    # Totals wrap round at `size`, and only those within reach of the mean have any chance.
    one_round = np.zeros(size)
    one_round[np.array(nets) % size] = [win.chance for win in wins]
    wrapped = np.fft.irfft(np.fft.rfft(one_round) ** rounds, size)
    totals = np.arange(size) + round(mean / step) - size // 2
    chances = wrapped[totals % size]
    sides = (totals > 0, totals == 0, totals < 0)
    return Endings(*(float(chances[side].sum().clip(0, 1)) for side in sides))


def _approximated(mean: float, swing: float, rules: Rules) -> Endings:
    """A total within half a step of 0 counts as level."""
    half = float(_step({each.net for kind in compiled(rules).kinds for each in kind.outcomes})) / 2
    below = NormalDist(mean, swing).cdf if swing else lambda total: float(mean < total)
    return Endings(1 - below(half), below(half) - below(-half), below(-half))
