"""The tables in rows of two lines, sorted by any column."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from upcard.counting.comparison import Standing
from upcard_desktop.pages.counting.tables.rows import COLUMNS, FALLING, WIN, in_order, row_of
from upcard_desktop.theme import Size, Tone, colors, font
from upcard_desktop.widgets.row_table import RowTable
from upcard_desktop.widgets.table_view import Index

_ROW_HEIGHT = 36
_PADDING = 4
_SIDEWAYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class TablesGrid(RowTable):
    selected = Signal()
    delete_pressed = Signal()

    def __init__(self) -> None:
        super().__init__("Tables compared", COLUMNS)
        self._column, self._reverse = WIN, False
        self.faces = font(), font(Size.SMALL)
        self.setItemDelegate(_TwoLines(self))
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setSectionsClickable(True)
        # A click on a title sorts, and selects nothing.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self.selected)
        self.doubleClicked.connect(self.chosen)
        self._mark_order()

    @property
    def standings(self) -> list[Standing]:
        return [row.key for row in self.rows]

    @property
    def current(self) -> Standing | None:
        picked: list[QModelIndex] = self.selectedIndexes()
        return self.standings[picked[0].row()] if picked else None

    def show_standings(self, standings: Sequence[Standing]) -> None:
        """The selection stays with its table, wherever that moves."""
        chosen = self.current
        ordered = in_order(standings, self._column, reverse=self._reverse)
        self.show_rows([*map(row_of, ordered)])
        self.clearSpans()
        for place, each in enumerate(ordered):
            if each.error:
                self.setSpan(place, 0, 1, len(COLUMNS))
        for place in range(1, len(COLUMNS)):
            widths = (
                QFontMetrics(face).horizontalAdvance(line)
                for row in self.rows
                for face, line in zip(self.faces, row.texts[place].split("\n"), strict=False)
            )
            widest = max(widths, default=0)
            self.setColumnWidth(place, max(widest + 2 * _PADDING + 2, COLUMNS[place].width))
        if chosen:
            self.select(chosen.table.preset.title if chosen.table.preset else None)

    def select(self, title: str | None) -> None:
        """None is the table in use, where it is not saved."""
        titles = [it.table.title if it.table.preset else None for it in self.standings]
        if title not in titles:
            self.clearSelection()
        elif not self.selectionModel().isRowSelected(titles.index(title)):
            self.selectRow(titles.index(title))

    @Slot(int)
    def sort_by(self, column: int) -> None:
        self._column, self._reverse = column, column == self._column and not self._reverse
        self._mark_order()
        self.show_standings(self.standings)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _SIDEWAYS.get(Qt.Key(event.key())):
            self.sort_by((self._column + step) % len(COLUMNS))
        elif event.key() == Qt.Key.Key_Space:
            self.sort_by(self._column)
        elif event.key() == Qt.Key.Key_Delete:
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def _mark_order(self) -> None:
        arrow = " ↓" if (self._column in FALLING) != self._reverse else " ↑"
        for place, column in enumerate(COLUMNS):
            self.name_column(place, column.title + (arrow if place == self._column else ""))


class _TwoLines(QStyledItemDelegate):
    def __init__(self, grid: TablesGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, area = self._grid, option.rect
        row, column = grid.rows[index.row()], grid.columns[index.column()]
        selected = grid.selectionModel().isRowSelected(index.row())
        painter.save()
        if selected:
            painter.fillRect(area, QColor(colors().raised))
        rule = colors().accent if selected and grid.hasFocus() else colors().raised
        painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), QColor(rule))
        first, _, second = row.texts[index.column()].partition("\n")
        tone = row.tones.get(index.column(), Tone.TEXT)
        tones = (Tone.TEXT, tone) if row.key.error else (tone, Tone.MUTED)
        line = area.adjusted(_PADDING, 3, -_PADDING, 0)
        for text, face, shade in zip((first, second), grid.faces, tones, strict=True):
            metrics = QFontMetrics(face)
            line.setHeight(metrics.height())
            painter.setFont(face)
            painter.setPen(shade.color)
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line, column.alignment, shown)
            line.translate(0, metrics.height())
        painter.restore()
