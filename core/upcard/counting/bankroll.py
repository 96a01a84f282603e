"""What a bet ramp wins and risks. It is arithmetic on one simulation, so it takes no time."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from upcard.checks import Choice, flag, real_number, whole_number
from upcard.counting.best_ramp import best_shape
from upcard.counting.limits import (
    DEFAULT_BANKROLL,
    DEFAULT_ROUNDS_PER_HOUR,
    DEFAULT_SPREAD,
    FEWEST_ROUNDS,
    MOST_ROUNDS_PER_HOUR,
    SMALLEST_SUM,
)
from upcard.counting.ramp import LARGEST_SPREAD, LARGEST_SUM, Ramp
from upcard.counting.ruin import risk_of_ruin
from upcard.counting.tally import Simulation
from upcard.errors import InputError, NoValueError

# A win or a loss is called one when it is this many standard errors from nothing.
_SURE = 3
# With no edge to size bets by, the bankroll is this many units.
_UNITS_WITH_NO_EDGE = 1000


class Verdict(Choice):
    WINS = "wins"
    LOSES = "loses"
    TOO_CLOSE = "too_close"  # more rounds are needed to tell
    SITS_OUT = "sits_out"  # no round is ever played


@dataclass(frozen=True, slots=True, kw_only=True)
class BetAnalysis:
    """Sums are in the bankroll's money. Rounds that are sat out count as rounds."""

    # Each bet holds from its count up to the next; the first holds below it too.
    bets: dict[int, float]
    verdict: Verdict
    # The share of rounds with a bet, and their mean first bet.
    played: float
    average_bet: float
    win_per_hour: float
    # One standard error, from the simulation's luck.
    win_per_hour_error: float
    sd_per_hour: float
    # Of ever losing the whole bankroll, with bets that are never resized.
    risk_of_ruin: float
    # The rounds until the expected win is one standard deviation; None unless it is above 0.
    n0: float | None
    # The win in 100 rounds with 10,000 at risk at its best size; None like `n0`.
    score: float | None


def analyze_bets(
    simulation: Simulation,
    bets: Mapping[int, float] | None = None,
    *,
    bankroll: float = DEFAULT_BANKROLL,
    spread: int = DEFAULT_SPREAD,
    sit_out: bool = False,
    unit: float | None = None,
    rounds_per_hour: int = DEFAULT_ROUNDS_PER_HOUR,
) -> BetAnalysis:
    """The win and the risk of `bets`, which maps counts to bets.

    Without `bets`, it finds the best ramp from 1 to `spread` units. Without `unit`, that is sized
    so that the bankroll grows fastest.
    """
    if not isinstance(simulation, Simulation):
        raise InputError(f"simulation must come from simulate(), not {type(simulation).__name__}")
    bankroll = real_number(bankroll, "the bankroll", SMALLEST_SUM, LARGEST_SUM)
    pace = whole_number(rounds_per_hour, "the rounds in an hour", 1, MOST_ROUNDS_PER_HOUR)
    if simulation.rounds < FEWEST_ROUNDS:
        raise NoValueError(f"bets cannot be judged on fewer than {FEWEST_ROUNDS:,} rounds")
    if bets is None:
        ramp = _best_ramp(simulation, bankroll, spread, sit_out, unit)
    else:
        ramp = Ramp.of(bets)

    win, variance = _moments(simulation, ramp)
    error = math.sqrt(variance / simulation.rounds)
    made = [(each.frequency, ramp.bet(each.count)) for each in simulation.by_count]
    played = min(math.fsum(frequency for frequency, bet in made if bet), 1.0)
    n0 = variance / win**2 if win > 0 and variance else None
    return BetAnalysis(
        bets=dict(ramp.steps),
        verdict=_verdict(win, error) if played else Verdict.SITS_OUT,
        played=played,
        average_bet=math.fsum(frequency * bet for frequency, bet in made) / (played or 1),
        win_per_hour=win * pace,
        win_per_hour_error=error * pace,
        sd_per_hour=math.sqrt(variance * pace),
        risk_of_ruin=risk_of_ruin(bankroll, win, variance),
        n0=n0,
        score=10**6 / n0 if n0 else None,
    )


def _best_ramp(
    simulation: Simulation, bankroll: float, spread: int, sit_out: bool, unit: float | None
) -> Ramp:
    spread = whole_number(spread, "the spread", 1, LARGEST_SPREAD)
    shape = best_shape(simulation.by_count, spread, flag(sit_out, "sit_out"))
    if unit is not None:
        return shape.scaled(real_number(unit, "the unit", SMALLEST_SUM, LARGEST_SUM / spread))
    win, variance = _moments(simulation, shape)
    sure = _verdict(win, math.sqrt(variance / simulation.rounds)) is Verdict.WINS
    kelly = bankroll * (win / variance if sure else 1 / _UNITS_WITH_NO_EDGE)
    # Down, because betting over the Kelly size adds risk and takes away growth.
    return shape.scaled(math.floor(kelly) if kelly >= 1 else max(int(kelly * 100), 1) / 100)


def _moments(simulation: Simulation, ramp: Ramp) -> tuple[float, float]:
    """The mean and the variance of one round."""
    bets = [(each, ramp.bet(each.count)) for each in simulation.by_count]
    win = math.fsum(each.frequency * bet * each.ev for each, bet in bets)
    square = math.fsum(each.frequency * bet**2 * (each.variance + each.ev**2) for each, bet in bets)
    return win, max(square - win**2, 0.0)


def _verdict(win: float, error: float) -> Verdict:
    if abs(win) <= _SURE * error:
        return Verdict.TOO_CLOSE
    return Verdict.WINS if win > 0 else Verdict.LOSES
