"""A table whose figures change in place, so that the selection and any typing survive."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from upcard_desktop.theme import Tone, colors
from upcard_desktop.widgets.row_table import Column, Row, RowTable
from upcard_desktop.widgets.table_view import Index

_BAR_HEIGHT = 8
_PADDING = 4


class LiveTable(RowTable):
    """Each row's key is a whole number, and they rise down the table."""

    # A row's key, on Enter or a double click where nothing is editable.
    picked = Signal(int)
    # A row's key, and what was typed in it.
    edited = Signal(int, str)

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__(name, columns)
        self._held: Sequence[Row] | None = None
        self._editable = next((at for at, each in enumerate(columns) if each.editable), None)
        self.setItemDelegate(_Cells(self))
        self.clicked.connect(self._on_click)
        self.doubleClicked.connect(self._choose)
        self.chosen.connect(self._choose)

    @property
    def _editing(self) -> bool:
        return self.state() == RowTable.State.EditingState

    def show_rows(self, rows: Sequence[Row]) -> None:
        if self._editing:
            self._held = rows
            return
        self._held = None
        selected = self.rows[self.currentIndex().row()].key if self.selectedIndexes() else None
        super().show_rows(rows)
        for place, row in enumerate(rows):
            if row.key == selected and place != self.currentIndex().row():
                self.selectRow(place)

    def mark_stale(self) -> None:
        self._held = None
        super().mark_stale()

    def scroll_to(self, key: int) -> None:
        place = next((at for at, row in enumerate(self.rows) if row.key >= key), 0)
        self.doItemsLayout()
        self.scrollTo(self._model.index(place, 0), RowTable.ScrollHint.PositionAtCenter)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)
        if self._held is not None:
            self.show_rows(self._held)

    def commitData(self, editor: QWidget) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified() and not self.stale:
            editor.setModified(False)
            self.edited.emit(editor.property("key"), editor.text())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.selectedIndexes():
            self.selectRow(self.rowAt(0))
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._editing:
            # The editor has had this key. Moving on enters what was typed.
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                super().keyPressEvent(event)
        elif self._editable is not None and (
            event.text().isdecimal() or event.key() == Qt.Key.Key_F2
        ):
            self._choose(self.currentIndex())
            editor = self.indexWidget(self.currentIndex())
            if isinstance(editor, QLineEdit) and event.text().isdecimal():
                editor.insert(event.text())
        else:
            super().keyPressEvent(event)

    @Slot(QModelIndex)
    def _on_click(self, index: QModelIndex) -> None:
        if index.column() == self._editable:
            self._choose(index)

    @Slot(QModelIndex)
    def _choose(self, index: QModelIndex) -> None:
        if self.stale or not index.isValid() or self._editing:
            return
        if self._editable is None:
            self.picked.emit(self.rows[index.row()].key)
        else:
            self.setCurrentIndex(index.siblingAtColumn(self._editable))
            self.edit(self.currentIndex())


class _Cells(QStyledItemDelegate):
    def __init__(self, table: LiveTable) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column, row = self._table.columns[index.column()], self._table.rows[index.row()]
        editor = QLineEdit(parent)
        editor.setAlignment(column.alignment)
        editor.setAccessibleName(f"{column.title} at {row.texts[0]}")
        editor.setProperty("key", row.key)
        return editor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, area = self._table, QRectF(option.rect)
        column, row = table.columns[index.column()], table.rows[index.row()]
        selected = table.selectionModel().isRowSelected(index.row())
        painter.save()
        if selected:
            painter.fillRect(area, QColor(colors().raised))
        line = colors().accent if selected and table.hasFocus() else colors().raised
        painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), QColor(line))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        inner = area.adjusted(_PADDING, 0, -_PADDING, -1)
        if column.editable:
            painter.setPen(QColor(colors().border))
            painter.setBrush(QColor(colors().raised))
            painter.drawRoundedRect(area.adjusted(4.5, 2.5, -0.5, -3.5), 5, 5)
            inner.adjust(3, 0, -2, 0)
        if column.bars and inner.width() > 4 * _BAR_HEIGHT:
            top = inner.center().y() - _BAR_HEIGHT / 2
            bar = QRectF(inner.left(), top, inner.width() * row.bar, _BAR_HEIGHT)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors().stale if table.stale else colors().chart))
            painter.drawRoundedRect(bar, 2, 2)
        tone = Tone.STALE if table.stale else row.tones.get(index.column(), Tone.TEXT)
        painter.setPen(tone.color)
        text = painter.fontMetrics().elidedText(
            row.texts[index.column()], Qt.TextElideMode.ElideRight, int(inner.width())
        )
        painter.drawText(inner, column.alignment, text)
        painter.restore()
