"""A choice's grade, its cost and its reason."""

from PySide6.QtCore import Signal

from upcard.practice.grading import Grade
from upcard.practice.reasons import reason
from upcard_desktop.pages.entry import add_action
from upcard_desktop.pages.practice import wording
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.figures import MINUS, money
from upcard_desktop.widgets.panel import Label, Panel


class Verdict(Panel):
    open_requested = Signal(object)  # the Sitting when the choice was made

    def __init__(self) -> None:
        super().__init__("Verdict")
        self.grade: Grade | None = None
        self.title = Label(size=Size.ANSWER, bold=True, wrap=True)
        self.cost = Label(size=Size.LARGE, wrap=True)
        self.reason = Label(tone=Tone.MUTED, wrap=True)
        self.open_action = add_action(
            self, "&Open on the Table page", "O", self._open, "See the value of every play"
        )
        self.open_button = ActionButton(self.open_action, kind="link")
        self.open_button.setStyleSheet("text-align: left; padding-left: 0")
        for widget in (self.title, self.cost, self.reason, self.open_button):
            self.body.addWidget(widget)
        self.body.addStretch()
        self.show_message("", "")

    def show_grade(self, grade: Grade, bet: float) -> None:
        """Its cost is for a first bet of `bet` dollars."""
        played, price = wording.choice_name(grade.played), wording.price_of(grade, bet)
        tone = Tone.GOOD if grade.is_right else Tone.BAD if grade.cost else Tone.WARNING
        self._show(
            grade,
            wording.headline(grade),
            Tone.MUTED if grade.wanted is None else tone,
            f"{played} {price}, on a {money(bet)} bet" if price else played,
            reason(grade, minus=MINUS),
        )

    def show_message(self, title: str, text: str, tone: Tone = Tone.TEXT) -> None:
        self._show(None, title, tone, "", text)

    def grey(self) -> None:
        """While a later choice is being graded."""
        for label in (self.title, self.cost, self.reason):
            label.set_tone(Tone.STALE)

    def _show(self, grade: Grade | None, title: str, tone: Tone, cost: str, text: str) -> None:
        self.grade = grade
        self.heading.setText(wording.situation(grade, "against") if grade else "Verdict")
        for label, said, shade in (
            (self.title, title, tone),
            (self.cost, cost, Tone.TEXT),
            (self.reason, text, Tone.MUTED),
        ):
            label.setText(said)
            label.set_tone(shade)
        self.cost.setVisible(bool(cost))
        self.open_action.setEnabled(grade is not None)
        self.open_button.setVisible(grade is not None)

    def _open(self) -> None:
        if self.grade:
            self.open_requested.emit(self.grade.sitting)
