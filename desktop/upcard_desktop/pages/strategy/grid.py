"""One section of the chart: its rows against each up card."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, QSize, Qt, Signal, Slot
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy

from upcard.blackjack.rules.hands import Action
from upcard_desktop.pages.strategy.cell_art import Tiles
from upcard_desktop.pages.strategy.spots import UP_CARDS, Line, Spot
from upcard_desktop.theme import colors
from upcard_desktop.widgets.panel import tooltip
from upcard_desktop.widgets.table_view import ROOT, Index, Role, TableView

TITLES_HEIGHT = 18
_NAMES_WIDTH = 38


class Face(NamedTuple):
    """What a cell shows."""

    code: str = ""
    # It gives the colour.
    action: Action | None = None
    words: str = ""
    marked: bool = False
    free: bool = False
    struck: bool = False


Faces = Callable[[Line], list[Face]]


class GridModel(QAbstractTableModel):
    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self.lines = lines
        self.stale = True
        self.faces = [[Face()] * len(UP_CARDS) for _ in lines]

    def show_lines(self, lines: Sequence[Line], faces_of: Faces) -> None:
        faces, reshaped = [faces_of(line) for line in lines], list(lines) != list(self.lines)
        if reshaped:
            self.beginResetModel()
        self.lines, self.faces = lines, faces
        if reshaped:
            self.endResetModel()
        self._redraw(stale=False)

    def mark_stale(self) -> None:
        self._redraw(stale=True)

    def spot(self, index: Index) -> Spot:
        return Spot(self.lines[index.row()], UP_CARDS[index.column()])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(UP_CARDS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        if role != Role.DisplayRole:
            return None
        across = orientation == Qt.Orientation.Horizontal
        return UP_CARDS[section].label if across else self.lines[section].heading

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        face = self.faces[index.row()][index.column()]
        if role == Role.DisplayRole:
            return face.code
        if role not in (Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        said = f"{self.spot(index).name}: {'out of date' if self.stale else face.words}"
        return tooltip(said) if role == Role.ToolTipRole else said

    def _redraw(self, *, stale: bool) -> None:
        self.stale = stale
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.lines) - 1, len(UP_CARDS) - 1))


class ChartGrid(TableView):
    """A click selects a cell, and a click on the selected cell chooses it."""

    selected = Signal(object)  # a Spot

    def __init__(self, name: str, lines: Sequence[Line]) -> None:
        super().__init__(name)
        self.cells = GridModel(lines)
        self.setModel(self.cells)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.horizontalHeader().setFixedHeight(TITLES_HEIGHT)
        self.verticalHeader().setFixedWidth(_NAMES_WIDTH)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pressed_again = QModelIndex()
        self.selectionModel().selectionChanged.connect(self._announce)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.horizontalHeader().setDefaultSectionSize(self.viewport().width() // len(UP_CARDS))
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # In one loop: a delegate's call into Python for each cell costs several times as much.
        width, height = self.columnWidth(0), self.rowHeight(0)
        stale = self.cells.stale
        with QPainter(self.viewport()) as painter:
            tiles = Tiles(painter, width, height)
            for row, faces in enumerate(self.cells.faces):
                top = self.rowViewportPosition(row)
                for column, (code, action, _, marked, free, struck) in enumerate(faces):
                    shade = None if stale else action
                    tile = tiles.of(code, shade, marked=marked, free=free, struck=struck)
                    painter.drawPixmap(column * width, top, tile)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors().accent if self.hasFocus() else colors().text), 3))
            for index in self.selectedIndexes():
                outline = QRectF(self.visualRect(index)).adjusted(1.5, 1.5, -1.5, -1.5)
                painter.drawRoundedRect(outline, 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        again = event.button() == Qt.MouseButton.LeftButton and index in self.selectedIndexes()
        self._pressed_again = index if again else QModelIndex()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index, self._pressed_again = self._pressed_again, QModelIndex()
        if index.isValid() and index == self.indexAt(event.position().toPoint()):
            self.chosen.emit(index)

    @Slot()
    def _announce(self) -> None:
        for index in self.selectedIndexes():
            self.selected.emit(self.cells.spot(index))
