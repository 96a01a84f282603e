"""Setting the number of cards left, rank by rank."""

from typing import Protocol

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QGridLayout, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.table import Sitting
from upcard.cards import Rank
from upcard.errors import InputError
from upcard.shoe import MAX_CARDS, Pack
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.panel import Label, sentence
from upcard_desktop.widgets.rank_row import ACE_HIGH

_COLUMNS = 4
_NAME_WIDTH = 34
_INTRODUCTION = (
    "How many of each rank are still unseen. The cards on the felt stay where they are, "
    "and Shuffle brings back full decks."
)


class _Editable(Protocol):
    @property
    def scenario(self) -> Sitting: ...

    def apply(self, sitting: Sitting, step: str) -> None: ...


class ShoeDialog(QDialog):
    def __init__(self, history: _Editable, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit the shoe")
        self._history = history
        self.boxes = {
            rank: Amount(0, MAX_CARDS) for rank in ACE_HIGH if rank in history.scenario.ranks
        }
        self.status = Label(wrap=True)
        self.ok = QPushButton("Apply")

        grid = QGridLayout()
        for index, (rank, box) in enumerate(self.boxes.items()):
            box.setValue(history.scenario.table.left.count(rank))
            box.setAlignment(Qt.AlignmentFlag.AlignCenter)
            box.setAccessibleName(f"Cards left of rank {rank.name.lower()}")
            box.edited.connect(self._check)
            name = Label(rank.label, size=Size.LARGE, bold=True)
            row, column = divmod(index, _COLUMNS)
            grid.addWidget(name, row, 2 * column, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(box, row, 2 * column + 1)
            grid.setColumnMinimumWidth(2 * column, _NAME_WIDTH)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(Label(_INTRODUCTION, tone=Tone.MUTED, wrap=True))
        layout.addLayout(grid)
        layout.addWidget(self.status)
        layout.addWidget(button_row(self, self.ok, cancel=True))
        first = self.boxes[ACE_HIGH[0]]
        first.setFocus()
        first.selectAll()
        self._check()

    def accept(self) -> None:
        if (sitting := self._check()) is not None:
            self._history.apply(sitting, "shoe edit")
            super().accept()

    @Slot()
    def _check(self) -> Sitting | None:
        sitting = None
        try:
            counts = {rank: box.typed() for rank, box in self.boxes.items()}
            left = Pack(tuple(counts.get(rank, 0) for rank in Rank))
            sitting = self._history.scenario.with_left(left)
            self.status.setText(f"Cards left in all: {left.size:,}")
        except InputError as error:
            self.status.setText(sentence(str(error)))
        self.status.set_tone(Tone.BAD if sitting is None else Tone.TEXT)
        self.ok.setEnabled(sitting is not None)
        return sitting
