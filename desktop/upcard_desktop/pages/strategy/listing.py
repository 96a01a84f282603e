"""A table with one line for each thing that can be chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent, QResizeEvent

from upcard_desktop.theme import Tone
from upcard_desktop.widgets.panel import Label
from upcard_desktop.widgets.row_table import Column, Row, RowTable


class Listing(RowTable):
    """A click or Enter picks a line, unless it is out of date."""

    picked = Signal(object)  # the row's key

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__(name, columns)
        self.message = Label(tone=Tone.MUTED, wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setParent(self.viewport())
        self.clicked.connect(self._pick)
        self.chosen.connect(self._pick)

    def show_rows(self, rows: Sequence[Row], if_empty: str = "") -> None:
        self.selectionModel().clear()
        super().show_rows(rows)
        self.message.setText(if_empty)
        self.message.set_tone(Tone.MUTED)
        self.message.setVisible(not rows)
        # With no line to select, nothing would show that it has the focus.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if rows else Qt.FocusPolicy.ClickFocus)

    def mark_stale(self) -> None:
        super().mark_stale()
        self.clearSelection()
        self.message.set_tone(Tone.STALE)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has already picked, and another line may have taken its place."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.message.setGeometry(self.viewport().rect())

    @Slot(QModelIndex)
    def _pick(self, index: QModelIndex) -> None:
        if not self.stale:
            self.picked.emit(self.rows[index.row()].key)
