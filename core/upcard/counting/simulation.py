"""Runs the simulator in numbered streams, so that a seed gives one result however it is shared."""

import math
import time
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

from upcard.blackjack.rules import Rules
from upcard.blackjack.strategy.solver import best_strategy
from upcard.checks import int_if_whole, whole_number
from upcard.control import Control
from upcard.counting._kernel.simulator import Rounding, Simulator
from upcard.counting.count import CARDS_IN_A_DECK, COUNTS, LARGEST_COUNT, Count, as_count
from upcard.counting.deviations import Deviations
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.indices import best_deviations
from upcard.counting.limits import DEFAULT_ROUNDS, LARGEST_SEED, MOST_ROUNDS, MOST_SEATS
from upcard.counting.steps import Steps, compile_steps
from upcard.counting.systems import DEFAULT_SYSTEM
from upcard.counting.tally import Simulation, Tally
from upcard.pool import results_in_order

# Part of what a seed means: changing it changes every result.
_ROUNDS_A_STREAM = 2**18
# A task that leaves the process should outweigh the trip.
_STREAMS_A_REMOTE_TASK = 32


@dataclass(frozen=True, slots=True)
class Trial:
    """What to simulate. The counter has the last seat; the others play the chart."""

    game: CountedGame
    deviations: Deviations = field(default_factory=Deviations)
    seats: int = 1

    def __post_init__(self) -> None:
        whole_number(self.seats, "the number of seats", 1, MOST_SEATS)


def simulate(
    decks: int,
    rules: Rules,
    count: Count | str | Iterable[float] = DEFAULT_SYSTEM,
    *,
    rounds: float = DEFAULT_ROUNDS,
    seed: int = 0,
    penetration: float = DEFAULT_PENETRATION,
    seats: int = 1,
    indices: int | str = 0,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Simulation:
    """Deal real shoes with flat bets, playing the chart and the most valuable `indices`.

    A seed gives the same result on any number of threads, and on any executor.
    """
    game, control = CountedGame(decks, rules, as_count(count), penetration), Control()
    trial = Trial(game, best_deviations(game, indices, control, threads), seats)
    (last,) = simulate_live(trial, int_if_whole(rounds), seed, control, threads, executor, math.inf)
    return last


def simulate_live(
    trial: Trial,
    rounds: int,
    seed: int,
    control: Control,
    threads: int | None = None,
    executor: Executor | None = None,
    interval: float = 0.1,
) -> Iterator[Simulation]:
    """The results so far, about every `interval` seconds, and last of all the whole run's."""
    started = time.perf_counter()
    rounds = whole_number(rounds, "the number of rounds", 1, MOST_ROUNDS)
    seed = whole_number(seed, "the seed", 0, LARGEST_SEED)
    streams = range(-(-rounds // _ROUNDS_A_STREAM))
    step = _STREAMS_A_REMOTE_TASK if executor else 1
    tasks = (streams[first : first + step] for first in streams[::step])
    steps = _steps(trial)
    work = partial(_run_streams, steps, _counter(trial), seed, rounds)
    total: Tally | None = None
    due = started + interval
    for tally in results_in_order(work, tasks, control, threads, executor):
        total = tally if total is None else total + tally
        control.report(total.rounds / rounds)
        now = time.perf_counter()
        if now >= due or total.rounds == rounds:
            due = now + interval
            yield total.summary(steps.nets, seed, now - started)


def _run_streams(
    steps: Steps, counter: Mapping[str, object], seed: int, rounds: int, streams: range
) -> Tally:
    simulator = Simulator(steps, counter)
    for stream in streams:
        simulator.run(seed, stream, min(_ROUNDS_A_STREAM, rounds - stream * _ROUNDS_A_STREAM))
    return Tally.from_kernel(*simulator.tallies())


def _counter(trial: Trial) -> Mapping[str, object]:
    count, insurance = trial.game.count, trial.deviations.insurance
    return {
        "tags": [round(2 * tag) for tag in count.tags],
        "start": round(2 * trial.game.start),
        "balanced": count.balanced,
        "rounding": Rounding[count.rounding.name],
        "step": count.estimate.cards,
        "cards_in_a_deck": CARDS_IN_A_DECK,
        "largest": LARGEST_COUNT,
        "insure_from": insurance.start,
        "insure_to": insurance.stop - 1,
    }


def _steps(trial: Trial) -> Steps:
    chart = best_strategy(trial.game.shoe, trial.game.rules)[0]
    # The counter's chart changes only at an index.
    changes = sorted({COUNTS.start, *(index.count for index in trial.deviations.indices)})
    charts = [trial.deviations.strategy_at(chart, count) for count in changes]
    at = [bisect_right(changes, count) - 1 for count in COUNTS]
    return compile_steps(trial.game, trial.seats, chart, charts, at)
