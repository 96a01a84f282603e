"""Runs the simulator in numbered streams, so that a seed gives one result however it is shared."""

import time
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.checks import whole_number
from upcard.control import Control
from upcard.counting._kernel.simulator import Rounding, Simulator
from upcard.counting.count import CARDS_IN_A_DECK, COUNTS, LARGEST_COUNT
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.limits import LARGEST_SEED, MOST_ROUNDS, MOST_SEATS
from upcard.counting.steps import Steps, compile_steps
from upcard.counting.tally import Simulation, Tally
from upcard.pool import results_in_order

# Part of what a seed means: changing it changes every result.
_ROUNDS_A_STREAM = 2**18
# A task that leaves the process should outweigh the trip.
_STREAMS_A_REMOTE_TASK = 32


@dataclass(frozen=True, slots=True)
class Trial:
    """What to simulate. The counter has the last seat; the others play the best chart."""

    game: CountedGame
    indices: IndexSet = field(default_factory=IndexSet)
    seats: int = 1
    # The counter's, if it is not the best.
    chart: OwnChart | None = None

    def __post_init__(self) -> None:
        whole_number(self.seats, "the number of seats", 1, MOST_SEATS)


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
    count, insurance = trial.game.count, trial.indices.insurance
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
    shoe, rules = trial.game.shoe, trial.game.rules
    chart = played_strategy(shoe, rules)
    # The counter's chart changes only at an index.
    changes = sorted({COUNTS.start, *(it.at for it in trial.indices.indices if it.decision)})
    charts = trial.indices.strategies(played_strategy(shoe, rules, trial.chart), changes)
    at = [bisect_right(changes, count) - 1 for count in COUNTS]
    return compile_steps(trial.game, trial.seats, chart, charts, at)
