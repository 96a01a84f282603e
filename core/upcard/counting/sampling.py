"""Shoes dealt to a random depth, each valued exactly for perfect play, the chart and the count."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from upcard.blackjack.round import solve_round
from upcard.blackjack.strategy import Strategy, best_strategy, open_chart
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.deviations import Deviations
from upcard.counting.gains import Decision, value_gains
from upcard.counting.game import CountedGame
from upcard.counting.indices import best_deviations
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
    insurance: float
    # The edge of the full shoe's chart, and of that chart with the indices, insurance included.
    chart_ev: float
    count_ev: float


@dataclass(frozen=True, slots=True)
class Sampler:
    game: CountedGame
    chart: Strategy
    deviations: Deviations
    # For each index: the mean sum of the tags of the hand and the up card, and their number.
    in_play: tuple[tuple[float, int], ...]

    @classmethod
    def of(
        cls, game: CountedGame, indices: int, control: Control, threads: int | None = None
    ) -> "Sampler":
        deviations = best_deviations(game, indices, control, threads)
        gains = value_gains(game, control, threads).plays if deviations.indices else {}
        cards = (gains[Decision(i.row, i.up, i.action)].cards for i in deviations.indices)
        in_play = tuple((game.count.tags_of(each), round(sum(each))) for each in cards)
        return cls(game, best_strategy(game.shoe, game.rules)[0], deviations, in_play)

    def value_shoes(self, seed: int, numbers: range) -> list[SampledShoe]:
        """Each depends on the seed and its number alone. Those with no value are left out."""
        valued = []
        for number in numbers:
            chance = np.random.default_rng([seed, number])
            full = np.array(self.game.shoe.counts)
            depth = int(chance.integers(self.game.cut or 1))
            dealt = chance.multivariate_hypergeometric(full, depth)
            with suppress(NoValueError):
                valued.append(self.value(Shoe.from_counts(full - dealt)))
        return valued

    def value(self, shoe: Shoe) -> SampledShoe:
        count, rules = self.game.count, self.game.rules
        running = count.running(shoe)
        edge = solve_round(shoe, rules, 1)[1]
        follow = open_chart(shoe, rules).follow
        side_bets = list(self._insurance_bets(shoe))
        return SampledShoe(
            counts=shoe.counts,
            true_count=float(count.true(running, shoe.size)) if count.balanced else running,
            count=count.whole(running, shoe.size),
            ev=edge,
            insurance=sum(max(share, 0.0) for share, _ in side_bets),
            chart_ev=follow(self.chart.for_kernel()),
            count_ev=follow(self._counters_strategy(shoe).for_kernel())
            + sum(share for share, taken in side_bets if taken),
        )

    def _counters_strategy(self, shoe: Shoe) -> Strategy:
        """Each index is judged by the count once its cell's average hand has been dealt."""
        count, plays = self.game.count, dict(self.chart.plays)
        running = count.running(shoe)
        for index, (tags, cards) in zip(self.deviations.indices, self.in_play, strict=True):
            cell = index.row, index.up
            plays[cell] = index.applied(plays[cell], count.whole(running + tags, shoe.size - cards))
        return Strategy(plays)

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
            taken = count.whole(running + tags, sum(left)) in self.deviations.insurance
            yield chance * (1.5 * left[Value.TEN - 1] / sum(left) - 0.5), taken
