"""Runs the simulator in numbered streams, so that a seed gives one result however it is shared."""

import time
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.cards import Value
from upcard.checks import whole_number
from upcard.control import Control
from upcard.counting._kernel.simulator import Rounding, Simulator
from upcard.counting.count import CARDS_IN_A_DECK, COUNTS, LARGEST_COUNT
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.habits import Habits
from upcard.counting.limits import LARGEST_SEED, MOST_ROUNDS, MOST_SEATS
from upcard.counting.steps import Steps, compile_steps
from upcard.counting.tally import Meaning, Simulation, Tally
from upcard.pool import results_in_order

# Part of what a seed means: changing it changes every result.
_ROUNDS_A_STREAM = 2**18
# A task that leaves the process should outweigh the trip.
_STREAMS_A_REMOTE_TASK = 32
# And any task should outweigh its tallies.
_STREAMS_A_LAYERED_TASK = 4
# With no mid-shoe entry, a shoe may be left at up to one fewer than so many counts below its first.
_LOWEST_LAYERS = 13


@dataclass(frozen=True, slots=True)
class Trial:
    """What to simulate. The counter has the last seat; the others play the best chart."""

    game: CountedGame
    indices: IndexSet = field(default_factory=IndexSet)
    seats: int = 1
    # The counter's, if it is not the best.
    chart: OwnChart | None = None
    habits: Habits = field(default_factory=Habits)

    def __post_init__(self) -> None:
        whole_number(self.seats, "the number of seats", 1, MOST_SEATS)
        self.habits.check(self.game, self.seats)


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
    by_lowest = trial.habits.no_mid_shoe_entry
    dealing = Dealing.of(trial, seed, by_lowest=by_lowest)
    first = trial.game.count.whole(trial.game.start, trial.game.shoe.size)
    for tally, seconds in dealing.tallies(rounds, control, threads, executor, interval):
        whole = tally.summary(dealing.meaning, seconds)
        left = {
            first - layer: tally.first_layers(layer).summary(dealing.meaning, seconds)
            for layer in range(1, dealing.layers)
        }
        yield replace(whole, if_left_at=left) if by_lowest else whole


def penetrations_live(
    trial: Trial,
    penetrations: Sequence[float],
    rounds: int,
    seed: int,
    control: Control,
    threads: int | None = None,
    interval: float = 0.3,
) -> Iterator[dict[float, Simulation]]:
    """One run to the deepest cut gives each, since a round knows nothing of a cut after it."""
    games = [replace(trial.game, penetration=each) for each in sorted(set(penetrations))]
    cuts = [max(game.cut, 1) for game in games[:-1]]
    dealing = Dealing.of(replace(trial, game=games[-1]), seed, cuts)
    for tally, seconds in dealing.tallies(rounds, control, threads, None, interval):
        yield {
            game.penetration: tally.first_layers(layers).summary(dealing.meaning, seconds)
            for layers, game in enumerate(games, 1)
        }


@dataclass(frozen=True, slots=True)
class Dealing:
    """A trial as the kernel takes it, on this machine or another."""

    steps: Steps
    counter: Mapping[str, object]
    layers: int
    meaning: Meaning

    @classmethod
    def of(
        cls, trial: Trial, seed: int, cuts: Sequence[int] = (), *, by_lowest: bool = False
    ) -> "Dealing":
        seed = whole_number(seed, "the seed", 0, LARGEST_SEED)
        steps, layers = _steps(trial, cuts), _LOWEST_LAYERS if by_lowest else len(cuts) + 1
        counter = {**_counter(trial), "layers": layers, "by_lowest": by_lowest}
        return cls(steps, counter, layers, Meaning(steps.nets, steps.spots_at, seed))

    def tallies(
        self,
        rounds: int,
        control: Control,
        threads: int | None,
        executor: Executor | None,
        interval: float,
    ) -> Iterator[tuple[Tally, float]]:
        """Each with the seconds so far."""
        started = time.perf_counter()
        rounds = whole_number(rounds, "the number of rounds", 1, MOST_ROUNDS)
        streams = range(-(-rounds // _ROUNDS_A_STREAM))
        step = _STREAMS_A_LAYERED_TASK if self.layers > 1 else 1
        step = _STREAMS_A_REMOTE_TASK if executor else step
        tasks = (streams[first : first + step] for first in streams[::step])
        total: Tally | None = None
        done, due = 0, started + interval
        for tally in results_in_order(
            partial(self._run, rounds), tasks, control, threads, executor
        ):
            total = tally if total is None else total + tally
            done = min(done + step * _ROUNDS_A_STREAM, rounds)
            control.report(done / rounds)
            now = time.perf_counter()
            if now >= due or done == rounds:
                yield total, now - started
                due = time.perf_counter() + interval

    def tape(self, stream: int) -> bytes:
        return Simulator(self.steps, self.counter).tape(self.meaning.seed, stream, _ROUNDS_A_STREAM)

    def deals(self, stream: int, shoes: int, late_rounds: int) -> bytes:
        simulator = Simulator(self.steps, self.counter)
        return simulator.deals(self.meaning.seed, stream, shoes, late_rounds)

    def _run(self, rounds: int, streams: range) -> Tally:
        simulator = Simulator(self.steps, self.counter)
        for stream in streams:
            left = rounds - stream * _ROUNDS_A_STREAM
            simulator.run(self.meaning.seed, stream, min(_ROUNDS_A_STREAM, left))
        return Tally.from_kernel(self.layers, *simulator.tallies())


def _counter(trial: Trial) -> Mapping[str, object]:
    count, insurance, habits = trial.game.count, trial.indices.insurance, trial.habits
    never = COUNTS.start - 1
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
        "coloured": Value.SEVEN - 1 if count.red_sevens else -1,
        # An ace is worth to the bettor about what a ten is.
        "side_tag": round(-2 * count.tags[Value.TEN - 1]) if habits.ace_side_count else 0,
        "side_card": Value.ACE - 1,
        "enter_at": never if habits.enter_at is None else habits.enter_at,
        "leave_at": never if habits.leave_at is None else habits.leave_at,
    }


def _steps(trial: Trial, cuts: Sequence[int]) -> Steps:
    shoe, rules = trial.game.shoe, trial.game.rules
    chart = played_strategy(shoe, rules)
    # The counter's chart changes only at an index.
    changes = sorted({COUNTS.start, *(it.at for it in trial.indices.indices if it.decision)})
    charts = trial.indices.strategies(played_strategy(shoe, rules, trial.chart), changes)
    at = [bisect_right(changes, count) - 1 for count in COUNTS]
    spots = [*map(trial.habits.spots_at, COUNTS)]
    return compile_steps(trial.game, trial.seats, chart, charts, at, spots, cuts)
