"""The cells in which two total-dependent charts differ."""

from dataclasses import dataclass

from upcard.blackjack.strategy.chart import Cell, ChartAnalysis
from upcard.blackjack.strategy.rows import Section


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    section: Section
    row: str
    up: str
    first: Cell
    second: Cell


def differences(first: ChartAnalysis, second: ChartAnalysis) -> list[Difference]:
    """The cells whose letters differ, in reading order. Both shoes must be able to deal a cell."""
    return [
        Difference(section=section, row=row, up=up, first=cell, second=other)
        for section in Section
        for row, cells in first.section(section).items()
        for up, cell in cells.items()
        if (other := second.section(section)[row].get(up)) and other.code != cell.code
    ]
