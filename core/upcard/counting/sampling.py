"""Shoes dealt to a random depth, each valued exactly for perfect play, the chart and the count."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack._kernel.hands import every_hand
from upcard.blackjack.round import solve_round
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.rules.rulebook import insurance_value
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import chart_shape
from upcard.blackjack.strategy.solver import edge_of, follower
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.indices import WantedIndices, chosen_indices
from upcard.errors import NoValueError
from upcard.shoe import Shoe


@dataclass(frozen=True, slots=True, kw_only=True)
class SampledShoe:
    # The cards left: A, 2 to 9, ten-valued.
    counts: tuple[int, ...]
    # The true count before it is made whole (the running count, if unbalanced), and after.
    true_count: float
    count: int
    # The edge with perfect play, and what perfect insurance adds to it.
    ev: float
    insurance_gain: float
    # The edge of the full shoe's chart, and of that chart with the indices, insurance included.
    chart_ev: float
    count_ev: float


@dataclass(frozen=True, slots=True)
class Sampler:
    game: CountedGame
    chart: Strategy
    indices: IndexSet
    # The chart at each count met so far, as the kernel takes it.
    _charts: dict[int, bytes] = field(default_factory=dict)

    @classmethod
    def of(
        cls, game: CountedGame, indices: WantedIndices, control: Control, threads: int | None = None
    ) -> "Sampler":
        chosen = chosen_indices(game, indices, control, threads)
        return cls(game, played_strategy(game.shoe, game.rules), chosen)

    def value_shoes(self, seed: int, numbers: range) -> list[SampledShoe]:
        """Each depends on the seed and its number alone. Those with no value are left out."""
        valued = []
        for number in numbers:
            chance = np.random.default_rng([seed, number])
            full = np.array(self.game.shoe.counts)
            depth = int(chance.integers(self.game.cut or 1))
            dealt = chance.multivariate_hypergeometric(full, depth)
            with suppress(NoValueError):
                valued.append(self.value(Shoe(tuple(full - dealt), self.game.shoe.origin)))
        return valued

    def value(self, shoe: Shoe) -> SampledShoe:
        count, rules = self.game.count, quick_rules(self.game.rules)
        running = count.running(shoe)
        edge = solve_round(shoe, rules, 1)[1]
        chart = follower(shoe, rules)
        side_bets = list(self._insurance_bets(shoe))
        return SampledShoe(
            counts=shoe.counts,
            true_count=float(count.true(running, shoe.size)) if count.balanced else running,
            count=count.whole(running, shoe.size),
            ev=edge,
            insurance_gain=sum(max(share, 0.0) for share, _ in side_bets),
            chart_ev=edge_of(chart, self.chart.for_kernel(chart_shape(rules))),
            count_ev=edge_of(chart, *self._counters_play(shoe))
            + sum(share for share, taken in side_bets if taken),
        )

    def _counters_play(self, shoe: Shoe) -> tuple[bytes, bytes]:
        """Each hand is played by the count once it and the up card have been seen."""
        count = self.game.count
        running = count.running(shoe)
        kinds, kind_of = _cards_in_play(count.tags)
        wholes = [count.whole(running + tags, shoe.size - cards) for tags, cards in kinds]
        met, numbers = np.unique(wholes, return_inverse=True)
        charts = b"".join(map(self._chart_at, met.tolist()))
        return charts, numbers.astype(np.uint8)[kind_of].tobytes()

    def _chart_at(self, count: int) -> bytes:
        if count not in self._charts:
            strategy = self.indices.strategy_at(self.chart, count)
            self._charts[count] = strategy.for_kernel(chart_shape(self.game.rules))
        return self._charts[count]

    def _insurance_bets(self, shoe: Shoe) -> Iterator[tuple[float, bool]]:
        """For each hand against an ace: what insuring adds to the edge, and if the count does."""
        count = self.game.count
        running = count.running(shoe)
        for first, second in combinations_with_replacement(Value, 2):
            left, chance = list(shoe.counts), 1.0 if first is second else 2.0
            for card in (Value.ACE, first, second):
                chance *= max(left[card - 1], 0) / sum(left)
                left[card - 1] -= 1
            tags = sum(count.tags[card - 1] for card in (Value.ACE, first, second))
            taken = count.whole(running + tags, sum(left)) in self.indices.insurance
            yield chance * insurance_value(left[Value.TEN - 1], sum(left)), taken


@lru_cache(maxsize=8)
def _cards_in_play(tags: tuple[float, ...]) -> tuple[list[tuple[float, int]], NDArray[np.intp]]:
    """Each sum of tags and number of cards that a hand and an up card can have, and which of them
    each hand has against each up card."""
    hands = np.frombuffer(every_hand(), np.uint8).reshape(-1, len(Value))
    sums = np.add.outer(hands @ np.array(tags), tags).ravel()
    sizes = np.repeat(hands.sum(axis=1) + 1, len(Value))
    kinds, kind_of = np.unique(np.column_stack([sums, sizes]), axis=0, return_inverse=True)
    return [(total, int(size)) for total, size in kinds.tolist()], kind_of.ravel()
