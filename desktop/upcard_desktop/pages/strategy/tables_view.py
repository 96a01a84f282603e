"""A whole chart: hard hands on the left, soft hands and pairs on the right, and a legend."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QTabBar, QVBoxLayout, QWidget

from upcard.blackjack.strategy import layout as printed
from upcard.blackjack.strategy.layout import View, block_title
from upcard.blackjack.strategy.rows import Section, Stage
from upcard_desktop.pages.strategy.grid import TITLES_HEIGHT, ChartGrid, Faces
from upcard_desktop.pages.strategy.legend import Legend
from upcard_desktop.pages.strategy.spots import UP_CARDS, Line, Spot
from upcard_desktop.theme import GAP, Size, Tone, font
from upcard_desktop.widgets.panel import ElidedLabel, Heading, tooltip

_HEADING_HEIGHT = 22


class TablesView(QWidget):
    """Shows one of the chart's tables. Tabs choose between them, where it has several."""

    selected = Signal(object)  # a Spot, or None
    chosen = Signal(object)  # a Spot

    def __init__(self, lines: Sequence[Line], view: View, meaning: str) -> None:
        super().__init__()
        self.spot: Spot | None = None
        # Takes the caption's place from the next drawing.
        self.warning = ""
        self.grids: dict[Section, ChartGrid] = {}
        self._lines, self._view, self._meaning = lines, view, meaning
        self._stages = [Stage.MAIN]
        self._headings: dict[Section, Heading] = {}
        self.stage_tabs = QTabBar()
        self.stage_tabs.setAccessibleName("Table of the chart")
        self.stage_tabs.setFont(font(Size.NOTE))
        self.stage_tabs.setDrawBase(False)
        self.stage_tabs.setUsesScrollButtons(False)
        self.stage_tabs.setStyleSheet("QTabBar::tab { padding: 1px 6px; margin: 0; }")
        self.stage_tabs.setFixedHeight(_HEADING_HEIGHT)
        self.stage_tabs.currentChanged.connect(self._draw)
        self.legend = Legend()
        columns = (QVBoxLayout(), QVBoxLayout())
        for section in Section:
            name = block_title(section, view)
            grid = ChartGrid(name, [line for line in lines if line.row.section is section])
            grid.selected.connect(self._select)
            grid.chosen.connect(self._choose)
            self.grids[section] = grid
            heading = self._headings[section] = Heading(name)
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
        top = QHBoxLayout()
        top.addWidget(self.caption, 1)
        top.addWidget(self.stage_tabs)
        layout.addLayout(top, 0, 0, 1, 2)
        self.stage_tabs.hide()
        for place, column in enumerate(columns):
            layout.addLayout(column, 1, place)
            layout.setColumnStretch(place, 1)
        layout.addWidget(self.legend, 2, 0, 1, 2)

    @property
    def stage(self) -> Stage:
        return self._stages[max(0, self.stage_tabs.currentIndex())]

    def point_at(self, spot: Spot) -> None:
        """Select this cell, in whichever table it is."""
        row = spot.line.row
        if row.stage in self._stages:
            self.stage_tabs.setCurrentIndex(self._stages.index(row.stage))
        grid = self.grids[row.section]
        if spot.line in grid.cells.lines:
            place = grid.cells.lines.index(spot.line), UP_CARDS.index(spot.up)
            grid.setCurrentIndex(grid.cells.index(*place))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rows()

    def _offer(self, stages: list[Stage]) -> None:
        if stages == self._stages:
            return
        chosen, tabs = self.stage, self.stage_tabs
        self._stages = stages
        with QSignalBlocker(tabs):
            while tabs.count():
                tabs.removeTab(0)
            for stage in stages:
                place = tabs.addTab(printed.STAGE_TITLES[stage])
                tabs.setTabToolTip(place, tooltip(self._caption(stage)))
            tabs.setCurrentIndex(stages.index(chosen) if chosen in stages else 0)
        tabs.setVisible(len(stages) > 1)

    def _caption(self, stage: Stage) -> str:
        if stage is Stage.MAIN:
            return self._meaning if len(self._stages) == 1 else "One play for each total."
        return f"{printed.STAGE_MEANINGS[stage].capitalize()}."

    @Slot()
    def _draw(self) -> None:
        """Explain the table in front in the legend, and `_show` it."""
        raise NotImplementedError

    def _show(self, lines: Sequence[Line], faces_of: Faces) -> None:
        for section, grid in self.grids.items():
            grid.cells.show_lines([line for line in lines if line.row.section is section], faces_of)
            for part in (grid, self._headings[section]):
                part.setVisible(bool(grid.cells.lines))
        self.caption.setText(self.warning or self._caption(self.stage))
        self.caption.set_tone(Tone.WARNING if self.warning else Tone.MUTED)
        self._fit_rows()
        if self.spot and not self.grids[self.spot.line.row.section].selectedIndexes():
            self.spot = None
            self.selected.emit(None)

    def _fit_rows(self) -> None:
        """Rows are as tall as lets the main table's right-hand column fit."""
        stacked = [self.grids[Section.SOFT], self.grids[Section.PAIRS]]
        room = self.height() - self.legend.height() - 3 * _HEADING_HEIGHT - 2 * TITLES_HEIGHT
        height = room // sum(line.row.section is not Section.HARD for line in self._lines)
        for grid in self.grids.values():
            if height != grid.verticalHeader().defaultSectionSize():
                grid.verticalHeader().setDefaultSectionSize(height)
                # Or a scroll bar from the old height would stay.
                grid.updateGeometries()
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
