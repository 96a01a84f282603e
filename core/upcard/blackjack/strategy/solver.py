"""The best chart for a shoe, and the exact value of following any chart.

Both classes work in this thread's memories, so finish with one before asking anything else.
"""

import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from upcard.blackjack._kernel.chart import Follower
from upcard.blackjack._kernel.chart_search import Search
from upcard.blackjack.compiled.book import compiled, memories, ups_where
from upcard.blackjack.compiled.suits import suit_gains
from upcard.blackjack.round import check_round_can_finish, short_splits
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import Row, Stage, chart_shape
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
    return edge_of(follower(shoe, rules), strategy.for_kernel(chart_shape(rules)))


def edge_of(charted: Follower, charts: bytes, chart_of: bytes | None = None) -> float:
    return sum(edges_by_up(charted, charts, tuple(Value), chart_of).values())


def edges_by_up(
    charted: Follower, charts: bytes, ups: Collection[Value], chart_of: bytes | None = None
) -> dict[Value, float]:
    """These up cards' shares of the edge."""
    shares = charted.follow(charts, ups_where(lambda up: up in ups), chart_of)
    edges = {up: shares[up - 1] for up in ups}
    if any(map(math.isnan, edges.values())):
        raise NoValueError("the chart has no exact edge: one of its splits could run out of cards")
    return edges
