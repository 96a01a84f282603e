"""Runs the simulator in numbered streams, so that a seed gives one result however it is shared."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

from upcard.blackjack.engine import kernel_game
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy import KERNEL_ROWS, Play, Row, best_strategy
from upcard.cards import Value
from upcard.checks import int_if_whole, whole_number
from upcard.control import Control
from upcard.counting._kernel.simulator import Simulator
from upcard.counting.count import COUNTS, Count, Rounding, as_count
from upcard.counting.deviations import Deviations
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.indices import best_deviations
from upcard.counting.limits import DEFAULT_ROUNDS, LARGEST_SEED, MOST_ROUNDS, MOST_SEATS
from upcard.counting.systems import DEFAULT_SYSTEM
from upcard.counting.tally import Simulation, Tally
from upcard.pool import results_in_order

# Part of what a seed means: changing it changes every result.
_ROUNDS_A_STREAM = 2**18
# A task that leaves the process should outweigh the trip.
_STREAMS_A_REMOTE_TASK = 32
_CELL_BITS = {Action.HIT: 1, Action.DOUBLE: 2, Action.SPLIT: 4, Action.SURRENDER: 8}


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
    work = partial(_run_streams, _kernel_arguments(trial), seed, rounds)
    total: Tally | None = None
    due = started + interval
    for tally in results_in_order(work, tasks, control, threads, executor):
        total = tally if total is None else total + tally
        control.report(total.rounds / rounds)
        now = time.perf_counter()
        if now >= due or total.rounds == rounds:
            due = now + interval
            yield total.summary(trial.game.rules.blackjack_payout, seed, now - started)


_Arguments = tuple[Mapping[str, object], Mapping[str, object], Mapping[str, int], bytes, bytes]


def _run_streams(arguments: _Arguments, seed: int, rounds: int, streams: range) -> Tally:
    simulator = Simulator(*arguments)
    for stream in streams:
        simulator.run(seed, stream, min(_ROUNDS_A_STREAM, rounds - stream * _ROUNDS_A_STREAM))
    return Tally.from_kernel(*simulator.tallies())


def _kernel_arguments(trial: Trial) -> _Arguments:
    game, insurance = trial.game, trial.deviations.insurance
    shoe, count = game.shoe, game.count
    counter = {
        "tags": [round(2 * tag) for tag in count.tags],
        "start": round(2 * count.running(shoe)),
        "balanced": count.balanced,
        "rounding": list(Rounding).index(count.rounding),
        "step": count.estimate.cards,
        "insure_from": insurance.start,
        "insure_to": insurance.stop - 1,
    }
    setting = {"decks": game.decks, "cut": game.cut, "seats": trial.seats}
    strategy = best_strategy(shoe, game.rules)[0]
    chart = _with_plays(bytes(len(Value) * KERNEL_ROWS), strategy.plays)
    by_count = b"".join(
        _with_plays(chart, trial.deviations.plays_at(strategy, each)) for each in COUNTS
    )
    return kernel_game(game.rules), counter, setting, chart, by_count


def _with_plays(chart: bytes, plays: Mapping[tuple[Row, Value], Play]) -> bytes:
    cells = bytearray(chart)
    for (row, up), play in plays.items():
        bits = sum(_CELL_BITS.get(action, 0) for action in play)
        cells[(up - 1) * KERNEL_ROWS + row.kernel_index] = bits
    return bytes(cells)
