"""A table of words and figures, one line for each thing that can be chosen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from upcard_desktop.pages.strategy.table_view import ROOT, Index, Role, TableView
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.panel import Label, tooltip

_NARROW = 580


class Column(NamedTuple):
    title: str
    meaning: str = ""
    # A column of words is set left. One with no width shares what the others leave.
    words: bool = False
    width: int = 0
    # Left out of a narrow list, to leave room for the words.
    optional: bool = False


class Entry(NamedTuple):
    subject: object
    texts: Sequence[str]
    tones: Mapping[int, Tone] = {}
    note: str = ""


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = columns
        self.entries: Sequence[Entry] = ()
        self.stale = True

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        column = self.columns[section]
        if role == Role.ToolTipRole:
            return tooltip(column.meaning)
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        return column.title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        entry, place = self.entries[index.row()], index.column()
        if role == Role.DisplayRole:
            return entry.texts[place]
        if role == Role.ForegroundRole:
            return (Tone.STALE if self.stale else entry.tones.get(place, Tone.TEXT)).color
        if role == Role.TextAlignmentRole:
            return _alignment(self.columns[place])
        if role == Role.AccessibleDescriptionRole:
            return "out of date" if self.stale else entry.note
        return tooltip(entry.note) if role == Role.ToolTipRole else None


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column.words else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter


class Listing(TableView):
    """A click or Enter picks a line, unless it is out of date."""

    picked = Signal(object)  # the entry's subject

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__(name)
        self._model = _Model(columns)
        self.setModel(self._model)
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(26)
        for place, column in enumerate(columns):
            if column.width:
                self.setColumnWidth(place, column.width)
            else:
                self.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.message = Label(tone=Tone.MUTED, wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setParent(self.viewport())
        self.clicked.connect(self._pick)
        self.chosen.connect(self._pick)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._model.entries

    @property
    def stale(self) -> bool:
        return self._model.stale

    def show_entries(self, entries: Sequence[Entry], if_empty: str = "") -> None:
        self._model.beginResetModel()
        self._model.entries, self._model.stale = entries, False
        self._model.endResetModel()
        self.message.setText(if_empty)
        self.message.set_tone(Tone.MUTED)
        self.message.setVisible(not entries)

    def mark_stale(self) -> None:
        self._model.stale = True
        self.clearSelection()
        self.message.set_tone(Tone.STALE)
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has already picked, and another line may have taken its place."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.message.setGeometry(self.viewport().rect())
        for place, column in enumerate(self._model.columns):
            self.setColumnHidden(place, column.optional and self.width() < _NARROW)

    @Slot(QModelIndex)
    def _pick(self, index: QModelIndex) -> None:
        if not self.stale:
            self.picked.emit(self.entries[index.row()].subject)
