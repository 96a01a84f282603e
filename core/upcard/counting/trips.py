"""A trip's chances, from bankrolls that are played out round by round through real shoes.

No formula would do for a bankroll of a few top bets, since big bets come in runs within a shoe.
"""

import math
import threading
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from upcard.checks import real_number
from upcard.control import Control
from upcard.counting._kernel.simulator import Start
from upcard.counting.bankroll import BetAnalysis
from upcard.counting.count import COUNTS
from upcard.counting.limits import LONGEST_TRIP, SHORTEST_TRIP, SMALLEST_SUM
from upcard.counting.ramp import LARGEST_SUM, Ramp, checked_risk
from upcard.counting.simulation import Dealing, Trial
from upcard.errors import InputError
from upcard.pool import results_in_order

MOST_TRIP_ROUNDS = 100_000
_STREAMS = 12
_FEWEST_TRIPS, _MOST_TRIPS = 2000, 20_000
_ROUNDS_WALKED = 4 * 10**7
# A share of the trips is told only where so many lie beyond it.
_FEWEST_BEYOND = 10
_ROUNDS_BETWEEN_CHECKS = 64


@dataclass(frozen=True, slots=True, kw_only=True)
class Trip:
    """Bets are never resized. Each error is one standard error, from the choice of trips."""

    trips: int
    # Of being down by the loss at some point.
    loses: float
    loses_error: float
    # Of being up by the goal, before ever being down by the loss; None with no goal.
    reaches_goal: float | None
    reaches_goal_error: float | None
    # Of ending ahead, having never been down by the loss.
    ends_ahead: float
    ends_ahead_error: float
    # What is lost at some point on no more than the given share of trips; None if that share is
    # too small to judge.
    bankroll_needed: float | None
    bankroll_needed_error: float | None


class _Tape(NamedTuple):
    """Whole shoes, end to end. For each round: its row, its net win, and how the next starts."""

    rows: NDArray[np.uint16]
    nets: NDArray[np.float32]
    next_starts: NDArray[np.uint16]


def value_trip(
    trial: Trial,
    bets: BetAnalysis,
    control: Control,
    *,
    hours: float,
    loss: float,
    goal: float | None,
    risk: float,
    rounds_per_hour: int,
    minutes_to_move: float,
    seed: int,
    threads: int | None = None,
) -> Trip:
    """Each trip starts on a fresh shoe. `bets` are from a simulation of the trial, at this pace."""
    rounds = trip_rounds(hours, rounds_per_hour)
    loss, risk = real_number(loss, "a trip's loss", SMALLEST_SUM, LARGEST_SUM), checked_risk(risk)
    top = (
        math.inf if goal is None else real_number(goal, "a trip's goal", SMALLEST_SUM, LARGEST_SUM)
    )
    tape = _tape(leaving_as(trial, bets), seed, control, threads)
    stakes = np.array([*map(Ramp.of(bets.bets).bet, COUNTS), 0.0])[tape.rows]
    times = 1 + (tape.next_starts == Start.MOVED) * (minutes_to_move * rounds_per_hour / 60)
    wins = stakes * tape.nets
    # The simulation knows the mean win far better than these few shoes do.
    drift = bets.win_per_hour / rounds_per_hour * times.sum() - wins.sum()
    edges = stakes * (drift / (stakes.sum() or 1))

    trips = min(max(_ROUNDS_WALKED // rounds, _FEWEST_TRIPS), _MOST_TRIPS)
    steps = np.column_stack([wins + edges, times, tape.next_starts != Start.SAME_SHOE])
    lowest, final, reached = _walk(
        steps.astype(np.float32), trips, rounds, loss, top, seed, control
    )
    needed, spread = _deepest(-lowest, risk)
    loses, ahead = _share(lowest <= -loss), _share((final > 0) & (lowest > -loss))
    reaches = (None, None) if goal is None else _share(reached)
    return Trip(
        trips=trips,
        loses=loses[0],
        loses_error=loses[1],
        reaches_goal=reaches[0],
        reaches_goal_error=reaches[1],
        ends_ahead=ahead[0],
        ends_ahead_error=ahead[1],
        bankroll_needed=needed,
        bankroll_needed_error=spread,
    )


def trip_rounds(hours: float, rounds_per_hour: int) -> int:
    hours = real_number(hours, "a trip's hours", SHORTEST_TRIP, LONGEST_TRIP)
    if (rounds := max(round(hours * rounds_per_hour), 1)) > MOST_TRIP_ROUNDS:
        most = MOST_TRIP_ROUNDS // rounds_per_hour
        raise InputError(f"at this pace a trip can last at most {most:,} hours")
    return rounds


def leaving_as(trial: Trial, bets: BetAnalysis) -> Trial:
    """With no mid-shoe entry, the same trial as one that leaves where these bets sit out."""
    habits = trial.habits
    counts = [each for each in (habits.leave_at, bets.leaves_at) if each is not None]
    enter_at = None if habits.no_mid_shoe_entry else habits.enter_at
    leaving = replace(
        habits, enter_at=enter_at, leave_at=max(counts, default=None), no_mid_shoe_entry=False
    )
    return replace(trial, habits=leaving)


@cached(LRUCache(1), key=lambda *asked: asked[:2], lock=threading.Lock())
def _tape(trial: Trial, seed: int, control: Control, threads: int | None) -> _Tape:
    dealing, parts = Dealing.of(trial, seed), []
    for data in results_in_order(dealing.tape, range(_STREAMS), control, threads):
        rows, results, starts = np.frombuffer(data, np.uint16).reshape(-1, 3).T
        end = np.flatnonzero(starts != Start.SAME_SHOE)[-1]
        nets = np.array(dealing.meaning.nets, np.float32)[results[:end]]
        parts.append((rows[:end], nets, starts[1 : end + 1]))
    return _Tape(*map(np.concatenate, zip(*parts, strict=True)))


def _walk(
    steps: NDArray[np.float32],
    trips: int,
    rounds: int,
    loss: float,
    goal: float,
    seed: int,
    control: Control,
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.bool_]]:
    """Each trip's lowest point, its end, and whether it reached the goal before the loss.

    Each step has a win, a time, and whether it ends its shoe. Shoes are drawn at random.
    """
    chance = np.random.default_rng(seed)
    shoes = np.concatenate([[0], np.flatnonzero(steps[:-1, 2]) + 1])
    places = chance.choice(shoes, trips)
    total, lowest, time, reached = *np.zeros((3, trips)), np.zeros(trips, bool)
    for turn in range(rounds):
        if turn % _ROUNDS_BETWEEN_CHECKS == 0:
            control.check()
            control.report(turn / rounds)
        wins, times, ends = steps.take(places, axis=0).T
        total += wins * (time < rounds)
        time += times
        np.minimum(lowest, total, out=lowest)
        reached |= (total >= goal) & (lowest > -loss)
        places += 1
        ended = np.flatnonzero(ends)
        places[ended] = shoes[chance.integers(len(shoes), size=len(ended))]
    return lowest, total, reached


def _share(happened: NDArray[np.bool_]) -> tuple[float, float]:
    """What never happened is still doubted by one trip."""
    share, trips = float(happened.mean()), len(happened)
    return share, max(math.sqrt(share * (1 - share) / trips), 1 / trips)


def _deepest(losses: NDArray[np.float64], risk: float) -> tuple[float | None, float | None]:
    if risk * len(losses) < _FEWEST_BEYOND:
        return None, None
    doubt = math.sqrt(risk * (1 - risk) / len(losses))
    high, needed, low = np.quantile(losses, np.clip(1 - risk + np.array([doubt, 0, -doubt]), 0, 1))
    return float(needed), float(high - low) / 2
