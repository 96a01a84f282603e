"""The table of indices: a tick, a number to change, and the way back to the one that was found."""

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem

from upcard.counting import wording
from upcard.counting.indices import IndexLine
from upcard_desktop.pages.counting.figures import count_text
from upcard_desktop.pages.counting.index_lines import play_text
from upcard_desktop.theme import Tone, colors
from upcard_desktop.widgets.live_table import LiveTable
from upcard_desktop.widgets.row_table import Column, Row
from upcard_desktop.widgets.table_view import Index

TICK, PLAY, SIDE, NUMBER, FOUND, WORTH = range(6)

_BOX = 16
_COLUMNS = (
    Column("Use", "Click a box, or press Space, to use an index or leave it out.", 32),
    Column("Play", "The play, your hand and the dealer’s up card.", words=True),
    Column("True count", "Make the play at these counts, and not at the others.", 90),
    Column("Index", "Click one to change it.", 48, editable=True),
    Column("Found", "Upcard’s index, where yours differs. Click it to go back to it.", 62),
    Column(
        "An hour",
        "An estimate of what it adds to the others that you use, with your bets and pace.",
        66,
    ),
)


class IndexTable(LiveTable):
    # Each gives a row's key.
    ticked = Signal(int)
    reverted = Signal(int)

    def __init__(self) -> None:
        super().__init__("Indices", _COLUMNS)
        self.setItemDelegateForColumn(TICK, _Ticks(self))
        self.clicked.connect(self._press)

    def select(self, key: int) -> None:
        self.selectRow([row.key for row in self.rows].index(key))
        self.scrollTo(self.currentIndex())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks on a box are two ticks.
        if self.indexAt(event.position().toPoint()).column() in (TICK, FOUND):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, key = self.currentIndex(), event.key()
        if self._editing or not self.selectedIndexes():
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                self._press(current.siblingAtColumn(TICK))
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._press(current.siblingAtColumn(FOUND))
        elif key in (Qt.Key.Key_Minus, Qt.Key.Key_Plus):
            self._choose(current)
            if isinstance(editor := self.indexWidget(self.currentIndex()), QLineEdit):
                editor.insert(event.text())
        else:
            super().keyPressEvent(event)

    @Slot(QModelIndex)
    def _choose(self, index: QModelIndex) -> None:
        super()._choose(index)
        if editor := self.indexWidget(self.currentIndex()):
            editor.setAccessibleName(f"Index for {self.rows[index.row()].texts[PLAY]}")

    @Slot(QModelIndex)
    def _press(self, index: QModelIndex) -> None:
        if self.stale:
            return
        row = self.rows[index.row()]
        if index.column() == TICK:
            self.ticked.emit(row.key)
        elif index.column() == FOUND and row.texts[FOUND]:
            self.reverted.emit(row.key)


class _Ticks(QStyledItemDelegate):
    def __init__(self, table: IndexTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table = self._table
        table.itemDelegate().paint(painter, option, index)
        tick = table.rows[index.row()].texts[TICK]
        box = QRectF(0, 0, _BOX, _BOX)
        box.moveCenter(QRectF(option.rect).center())
        box.moveRight(option.rect.right() - 1.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen((Tone.STALE if table.stale else Tone.MUTED).color)
        painter.setBrush(QColor(colors().panel))
        painter.drawRoundedRect(box, 3, 3)
        painter.setPen((Tone.STALE if table.stale else Tone.GOOD).color)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, tick)
        painter.restore()


def index_row(key: int, line: IndexLine, allowed: bool, worth: str, worth_tone: Tone) -> Row:
    play, found = line.play, line.found
    name, back = play_text(line), ""
    notes = [f"{name} {_when(line)}; otherwise {wording.index_otherwise(play)}."]
    if not allowed:
        name, worth, worth_tone = f"{name} · not allowed", "–", Tone.MUTED
        notes.append("These rules forbid the play, so the index changes nothing.")
    elif play.comes_first:
        name += f" · {' or '.join(play.comes_first)} first"
        notes.append(f"Where it is allowed and called for, {wording.index_after(play)}.")
    if found and found != line.index:
        sign = "" if found.at_or_above == play.at_or_above else "≥" if found.at_or_above else "<"
        back = f"↺ {sign}{count_text(found.at)}"
        notes.append(f"Upcard finds {_side(found.at_or_above)} {count_text(found.at)}.")
    texts = ("✓" * line.used, name, _side(play.at_or_above), count_text(play.count), back, worth)
    tone = Tone.TEXT if line.used else Tone.MUTED
    tones = {PLAY: tone if allowed else Tone.WARNING, SIDE: Tone.MUTED, NUMBER: tone}
    return Row(key, texts, tones | {FOUND: Tone.WARNING, WORTH: worth_tone}, " ".join(notes))


def _side(at_or_above: bool) -> str:
    return "at or above" if at_or_above else "below"


def _when(line: IndexLine) -> str:
    return f"{_side(line.play.at_or_above)} {count_text(line.play.count)}"
