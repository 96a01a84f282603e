"""The two views of a chart, and the cells in which two charts differ."""

from dataclasses import dataclass

from upcard.blackjack.chart import Cell, ChartAnalysis, Grid
from upcard.checks import Choice


class View(Choice):
    TOTALS = "totals"  # the total-dependent chart
    HANDS = "hands"  # every two-card hand


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    section: str  # a key of `grids`
    row: str
    up: str
    first: Cell
    second: Cell


def grids(chart: ChartAnalysis, view: View) -> dict[str, Grid]:
    """The view's grids, each under the name of its attribute."""
    if view is View.HANDS:
        return {"hands": chart.hands}
    return {"hard": chart.hard, "soft": chart.soft, "pairs": chart.pairs}


def differences(first: ChartAnalysis, second: ChartAnalysis, view: View) -> list[Difference]:
    """The cells whose letters differ, in reading order. Both shoes must be able to deal a cell."""
    others = grids(second, view)
    return [
        Difference(section=section, row=row, up=up, first=cell, second=other)
        for section, grid in grids(first, view).items()
        for row, cells in grid.items()
        for up, cell in cells.items()
        if (other := others[section][row].get(up)) and other.code != cell.code
    ]
