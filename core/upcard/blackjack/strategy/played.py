"""The exact edge of following the user's chart, and what each of its cells costs.

No cell bears on another up card's hands. So each column is valued, and kept, by itself, and one
pass of the kernel mends a cell in every column at once.
"""

import threading
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from cachetools import LRUCache

from upcard.blackjack.actions import TIE
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.strategy.instructions import Instruction
from upcard.blackjack.strategy.named import BEST_CHART
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.plays import Play, Strategy
from upcard.blackjack.strategy.rows import Row, chart_shape
from upcard.blackjack.strategy.solver import best_strategy, edges_by_up, follower
from upcard.cards import Value
from upcard.control import Control
from upcard.shoe import Shoe

Column = tuple[Play, ...]

_edges: LRUCache[tuple[Shoe, Rules, Value, Column], float] = LRUCache(4096)
_edges_lock = threading.Lock()


class Slip(NamedTuple):
    """A cell that is not the best chart's."""

    row: Row
    up: Value
    played: Instruction
    best: Instruction
    # What mending it alone would add to the edge. Other slips can make that nothing, or less.
    cost: float


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayedChart:
    chart: OwnChart
    ev: float
    best: OwnChart
    best_ev: float
    # Dearest first.
    slips: tuple[Slip, ...]

    @property
    def mistakes(self) -> list[Slip]:
        return [slip for slip in self.slips if slip.cost > TIE]


def value_played(shoe: Shoe, rules: Rules, chart: OwnChart, control: Control) -> PlayedChart:
    check_game(shoe, rules)
    _, best, best_ev = _best(shoe, rules)
    rows = chart_shape(rules).longer_plays

    def column(of: OwnChart, up: Value) -> Column:
        return tuple(of.play(rules, row, up) for row in rows)

    columns: dict[Value, list[Column]] = {}
    differing: dict[Value, list[Row]] = {}
    for up in Value:
        mended = {row: chart.with_cell(row, up, best.at(row, up)) for row in rows}
        differing[up] = [
            row
            for row in rows
            if chart.at(row, up).plain != best.at(row, up).plain
            and chart.play(rules, row, up) != mended[row].play(rules, row, up)
        ]
        columns[up] = [
            column(each, up) for each in (chart, *map(mended.__getitem__, differing[up]))
        ]
    edges = _column_edges(shoe, rules, columns, control)
    slips = (
        Slip(row, up, chart.at(row, up), best.at(row, up), edge - edges[up][0])
        for up in Value
        for row, edge in zip(differing[up], edges[up][1:], strict=True)
    )
    return PlayedChart(
        chart=chart,
        ev=sum(each[0] for each in edges.values()),
        best=best,
        best_ev=best_ev,
        slips=tuple(sorted(slips, key=lambda slip: -slip.cost)),
    )


def played_strategy(shoe: Shoe, rules: Rules, own: OwnChart | None = None) -> Strategy:
    """The user's chart, or else the best."""
    return own.strategy(rules) if own else _best(shoe, rules)[0]


@lru_cache(maxsize=16)
def _best(shoe: Shoe, rules: Rules) -> tuple[Strategy, OwnChart, float]:
    strategy, edge = best_strategy(shoe, rules)
    return strategy, OwnChart.of(BEST_CHART, strategy), edge


def _column_edges(
    shoe: Shoe, rules: Rules, columns: dict[Value, list[Column]], control: Control
) -> dict[Value, list[float]]:
    """Each column's share of the edge."""
    wanted = [(up, column) for up in columns for column in columns[up]]
    with _edges_lock:
        known = {key: _edges[shoe, rules, *key] for key in wanted if (shoe, rules, *key) in _edges}
    missing = [[(up, each) for each in columns[up] if (up, each) not in known] for up in columns]
    if any(missing):
        charted, shape = follower(shoe, rules), chart_shape(rules)
        for batch in zip_longest(*missing):
            control.check()
            chosen = dict(filter(None, batch))
            edges = edges_by_up(charted, shape, chosen)
            known |= {(up, column): edges[up] for up, column in chosen.items()}
        with _edges_lock:
            _edges.update({(shoe, rules, *key): edge for key, edge in known.items()})
    return {up: [known[up, column] for column in columns[up]] for up in columns}
