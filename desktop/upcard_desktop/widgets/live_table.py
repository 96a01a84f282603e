"""A table whose figures change in place, so that the selection and any typing survive."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QResizeEvent, QStandardItem
from PySide6.QtGui import QStandardItemModel as Model
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from upcard_desktop.theme import Size, Tone, colors, font
from upcard_desktop.widgets.panel import tooltip

_Index = QModelIndex | QPersistentModelIndex
_ROW_HEIGHT = 25
_BAR_HEIGHT = 8
_PADDING = 4
_LEAST_FOR_WORDS = 180
_STYLE = """
QHeaderView, QHeaderView::section { background: transparent; border: none; }
QHeaderView::section { color: palette(placeholder-text); padding: 2px 4px; }
QLineEdit, QLineEdit:focus { padding: 0 4px; }
QScrollBar { background: transparent; width: 8px; }
QScrollBar::handle { background: #8792a4; border-radius: 4px; min-height: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


class Column(NamedTuple):
    title: str
    meaning: str = ""
    # With none, it takes what the others leave.
    width: int = 0
    words: bool = False
    editable: bool = False
    # It shows each row's `bar`, and no text.
    bars: bool = False
    # Left out if the others need its room.
    optional: bool = False

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        flags = Qt.AlignmentFlag
        return (flags.AlignLeft if self.words else flags.AlignRight) | flags.AlignVCenter


class Row(NamedTuple):
    # What the row is about, whatever its place.
    key: int
    texts: Sequence[str]
    tones: Mapping[int, Tone] = {}
    # From 0 to 1.
    bar: float = 0


class LiveTable(QTableView):
    # A row's key, on Enter or a double click where nothing is editable.
    picked = Signal(int)
    # A row's key, and what was typed in it.
    edited = Signal(int, str)

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = columns
        self.rows: Sequence[Row] = ()
        self.stale = True
        self._widths = [column.width for column in columns]
        self._held: Sequence[Row] | None = None
        self._editable = next((at for at, each in enumerate(columns) if each.editable), None)
        self._model = Model(0, len(columns), self)
        self.setModel(self._model)
        self.setItemDelegate(_Cells(self))
        self.setAccessibleName(name)
        self.setStyleSheet(_STYLE)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self._add_header()
        self.clicked.connect(self._on_click)
        self.doubleClicked.connect(self._choose)

    def name_column(self, place: int, title: str) -> None:
        self._model.horizontalHeaderItem(place).setText(title)

    def show_rows(self, rows: Sequence[Row]) -> None:
        if self.state() == QTableView.State.EditingState:
            self._held = rows
            return
        place = self.currentIndex().row()
        current = self.rows[place].key if self.selectedIndexes() else None
        self.rows, self.stale, self._held = rows, False, None
        self._model.setRowCount(len(rows))
        for number, row in enumerate(rows):
            for column, text in enumerate(row.texts):
                self._model.setData(self._model.index(number, column), text)
            if row.key == current and number != place:
                self.selectRow(number)
        self.setAccessibleDescription("")
        self.viewport().update()

    def mark_stale(self) -> None:
        self.stale, self._held = True, None
        self.setAccessibleDescription("out of date")
        self.viewport().update()

    def fit_column(self, place: int) -> None:
        """Widen it for its longest text, or narrow it again to its usual width."""
        widths = (self.fontMetrics().horizontalAdvance(row.texts[place]) for row in self.rows)
        widest = max(widths, default=0) + 4 * _PADDING
        self._widths[place] = max(widest, self.columns[place].width)
        self.setColumnWidth(place, self._widths[place])
        self._drop_what_cannot_fit()

    def scroll_to(self, key: int) -> None:
        place = next((at for at, row in enumerate(self.rows) if row.key >= key), 0)
        self.doItemsLayout()
        self.scrollTo(self._model.index(place, 0), QTableView.ScrollHint.PositionAtCenter)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)
        if self._held is not None:
            self.show_rows(self._held)

    def commitData(self, editor: QWidget) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified() and not self.stale:
            editor.setModified(False)
            self.edited.emit(editor.property("key"), editor.text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._drop_what_cannot_fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.MouseFocusReason and not self.selectedIndexes():
            self.selectRow(self.rowAt(0))
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QTableView.State.EditingState:
            # The editor has had this key. Moving on enters what was typed.
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self._choose(self.currentIndex())
        elif event.text().isdecimal() and self._editable is not None:
            self._choose(self.currentIndex())
            if isinstance(editor := self.indexWidget(self.currentIndex()), QLineEdit):
                editor.insert(event.text())
        else:
            super().keyPressEvent(event)

    def _drop_what_cannot_fit(self) -> None:
        needed = sum(
            self._widths[place] or _LEAST_FOR_WORDS * column.words
            for place, column in enumerate(self.columns)
        )
        for place, column in enumerate(self.columns):
            self.setColumnHidden(place, column.optional and needed > self.viewport().width())

    def _add_header(self) -> None:
        header = self.horizontalHeader()
        header.setFont(font(Size.NOTE))
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(0)
        for place, column in enumerate(self.columns):
            title = QStandardItem(column.title)
            title.setToolTip(tooltip(column.meaning))
            title.setTextAlignment(column.alignment)
            self._model.setHorizontalHeaderItem(place, title)
            modes = QHeaderView.ResizeMode
            header.setSectionResizeMode(place, modes.Fixed if column.width else modes.Stretch)
            header.resizeSection(place, column.width)

    @Slot(QModelIndex)
    def _on_click(self, index: QModelIndex) -> None:
        if index.column() == self._editable:
            self._choose(index)

    @Slot(QModelIndex)
    def _choose(self, index: QModelIndex) -> None:
        if self.stale or not index.isValid() or self.state() == QTableView.State.EditingState:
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

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        column, row = self._table.columns[index.column()], self._table.rows[index.row()]
        editor = QLineEdit(parent)
        editor.setAlignment(column.alignment)
        editor.setAccessibleName(f"{column.title} at {row.texts[0]}")
        editor.setProperty("key", row.key)
        return editor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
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
