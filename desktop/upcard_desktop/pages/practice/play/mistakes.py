"""The grades so far: held back until they are due, then added up, with the misses listed."""

from PySide6.QtCore import QModelIndex, Qt, Signal, Slot

from upcard.practice.grading import Grade
from upcard_desktop.pages.practice import wording
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import money
from upcard_desktop.widgets.panel import Label, Panel
from upcard_desktop.widgets.row_table import Column, Row, RowTable

_MOST_LISTED = 200
_NONE_YET = "None so far. Each will be listed here with what it cost; click one to see why."
_COLUMNS = (
    Column("Hand", words=True),
    Column("You chose", width=96, words=True),
    Column("Cost", "Beside the choice that you are held to", width=84),
)


class Mistakes(Panel):
    picked = Signal(object)  # a Grade

    def __init__(self) -> None:
        super().__init__("Mistakes")
        self.choices = self.misses = 0
        self.cost = 0.0
        self._held: list[tuple[Grade, int]] = []
        self.score = Label(tone=Tone.MUTED)
        self.header.addWidget(self.score)
        self.table = RowTable("Mistakes, the latest first", _COLUMNS)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setMinimumHeight(70)
        self.table.clicked.connect(self._pick)
        self.table.chosen.connect(self._pick)
        self.body.addWidget(self.table, 1)
        self.table.hide()
        self.empty = Label(_NONE_YET, tone=Tone.MUTED, wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(self.empty, 1)

    def hold(self, grade: Grade, round_number: int) -> None:
        self._held.append((grade, round_number))

    def release(self, last_round: int) -> list[Grade]:
        """Those held, up to and including this round's."""
        due = [grade for grade, number in self._held if number <= last_round]
        del self._held[: len(due)]
        missed = [grade for grade in due if not grade.is_right]
        self.choices += sum(grade.wanted is not None for grade in due)
        self.misses += len(missed)
        self.cost += sum(map(dollars_lost, missed))
        if due:
            self.score.setText(f"{self.choices - self.misses:,} of {self.choices:,} right")
        if missed:
            self.table.clearSelection()
            self.table.show_rows([*map(_row, reversed(missed)), *self.table.rows][:_MOST_LISTED])
            self.empty.hide()
            self.table.show()
        return due

    @Slot(QModelIndex)
    def _pick(self, index: QModelIndex) -> None:
        self.picked.emit(self.table.rows[index.row()].key)


def dollars_lost(grade: Grade) -> float:
    return grade.cost * grade.sitting.table.bet


def _row(grade: Grade) -> Row:
    cost = money(dollars_lost(grade)) if grade.priced.values else "not known"
    return Row(
        grade,
        (
            wording.situation(grade),
            wording.choice_name(grade.played),
            "gained" if grade.gain else cost,
        ),
        {2: Tone.BAD if grade.cost else Tone.MUTED},
        wording.headline(grade),
    )
