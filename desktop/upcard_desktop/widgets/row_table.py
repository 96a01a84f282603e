"""A table of words and figures under titled columns, which greys when it is out of date."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView

from upcard_desktop.theme import Tone
from upcard_desktop.widgets.panel import tooltip
from upcard_desktop.widgets.table_view import ROOT, Index, Role, TableView

_ROW_HEIGHT = 25
_LEAST_FOR_WORDS = 160
_MARGINS = 16


class Column(NamedTuple):
    title: str
    meaning: str = ""
    # With none, it shares what the others leave.
    width: int = 0
    # Words are set left, and figures right.
    words: bool = False
    # Left out if the others need its room.
    optional: bool = False
    editable: bool = False
    # It shows each row's `bar`, and no text.
    bars: bool = False

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        flags = Qt.AlignmentFlag
        return (flags.AlignLeft if self.words else flags.AlignRight) | flags.AlignVCenter


class Row(NamedTuple):
    # What the row is about, whatever its place.
    key: Any
    texts: Sequence[str]
    tones: Mapping[int, Tone] = {}
    note: str = ""
    # From 0 to 1.
    bar: float = 0


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = list(columns)
        self.rows: Sequence[Row] = ()
        self.stale = True

    def show_rows(self, rows: Sequence[Row]) -> None:
        """In place, since a reset would lose the selection and the scroll."""
        before, after = len(self.rows), len(rows)
        if after > before:
            self.beginInsertRows(ROOT, before, after - 1)
        elif after < before:
            self.beginRemoveRows(ROOT, after, before - 1)
        self.rows = rows
        if after > before:
            self.endInsertRows()
        elif after < before:
            self.endRemoveRows()
        self.set_stale(False)

    def set_stale(self, stale: bool) -> None:
        self.stale = stale
        if self.rows:
            last = self.index(len(self.rows) - 1, len(self.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return (
            flags | Qt.ItemFlag.ItemIsEditable if self.columns[index.column()].editable else flags
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        column = self.columns[section]
        if role == Role.ToolTipRole:
            return tooltip(column.meaning)
        if role == Role.TextAlignmentRole:
            return column.alignment
        return column.title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        row, place = self.rows[index.row()], index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            return row.texts[place]
        if role == Role.ForegroundRole:
            return (Tone.STALE if self.stale else row.tones.get(place, Tone.TEXT)).color
        if role == Role.TextAlignmentRole:
            return self.columns[place].alignment
        if role == Role.AccessibleDescriptionRole:
            return "out of date" if self.stale else row.note
        return tooltip(row.note) if role == Role.ToolTipRole else None


class RowTable(TableView):
    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__(name)
        self._model = _Model(columns)
        self._widths = [column.width for column in columns]
        self.setModel(self._model)
        self.setEditTriggers(TableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        for place, column in enumerate(columns):
            if column.width:
                self.setColumnWidth(place, column.width)
            else:
                self.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)

    @property
    def columns(self) -> Sequence[Column]:
        return self._model.columns

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    @property
    def stale(self) -> bool:
        return self._model.stale

    def show_rows(self, rows: Sequence[Row]) -> None:
        self._model.show_rows(rows)

    def mark_stale(self) -> None:
        if not self.stale:
            self._model.set_stale(True)

    def name_column(self, place: int, title: str) -> None:
        self._model.columns[place] = self.columns[place]._replace(title=title)
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, place, place)

    def fit_column(self, place: int) -> None:
        """Widen it for its longest text, or narrow it again to its usual width."""
        widths = (self.fontMetrics().horizontalAdvance(row.texts[place]) for row in self.rows)
        self._widths[place] = max(max(widths, default=0) + _MARGINS, self.columns[place].width)
        self.setColumnWidth(place, self._widths[place])
        self._drop_what_cannot_fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._drop_what_cannot_fit()

    def _drop_what_cannot_fit(self) -> None:
        needed = sum(
            width or _LEAST_FOR_WORDS * column.words
            for width, column in zip(self._widths, self.columns, strict=True)
        )
        for place, column in enumerate(self.columns):
            self.setColumnHidden(place, column.optional and needed > self.viewport().width())
