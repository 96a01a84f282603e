"""A simulation's whole-number tallies, and the estimates that they give."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from upcard.counting.count import COUNTS


@dataclass(frozen=True, slots=True, kw_only=True)
class AtCount:
    """The rounds that began at one count, for a bet of 1. Each error is one standard error,
    and is None until there are enough rounds to judge it."""

    count: int
    rounds: int
    frequency: float
    frequency_error: float | None
    ev: float
    ev_error: float | None
    variance: float
    variance_error: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class NetWin:
    net: float
    chance: float
    chance_error: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Simulation:
    """One seat's results with flat bets of 1."""

    rounds: int
    ev: float
    ev_error: float | None
    variance: float
    variance_error: float | None
    by_count: list[AtCount]
    net_wins: list[NetWin]
    seed: int
    seconds: float = field(compare=False)


@dataclass(frozen=True, slots=True)
class Tally:
    results: NDArray[np.int64]  # by count, then result
    # Over blocks of many shoes: each count's rounds squared, and times the block's rounds.
    squares: NDArray[np.int64]
    products: NDArray[np.int64]
    blocks: int

    @classmethod
    def from_kernel(cls, results: bytes, squares: bytes, products: bytes, blocks: int) -> "Tally":
        return cls(
            np.frombuffer(results, np.int64).reshape(len(COUNTS), -1),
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
        return int(self.results.sum())

    def summary(self, net_wins: Sequence[float], seed: int, seconds: float) -> Simulation:
        """`net_wins` has one for each result."""
        nets = np.array(net_wins)
        overall = self.results.sum(axis=0)
        ev, ev_error, variance, variance_error = _moments(overall, nets)
        return Simulation(
            rounds=self.rounds,
            ev=ev,
            ev_error=ev_error,
            variance=variance,
            variance_error=variance_error,
            by_count=[self._at(int(row), nets) for row in np.flatnonzero(self.results.any(axis=1))],
            net_wins=_net_wins(overall, nets),
            seed=seed,
            seconds=seconds,
        )

    def _at(self, row: int, nets: NDArray[np.float64]) -> AtCount:
        rounds, total = int(self.results[row].sum()), self.rounds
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
        ev, ev_error, variance, variance_error = _moments(self.results[row], nets)
        return AtCount(
            count=COUNTS[row],
            rounds=rounds,
            frequency=frequency,
            frequency_error=frequency_error,
            ev=ev,
            ev_error=ev_error,
            variance=variance,
            variance_error=variance_error,
        )


def _moments(
    times: NDArray[np.int64], nets: NDArray[np.float64]
) -> tuple[float, float | None, float, float | None]:
    rounds = int(times.sum())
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
