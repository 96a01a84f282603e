"""A simulation's whole-number tallies, and the estimates that they give."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting._kernel.simulator import Idle
from upcard.counting.count import COUNTS


@dataclass(frozen=True, slots=True, kw_only=True)
class AtCount:
    """The rounds played that began at one count, for 1 on each spot. Each error is one standard
    error, and is None until there are enough rounds to judge it."""

    count: int
    rounds: int
    frequency: float
    frequency_error: float | None
    ev: float
    ev_error: float | None
    variance: float
    variance_error: float | None
    spots: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class NetWin:
    net: float
    chance: float
    chance_error: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Simulation:
    """The counter's results in a round that is played, with 1 on each spot."""

    # Those dealt, played or watched.
    rounds: int
    ev: float
    ev_error: float | None
    variance: float
    variance_error: float | None
    by_count: list[AtCount]
    net_wins: list[NetWin]
    seed: int
    seconds: float = field(compare=False)
    # For each round dealt: the share that was only watched, and the moves to a fresh shoe.
    watched: float = 0.0
    moves: float = 0.0
    # With no mid-shoe entry: the same shoes, had they been left on falling to each of these counts.
    if_left_at: Mapping[int, "Simulation"] | None = field(default=None, repr=False)


class Meaning(NamedTuple):
    """What the tallies stand for: each result's net win, and the spots at each count."""

    nets: Sequence[float]
    spots: Sequence[int]
    seed: int


@dataclass(frozen=True, slots=True)
class Tally:
    results: NDArray[np.int64]  # by layer, row and result, as in simulator.pxd
    # Over blocks of many shoes: each count's rounds squared, and times the block's rounds.
    squares: NDArray[np.int64]
    products: NDArray[np.int64]
    blocks: int

    @classmethod
    def from_kernel(
        cls, layers: int, results: bytes, squares: bytes, products: bytes, blocks: int
    ) -> "Tally":
        return cls(
            np.frombuffer(results, np.int64).reshape(layers, len(COUNTS) + Idle.IDLE_ROWS, -1),
            np.frombuffer(squares, np.int64),
            np.frombuffer(products, np.int64),
            blocks,
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.results + other.results,
            self.squares + other.squares,
            self.products + other.products,
            self.blocks + other.blocks,
        )

    @property
    def rounds(self) -> int:
        return int(self.results[:, : len(COUNTS)].sum()) + self.idle(Idle.WATCHED)

    def idle(self, kind: Idle) -> int:
        return int(self.results[:, len(COUNTS) + kind].sum())

    def first_layers(self, layers: int) -> "Tally":
        """As if every shoe had ended there. One that fell to the next layer was left."""
        results = self.results[:layers].sum(axis=0, keepdims=True)
        fell = self.results[layers : layers + 1, len(COUNTS) + Idle.FELL].sum()
        results[0, len(COUNTS) + Idle.LEFT, 0] += fell
        return Tally(results, self.squares, self.products, 0)

    def summary(self, meaning: Meaning, seconds: float) -> Simulation:
        nets, played = np.array(meaning.nets), self.results[:, : len(COUNTS)].sum(axis=0)
        overall, rounds = played.sum(axis=0), self.rounds
        ev, ev_error, variance, variance_error = _moments(overall, nets)
        total = int(overall.sum())
        return Simulation(
            rounds=rounds,
            ev=ev,
            ev_error=ev_error,
            variance=variance,
            variance_error=variance_error,
            by_count=[
                self._at(int(row), played[row], total, nets, meaning.spots[int(row)])
                for row in np.flatnonzero(played.any(axis=1))
            ],
            net_wins=_net_wins(overall, nets),
            seed=meaning.seed,
            seconds=seconds,
            watched=self.idle(Idle.WATCHED) / rounds,
            moves=self.idle(Idle.LEFT) / rounds,
        )

    def _at(
        self, row: int, times: NDArray[np.int64], total: int, nets: NDArray[np.float64], spots: int
    ) -> AtCount:
        rounds = int(times.sum())
        frequency = rounds / total
        frequency_error = None
        if self.blocks > 1:
            # The sum over blocks of (rounds at this count - frequency x all rounds) squared.
            spread = (
                self.squares[row]
                - 2 * frequency * self.products[row]
                + frequency**2 * self.products.sum()
            )
            frequency_error = math.sqrt(max(spread, 0) * self.blocks / (self.blocks - 1)) / total
        ev, ev_error, variance, variance_error = _moments(times, nets)
        return AtCount(
            count=COUNTS[row],
            rounds=rounds,
            frequency=frequency,
            frequency_error=frequency_error,
            ev=ev,
            ev_error=ev_error,
            variance=variance,
            variance_error=variance_error,
            spots=spots,
        )


def _moments(
    times: NDArray[np.int64], nets: NDArray[np.float64]
) -> tuple[float, float | None, float, float | None]:
    # With every round watched, there is nothing to divide.
    rounds = int(times.sum()) or 1
    mean = math.fsum(times * nets) / rounds
    second, fourth = (math.fsum(times * (nets - mean) ** power) / rounds for power in (2, 4))
    # Rounds that all came out alike say nothing about the spread.
    if len(np.unique(nets[times > 0])) < 2:
        return mean, None, 0.0, None
    variance = second * rounds / (rounds - 1)
    spread = max(fourth - variance**2 * (rounds - 3) / (rounds - 1), 0)
    return mean, math.sqrt(variance / rounds), variance, math.sqrt(spread / rounds)


def _net_wins(times: NDArray[np.int64], nets: NDArray[np.float64]) -> list[NetWin]:
    rounds = int(times.sum())
    wins = []
    for net in np.unique(nets[times > 0]):
        chance = int(times[nets == net].sum()) / rounds
        error = math.sqrt(chance * (1 - chance) / rounds)
        wins.append(NetWin(net=float(net), chance=chance, chance_error=error))
    return wins
