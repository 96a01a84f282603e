"""A chart as it is printed: its blocks, their rows in order, and the key to its letters."""

from collections.abc import Iterable

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.chart import TWO_CARD_HANDS, Cell, ChartAnalysis, Grid, hand_name
from upcard.blackjack.strategy.rows import CHART_ORDER, Row, Section
from upcard.cards import total_of
from upcard.checks import Choice


class View(Choice):
    TOTALS = "totals"  # the total-dependent chart
    HANDS = "hands"  # every two-card hand


UP_CARDS = tuple(up.symbol for up in CHART_ORDER)
VIEW_TITLES = {View.TOTALS: "Strategy chart", View.HANDS: "Strategy for every two-card hand"}
CHART_EDGE = "Following the chart by total"
PERFECT_EDGE = "Perfect play of the cards held"


def blocks(chart: ChartAnalysis, view: View) -> dict[Section, Grid]:
    """Hard hands, soft hands and pairs, the lowest first."""
    if view is View.TOTALS:
        return {section: chart.section(section) for section in Section}
    grids: dict[Section, Grid] = {section: {} for section in Section}
    # The pairs are in a chart's order already, with the aces last.
    for cards in sorted(TWO_CARD_HANDS, key=lambda c: 0 if c[0] is c[1] else total_of(c).points):
        grids[Row.of(cards).section][hand_name(cards)] = chart.hands[hand_name(cards)]
    return grids


def key_cells(grids: Iterable[Grid]) -> list[Cell]:
    """One cell for each code that appears."""
    found = {cell.code: cell for grid in grids for row in grid.values() for cell in row.values()}
    return sorted(found.values(), key=lambda cell: (list(Action).index(cell.action), cell.code))


def has_gaps(grids: Iterable[Grid]) -> bool:
    """Whether the shoe cannot deal some cell."""
    return any(len(row) < len(UP_CARDS) for grid in grids for row in grid.values())


def block_title(section: Section, view: View) -> str:
    return "Pairs" if section is Section.PAIRS else f"{section.capitalize()} {view}"


def with_tens(name: str) -> str:
    """A row or a card as people write it: "10,6" for "T,6"."""
    return name.replace("T", "10")


def meaning(cell: Cell) -> str:
    """As in "double, else stand"."""
    return f"{cell.action}, else {cell.otherwise}" if cell.otherwise else cell.action.value
