"""Setting the number of cards left, rank by rank or from a list."""

from collections import Counter
from collections.abc import Mapping
from typing import Protocol

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from upcard.blackjack.table import Sitting
from upcard.cards import Rank
from upcard.errors import InputError
from upcard.notation import parse_cards
from upcard.shoe import MAX_CARDS, Pack
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.panel import Label, sentence
from upcard_desktop.widgets.rank_row import ACE_HIGH

_COLUMNS = 4
_NAME_WIDTH = 34
# Qt's own limit would cut a long list short, and say nothing.
_ANY_LENGTH = 2**31 - 1
_LIST_CAPTION = "Or &list every card that is left. Suits are ignored."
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
        self.cards = QLineEdit(maxLength=_ANY_LENGTH, placeholderText="5 5 6 10 K A")
        self.cards.setAccessibleName("List of the cards left")
        self.cards.textEdited.connect(self._follow_list)
        self.clear_button = QPushButton("&Clear all", autoDefault=False)
        self.clear_button.clicked.connect(self._clear)
        # The counts that come back if the list is deleted, and why it cannot be read.
        self._unlisted: dict[Rank, int] | None = None
        self._list_error = ""
        self._filling = False
        self.status = Label(wrap=True)
        self.ok = QPushButton("Apply")

        grid = QGridLayout()
        for index, (rank, box) in enumerate(self.boxes.items()):
            box.setValue(history.scenario.table.left.count(rank))
            box.setAlignment(Qt.AlignmentFlag.AlignCenter)
            box.setAccessibleName(f"Cards left of rank {rank.name.lower()}")
            box.edited.connect(self._follow_box)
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
        caption = Label(_LIST_CAPTION, tone=Tone.MUTED)
        caption.setBuddy(self.cards)
        layout.addWidget(caption)
        layout.addWidget(self.cards)
        total = QHBoxLayout()
        total.addWidget(self.status, 1)
        total.addWidget(self.clear_button)
        layout.addLayout(total)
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
    def _clear(self) -> None:
        self._drop_list()
        self._fill({})
        self.cards.setFocus()

    @Slot()
    def _follow_box(self) -> None:
        if not self._filling:
            # A list that was read is in the boxes, and no longer describes them.
            if not self._list_error:
                self._drop_list()
            self._check()

    @Slot(str)
    def _follow_list(self, text: str) -> None:
        if self._unlisted is None:
            self._unlisted = {rank: int(box.value()) for rank, box in self.boxes.items()}
        counts, self._list_error = self._unlisted, ""
        try:
            counts = self._listed(text) or counts
        except InputError as error:
            self._list_error = str(error)
        self._fill(counts)

    def _listed(self, text: str) -> Counter[Rank]:
        counts = Counter(parse_cards(text))
        if absent := counts.keys() - self.boxes.keys():
            raise InputError(f"these decks have no {min(absent).label}: type J, Q or K")
        # Checked here, since a box would lower a count that is too large.
        _pack(counts)
        return counts

    def _drop_list(self) -> None:
        self.cards.clear()
        self._unlisted, self._list_error = None, ""

    def _fill(self, counts: Mapping[Rank, int]) -> None:
        self._filling = True
        for rank, box in self.boxes.items():
            box.setValue(counts.get(rank, 0))
        self._filling = False
        self._check()

    def _check(self) -> Sitting | None:
        sitting = None
        try:
            if self._list_error:
                raise InputError(self._list_error)
            left = _pack({rank: box.typed() for rank, box in self.boxes.items()})
            sitting = self._history.scenario.with_left(left)
            self.status.setText(f"Cards left in all: {left.size:,}")
        except InputError as error:
            self.status.setText(sentence(str(error)))
        self.status.set_tone(Tone.BAD if sitting is None else Tone.TEXT)
        self.ok.setEnabled(sitting is not None)
        return sitting


def _pack(counts: Mapping[Rank, int]) -> Pack:
    return Pack(tuple(counts.get(rank, 0) for rank in Rank))
