"""The rows of each view of the chart, and the cards that a cell stands for."""

from typing import NamedTuple

from upcard.blackjack.strategy.chart import TWO_CARD_HANDS, Cell, ChartAnalysis, hand_name
from upcard.blackjack.strategy.layout import STAGE_TITLES, UNREACHED, with_tens
from upcard.blackjack.strategy.rows import CHART_ORDER, ROWS, Row, Section, Stage
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.examples import Cards, with_example
from upcard.blackjack.table.typical import Example, typical_example
from upcard.cards import Rank, total_of
from upcard.errors import InputError

UP_CARDS = tuple(map(Rank, CHART_ORDER))


def labels(cards: Cards) -> str:
    return ",".join(card.label for card in cards)


class Line(NamedTuple):
    """A row of the chart: a total or a pair, or one two-card hand that makes it."""

    row: Row
    cards: Cards = ()

    @property
    def heading(self) -> str:
        if self.cards:
            return labels(self.cards)
        return with_tens(self.row.name)

    @property
    def name(self) -> str:
        if self.cards or self.row.section is Section.PAIRS:
            return self.heading
        total = f"{self.row.section} {self.heading}"
        stage = self.row.stage
        return total if stage is Stage.MAIN else f"{STAGE_TITLES[stage].lower()}, {total}"

    def cells(self, chart: ChartAnalysis) -> dict[str, Cell]:
        if self.cards:
            return chart.hands[hand_name(self.cards)]
        if self.row.stage is Stage.MAIN:
            return chart.section(self.row.section)[self.row.name]
        return chart.tables.get(self.row.stage, {}).get(self.row.section, {}).get(self.row.name, {})


class Spot(NamedTuple):
    line: Line
    up: Rank

    @property
    def name(self) -> str:
        return f"{self.line.name} against {self.up.label}"

    def cell(self, chart: ChartAnalysis | None) -> Cell | None:
        return None if chart is None else self.line.cells(chart).get(self.up.symbol)

    def example(self, sitting: Sitting, chart: ChartAnalysis | None) -> Example:
        """The next round with a hand of this cell dealt."""
        row, cards = self.line
        if chart is None or (cell := self.cell(chart)) is None:
            raise InputError("the shoe cannot deal that hand" if self.is_main else UNREACHED)
        if cards:
            return Example(with_example(sitting, cards, self.up), cards, cell.action)
        return typical_example(sitting, chart, row, self.up, cell)

    @property
    def is_main(self) -> bool:
        return self.line.row.stage is Stage.MAIN


TOTAL_LINES = tuple(Line(row) for row in ROWS)
HAND_LINES = tuple(
    sorted(
        (Line(Row.of(cards), cards) for cards in TWO_CARD_HANDS if total_of(cards).points < 21),
        key=lambda line: (ROWS.index(line.row), -max(line.cards)),
    )
)


def changed_from(cell: Cell | None, full: Cell | None) -> Cell | None:
    """The full shoe's cell, if its play is another."""
    if cell and full and cell.code != full.code:
        return full
    return None
