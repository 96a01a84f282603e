"""What a bet ramp wins and risks. It is arithmetic on one simulation, so it takes no time."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from upcard.checks import Choice, flag, real_number, whole_number
from upcard.counting.best_ramp import best_shape
from upcard.counting.count import COUNTS
from upcard.counting.habits import checked_minutes
from upcard.counting.limits import (
    DEFAULT_BANKROLL,
    DEFAULT_MINUTES_TO_MOVE,
    DEFAULT_ROUNDS_PER_HOUR,
    DEFAULT_SPREAD,
    FEWEST_ROUNDS,
    KELLY_RISK,
    MOST_ROUNDS_PER_HOUR,
    SMALLEST_SUM,
)
from upcard.counting.ramp import LARGEST_SPREAD, LARGEST_SUM, Ramp, checked_risk
from upcard.counting.ruin import bankroll_for, risk_of_ruin
from upcard.counting.table_limits import TableLimits
from upcard.counting.tally import Simulation
from upcard.errors import InputError, NoValueError

# A win or a loss is called one when it is this many standard errors from nothing.
SURE = 3
# With no edge to size bets by, the bankroll is this many units.
_UNITS_WITH_NO_EDGE = 1000
_NO_BETS = Ramp(((0, 0.0),))


class Verdict(Choice):
    WINS = "wins"
    LOSES = "loses"
    TOO_CLOSE = "too_close"  # more rounds are needed to tell
    SITS_OUT = "sits_out"  # no round is ever played


@dataclass(frozen=True, slots=True, kw_only=True)
class BetAnalysis:
    """Sums are in the bankroll's money. Time that is sat out, or spent moving, counts as rounds."""

    # On each spot. Each holds from its count up to the next; the first holds below it too.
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
    # Where there is a risk to keep within: whether these bets do, and the bankroll with which they
    # would, which is None unless they win.
    meets_risk: bool | None = None
    bankroll_needed: float | None = None
    # With no mid-shoe entry, the count at which these bets end a shoe, if any does.
    leaves_at: int | None = None


class _Timed(NamedTuple):
    simulation: Simulation
    # The rounds' worth of time that it took, and the share of that spent at the table.
    time: float
    scale: float

    @classmethod
    def of(cls, simulation: Simulation, rounds_a_move: float) -> "_Timed":
        stretch = 1 + simulation.moves * rounds_a_move
        return cls(simulation, simulation.rounds * stretch, (1 - simulation.watched) / stretch)

    def moments(self, ramp: Ramp) -> tuple[float, float]:
        """The mean and the variance of one round."""
        bets = [(each, ramp.bet(each.count)) for each in self.simulation.by_count]
        win = self.scale * math.fsum(each.frequency * bet * each.ev for each, bet in bets)
        square = math.fsum(it.frequency * bet**2 * (it.variance + it.ev**2) for it, bet in bets)
        return win, max(self.scale * square - win**2, 0.0)


def analyze_bets(
    simulation: Simulation,
    bets: Mapping[int, float] | None = None,
    *,
    bankroll: float = DEFAULT_BANKROLL,
    spread: int | None = DEFAULT_SPREAD,
    sit_out: bool = False,
    unit: float | None = None,
    rounds_per_hour: int = DEFAULT_ROUNDS_PER_HOUR,
    max_bet: float | None = None,
    chip: float | None = None,
    risk: float | None = None,
    minutes_to_move: float = DEFAULT_MINUTES_TO_MOVE,
) -> BetAnalysis:
    """The win and the risk of `bets`, which maps counts to bets.

    Without `bets`, it finds the best ramp from 1 to `spread` units. Without `unit`, that is sized
    so that the bankroll grows fastest. With any of `max_bet`, `chip` and `risk`, the best ramp is
    the one within them that wins most; and with `max_bet`, `spread` may be None.
    """
    if not isinstance(simulation, Simulation):
        raise InputError(f"simulation must come from simulate(), not {type(simulation).__name__}")
    bankroll = real_number(bankroll, "the bankroll", SMALLEST_SUM, LARGEST_SUM)
    pace = whole_number(rounds_per_hour, "the rounds in an hour", 1, MOST_ROUNDS_PER_HOUR)
    rounds_a_move = checked_minutes(minutes_to_move) * pace / 60
    if simulation.rounds < FEWEST_ROUNDS:
        raise NoValueError(f"bets cannot be judged on fewer than {FEWEST_ROUNDS:,} rounds")
    if risk is not None:
        risk = checked_risk(risk)

    def judged(ramp: Ramp) -> BetAnalysis:
        leaves_at = _leaving_count(simulation, ramp)
        dealt = simulation
        if simulation.if_left_at and leaves_at is not None:
            dealt = simulation.if_left_at.get(leaves_at, simulation)
            # A shoe that is sat out from the top is never played.
            ramp = ramp if leaves_at in simulation.if_left_at else _NO_BETS
        return _judged(_Timed.of(dealt, rounds_a_move), ramp, bankroll, pace, risk, leaves_at)

    if bets is not None:
        return judged(Ramp.of(bets))
    if not simulation.by_count:
        return judged(_NO_BETS)
    if spread is not None or max_bet is None:
        spread = whole_number(spread, "the spread", 1, LARGEST_SPREAD)
    ways = list(_ways_to_play(simulation, flag(sit_out, "sit_out"), rounds_a_move))
    spots_vary = len({each.spots for each in simulation.by_count}) > 1
    if spread and (max_bet, chip, risk) == (None, None, None) and not spots_vary:
        ramps = (
            _leaving(_kelly_ramp(it, bankroll, spread, sits, unit), at) for it, sits, at in ways
        )
        return max(map(judged, ramps), key=lambda it: (it.score or 0, it.win_per_hour))
    risk = risk or KELLY_RISK
    limits = TableLimits.of(unit, max_bet, spread, chip)
    ramps = (
        _leaving(limits.best_ramp(it.simulation.by_count, it.scale, bankroll, risk, sits), at)
        for it, sits, at in ways
    )
    return max(map(judged, ramps), key=_merit_within_risk)


def _judged(
    timed: _Timed, ramp: Ramp, bankroll: float, pace: int, risk: float | None, leaves_at: int | None
) -> BetAnalysis:
    win, variance = timed.moments(ramp)
    error = math.sqrt(variance / timed.time)
    made = [(it.frequency * timed.scale, ramp.bet(it.count)) for it in timed.simulation.by_count]
    played = min(math.fsum(frequency for frequency, bet in made if bet), 1.0)
    n0 = variance / win**2 if win > 0 and variance else None
    ruin = risk_of_ruin(bankroll, win, variance)
    return BetAnalysis(
        bets=dict(ramp.steps),
        verdict=_verdict(win, error) if played else Verdict.SITS_OUT,
        played=played,
        average_bet=math.fsum(frequency * bet for frequency, bet in made) / (played or 1),
        win_per_hour=win * pace,
        win_per_hour_error=error * pace,
        sd_per_hour=math.sqrt(variance * pace),
        risk_of_ruin=ruin,
        n0=n0,
        score=10**6 / n0 if n0 else None,
        meets_risk=None if risk is None else ruin <= risk,
        bankroll_needed=bankroll_for(risk, win, variance) if risk and win > 0 else None,
        leaves_at=leaves_at,
    )


def _merit_within_risk(bets: BetAnalysis) -> tuple[bool, float, float]:
    wins_safely = bool(bets.meets_risk) and bets.win_per_hour > 0
    needed = 0.0 if wins_safely else bets.bankroll_needed or math.inf
    return wins_safely, -needed, bets.win_per_hour


def _ways_to_play(
    simulation: Simulation, sit_out: bool, rounds_a_move: float
) -> Iterator[tuple[_Timed, bool, int | None]]:
    """Each with whether its bets may be 0, and the count at which it leaves the shoe."""
    yield _Timed.of(simulation, rounds_a_move), sit_out and not simulation.if_left_at, None
    for count, left in (simulation.if_left_at or {}).items() if sit_out else ():
        yield _Timed.of(left, rounds_a_move), False, count


def _leaving(ramp: Ramp, count: int | None) -> Ramp:
    if count is None:
        return ramp
    later = (step for step in ramp.steps if step[0] > count + 1)
    return Ramp(((count, 0.0), (count + 1, ramp.bet(count + 1)), *later)).tidied()


def _leaving_count(simulation: Simulation, ramp: Ramp) -> int | None:
    """With no mid-shoe entry: the highest count that is sat out."""
    sat_out = [count for count in COUNTS if not ramp.bet(count)] if simulation.if_left_at else []
    if not (sat_out and simulation.if_left_at):
        return None
    first, lowest = max(simulation.if_left_at) + 1, min(simulation.if_left_at)
    if first in sat_out:
        return first
    if sat_out != list(range(COUNTS.start, sat_out[-1] + 1)) or sat_out[-1] < lowest:
        raise NoValueError(
            "with no mid-shoe entry, the bets may sit out only at one count and all below it, "
            f"and that count must be from {lowest} to {first - 1}"
        )
    return sat_out[-1]


def _kelly_ramp(
    timed: _Timed, bankroll: float, spread: int, sit_out: bool, unit: float | None
) -> Ramp:
    shape = best_shape(timed.simulation.by_count, spread, sit_out)
    if unit is not None:
        return shape.scaled(real_number(unit, "the unit", SMALLEST_SUM, LARGEST_SUM / spread))
    win, variance = timed.moments(shape)
    sure = _verdict(win, math.sqrt(variance / timed.time)) is Verdict.WINS
    kelly = bankroll * (win / variance if sure else 1 / _UNITS_WITH_NO_EDGE)
    # Down, because betting over the Kelly size adds risk and takes away growth.
    return shape.scaled(math.floor(kelly) if kelly >= 1 else max(int(kelly * 100), 1) / 100)


def _verdict(win: float, error: float) -> Verdict:
    if abs(win) <= SURE * error:
        return Verdict.TOO_CLOSE
    return Verdict.WINS if win > 0 else Verdict.LOSES
