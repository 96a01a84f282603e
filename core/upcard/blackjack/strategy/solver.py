"""The best chart for a shoe, and the exact value of following any chart.

Both classes work in this thread's memories, so finish with one before asking anything else.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from upcard.blackjack._kernel.chart import Follower
from upcard.blackjack._kernel.chart_search import Search
from upcard.blackjack._kernel.hands import every_hand
from upcard.blackjack.compiled.book import compiled, memories, ups_where
from upcard.blackjack.compiled.suits import suit_gains
from upcard.blackjack.round import check_round_can_finish, short_splits
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.strategy.plays import Play, Strategy, columns_for_kernel
from upcard.blackjack.strategy.rows import ChartShape, Row, Stage, chart_shape
from upcard.cards import Value
from upcard.errors import NoValueError
from upcard.shoe import Shoe

if TYPE_CHECKING:
    from upcard.blackjack._kernel.chart_search import Mix
    from upcard.blackjack._kernel.whole_round import Shares


def follower(shoe: Shoe, rules: Rules) -> Follower:
    """The caller has checked that the round can finish."""
    game = compiled(rules)
    gains = suit_gains(game, shoe)
    short = [(split.hand.cards[0] - 1, split.up - 1) for split in short_splits(shoe, rules)]
    return Follower(
        memories.main, memories.scratch, game.pays(), shoe.counts, gains, chart_shape(rules), short
    )


class BestChart:
    """The caller has checked that the round can finish. Lists of cells are by up card, ace first,
    and those of values within them in the order of MOVES."""

    def __init__(self, shoe: Shoe, rules: Rules, given: bytes | None = None) -> None:
        """`given` is a chart for the kernel, to value in place of the best."""
        self.shape = chart_shape(rules)
        self._search = Search(follower(shoe, rules), self.shape.counts_cards, given)
        self._places = {row: place for place, row in enumerate(self.shape.longer_plays)}
        self.edge = self._search.edge()

    @property
    def strategy(self) -> Strategy:
        return Strategy.from_kernel(self.shape, self._search.chart())

    def deals(self, row: Row) -> list["Shares"]:
        return self._search.deals(self._places[row])

    def hands(self, fewest: int, *most: int) -> dict[Row, Sequence["Mix"]]:
        """Sums over the hands of so many cards that reach each cell, as the chart plays on."""
        trees = [self._search.hands(tree, fewest, *most) for tree in range(len(self.shape.roots))]
        return {row: trees[row.stage is Stage.FREE][place] for row, place in self._places.items()}

    def departures(self) -> list[tuple[list[int], int, int, int, float, float]]:
        """Last of all; as `find_departures` in chart_mix.pxd."""
        return self._search.departures()


def best_strategy(shoe: Shoe, rules: Rules) -> tuple[Strategy, float]:
    """The total-dependent chart alone, with its edge."""
    check_game(shoe, rules)
    check_round_can_finish(shoe, rules)
    best = BestChart(shoe, rules)
    return best.strategy, best.edge


def value_strategy(shoe: Shoe, rules: Rules, strategy: Strategy) -> float:
    """The exact edge. Split hands follow the strategy too, and resplit whenever they may."""
    check_game(shoe, rules)
    check_round_can_finish(shoe, rules)
    shape = chart_shape(rules)
    return sum(edges_by_up(follower(shoe, rules), shape, strategy.columns(shape)).values())


def edge_of(charted: Follower, charts: bytes, chart_of: bytes | None = None) -> float:
    return sum(_follow(charted, charts, tuple(Value), chart_of).values())


def edges_by_up(
    charted: Follower, shape: ChartShape, columns: Mapping[Value, Sequence[Play]]
) -> dict[Value, float]:
    """These columns' shares of the edge. They may count more cards than the rules do."""
    counted = shape.sizes + 1
    beyond = max(counted, *(it.cards_counted for each in columns.values() for it in each)) - counted
    charts = b"".join(columns_for_kernel(shape, columns, more) for more in range(beyond + 1))
    return _follow(charted, charts, columns, _chart_by_size(counted, beyond) if beyond else None)


@lru_cache(maxsize=8)
def _chart_by_size(counted: int, beyond: int) -> bytes:
    hands, step = every_hand(), len(Value)
    sizes = (sum(hands[start : start + step]) for start in range(0, len(hands), step))
    return bytes(min(max(size - counted, 0), beyond) for size in sizes for _ in Value)


def _follow(
    charted: Follower, charts: bytes, ups: Collection[Value], chart_of: bytes | None
) -> dict[Value, float]:
    shares = charted.follow(charts, ups_where(lambda up: up in ups), chart_of)
    edges = {up: shares[up - 1] for up in ups}
    if any(map(math.isnan, edges.values())):
        raise NoValueError("the chart has no exact edge: one of its splits could run out of cards")
    return edges
