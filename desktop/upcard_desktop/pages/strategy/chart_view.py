"""A whole chart: hard hands on the left, soft hands and pairs on the right, and a legend."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Signal, Slot
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.chart import ChartAnalysis
from upcard.blackjack.strategy.layout import View, block_title
from upcard.blackjack.strategy.rows import Section
from upcard_desktop.pages.strategy.cell_art import Tiles
from upcard_desktop.pages.strategy.grid import TITLES_HEIGHT, ChartGrid
from upcard_desktop.pages.strategy.spots import Line, Spot
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.panel import ElidedLabel, Heading, Label

_HEADING_HEIGHT = 22
_LEGEND_HEIGHT = 46
_LEGEND = (
    (
        ("S", Action.STAND, "Stand"),
        ("H", Action.HIT, "Hit"),
        ("P", Action.SPLIT, "Split"),
        ("Dh Ds", Action.DOUBLE, "Double, else hit or stand"),
    ),
    (
        ("Rh Rs Rp", Action.SURRENDER, "Surrender, else hit, stand or split"),
        ("", Action.HIT, "Differs from a full shoe"),
    ),
)


class _Swatch(QWidget):
    def __init__(self, code: str, action: Action, marked: bool) -> None:
        super().__init__()
        self._code, self._action, self._marked = code, action, marked
        self.setAccessibleName(code or "Marked corner")
        self.setFixedSize(24, 19)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            tiles = Tiles(painter, self.width(), self.height())
            painter.drawPixmap(0, 0, tiles.of(self._code, self._action, marked=self._marked))


def _legend() -> QWidget:
    legend = QWidget()
    legend.setAccessibleName("Legend")
    legend.setFixedHeight(_LEGEND_HEIGHT)
    lines = QVBoxLayout(legend)
    lines.setContentsMargins(4, 6, 0, 0)
    lines.setSpacing(2)
    for entries in _LEGEND:
        line = QHBoxLayout()
        line.setSpacing(4)
        for codes, action, meaning in entries:
            for code in codes.split(" "):
                line.addWidget(_Swatch(code, action, marked=not code))
            line.addWidget(Label(meaning, tone=Tone.MUTED, size=Size.SMALL))
            line.addSpacing(10)
        line.addStretch()
        lines.addLayout(line)
    return legend


class ChartView(QWidget):
    selected = Signal(object)  # a Spot
    chosen = Signal(object)  # a Spot

    def __init__(self, lines: Sequence[Line], view: View, meaning: str) -> None:
        super().__init__()
        self.spot: Spot | None = None
        self.grids: dict[Section, ChartGrid] = {}
        columns = (QVBoxLayout(), QVBoxLayout())
        for section in Section:
            name = block_title(section, view)
            grid = ChartGrid(name, [line for line in lines if line.row.section is section])
            grid.selected.connect(self._select)
            grid.chosen.connect(self._choose)
            self.grids[section] = grid
            heading = Heading(name)
            heading.setFixedHeight(_HEADING_HEIGHT)
            heading.setContentsMargins(4, 6, 0, 0)
            column = columns[section is not Section.HARD]
            column.addWidget(heading)
            column.addWidget(grid, 1)
        self._right = columns[1]
        self.caption = ElidedLabel(meaning, tone=Tone.MUTED, size=Size.NOTE)
        self.caption.setContentsMargins(4, 0, 0, 0)
        self.caption.setFixedHeight(_HEADING_HEIGHT)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setHorizontalSpacing(GAP)
        layout.setVerticalSpacing(0)
        layout.addWidget(self.caption, 0, 0, 1, 2)
        for place, column in enumerate(columns):
            layout.addLayout(column, 1, place)
            layout.setColumnStretch(place, 1)
        layout.addWidget(_legend(), 2, 0, 1, 2)

    def show_chart(self, chart: ChartAnalysis | None, full: ChartAnalysis | None) -> None:
        for grid in self.grids.values():
            grid.cells.show_chart(chart, full)

    def mark_stale(self) -> None:
        for grid in self.grids.values():
            grid.cells.mark_stale()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Rows are as tall as lets the right-hand column fit."""
        stacked = [self.grids[Section.SOFT], self.grids[Section.PAIRS]]
        room = self.height() - _LEGEND_HEIGHT - 3 * _HEADING_HEIGHT - 2 * TITLES_HEIGHT
        height = room // sum(grid.cells.rowCount() for grid in stacked)
        for grid in self.grids.values():
            grid.verticalHeader().setDefaultSectionSize(height)
        for grid in stacked:
            self._right.setStretchFactor(grid, TITLES_HEIGHT + height * grid.cells.rowCount())

    @Slot(object)
    def _select(self, spot: Spot) -> None:
        self.spot = spot
        for section, grid in self.grids.items():
            if section is not spot.line.row.section:
                grid.clearSelection()
        self.selected.emit(spot)

    @Slot(QModelIndex)
    def _choose(self, index: QModelIndex) -> None:
        for grid in self.grids.values():
            if index.model() is grid.cells:
                self.chosen.emit(grid.cells.spot(index))
