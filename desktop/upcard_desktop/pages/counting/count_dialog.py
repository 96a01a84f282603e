"""Naming a count of one's own, and setting its tags."""

from itertools import pairwise

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from upcard.blackjack.strategy.rows import CHART_ORDER
from upcard.cards import Value
from upcard.counting.count import LARGEST_TAG
from upcard.counting.plan import LONGEST_TITLE, Plan
from upcard.counting.systems import System
from upcard.errors import InputError
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.history import History
from upcard_desktop.pages.counting.figures import count_text
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.panel import Label, sentence

_COLUMNS = 5
_BOX_WIDTH = 84
_INTRODUCTION = "A card’s tag is added to the count when you see it. Use whole numbers or halves."


class CountDialog(QDialog):
    """Edits the chosen count, or starts a `new` one from its tags."""

    def __init__(self, history: History[Plan], parent: QWidget, *, new: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("New count" if new else "Edit the count")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        plan = history.scenario
        self._history = history
        self._replacing = None if new else plan.title
        self.name = QLineEdit(plan.unused_title("My count") if new else plan.title)
        self.name.setAccessibleName("Name")
        self.name.setMaxLength(LONGEST_TITLE)
        self.name.textChanged.connect(self._check)
        self.boxes = [self._box(*pair) for pair in zip(Value, plan.count.tags, strict=True)]
        self.status = Label(wrap=True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(2 * self.status.fontMetrics().lineSpacing())
        self.ok = QPushButton("Keep")
        self.delete_button = QPushButton("Delete")
        self.delete_button.clicked.connect(self._delete)
        self._lay_out()
        self.name.selectAll()
        self._check()

    def accept(self) -> None:
        if (plan := self._check()) is not None:
            self._history.apply(plan, "count edit" if self._replacing else "new count")
            super().accept()

    def _box(self, value: Value, tag: float) -> Amount:
        box = Amount(-LARGEST_TAG, LARGEST_TAG, places=1, step=0.5)
        box.setValue(tag)
        box.setAccessibleName(f"Tag for {value.name.lower()}")
        box.setMinimumWidth(_BOX_WIDTH)
        box.edited.connect(self._check)
        return box

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.addWidget(Label("Name", tone=Tone.MUTED, size=Size.NOTE), 0, 0)
        grid.addWidget(self.name, 1, 0, 1, _COLUMNS)
        boxes = [self.boxes[value - 1] for value in CHART_ORDER]
        for place, (value, box) in enumerate(zip(CHART_ORDER, boxes, strict=True)):
            row, column = divmod(place, _COLUMNS)
            card = "10, J, Q, K" if value is Value.TEN else value.symbol
            grid.addWidget(Label(card, bold=True), 2 * row + 2, column)
            grid.addWidget(box, 2 * row + 3, column)
            grid.setColumnStretch(column, 1)
        buttons = button_row(self, self.ok, cancel=True)
        if self._replacing:
            buttons.addButton(self.delete_button, QDialogButtonBox.ButtonRole.ResetRole)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(Label(_INTRODUCTION, tone=Tone.MUTED, wrap=True))
        layout.addLayout(grid)
        layout.addWidget(self.status)
        layout.addWidget(buttons)
        order = [self.name, *boxes, *buttons.buttons()]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)
        self.name.setFocus()

    @Slot()
    def _delete(self) -> None:
        plan = self._history.scenario
        self._history.apply(plan.deleting(plan.title), "deletion")
        super().accept()

    @Slot()
    def _check(self) -> Plan | None:
        plan = None
        try:
            tags = tuple(box.typed() for box in self.boxes)
            plan = self._history.scenario.keeping(System(self.name.text(), tags), self._replacing)
            self.status.setText(_balance(plan.count.imbalance))
        except InputError as error:
            self.status.setText(sentence(str(error)))
        self.status.set_tone(Tone.TEXT if plan else Tone.BAD)
        self.ok.setEnabled(plan is not None)
        return plan


def _balance(imbalance: float) -> str:
    if imbalance:
        return (
            f"Unbalanced: 52 cards add up to {count_text(imbalance)}, so the running count is used."
        )
    return "Balanced: 52 cards add up to 0, so the true count is used."
