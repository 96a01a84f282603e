"""The cells in which two total-dependent charts differ."""

from dataclasses import dataclass

from upcard.blackjack.strategy.chart import Cell, ChartAnalysis
from upcard.blackjack.strategy.layout import View, tables
from upcard.blackjack.strategy.rows import Section, Stage


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    stage: Stage
    section: Section
    row: str
    up: str
    first: Cell
    second: Cell


def differences(first: ChartAnalysis, second: ChartAnalysis) -> list[Difference]:
    """The cells whose letters differ, in reading order. Both charts must have a cell."""
    others = tables(second, View.TOTALS)
    return [
        Difference(stage=stage, section=section, row=row, up=up, first=cell, second=other)
        for stage, grids in tables(first, View.TOTALS).items()
        for section, grid in grids.items()
        for row, cells in grid.items()
        for up, cell in cells.items()
        if (other := others.get(stage, {}).get(section, {}).get(row, {}).get(up))
        and other.code != cell.code
    ]
