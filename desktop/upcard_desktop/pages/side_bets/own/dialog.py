"""Making a side bet from the shipped ones' lines, with its edge at every step."""

from functools import partial

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.rules import Rules
from upcard.control import Control
from upcard.documents.side_bets import OWN_SIDE_BETS, named_apart
from upcard.errors import InputError
from upcard.figures import percent
from upcard.shoe import Shoe
from upcard.side_bets.bets import SideBet
from upcard.side_bets.drafts import Draft, value_draft
from upcard.side_bets.shipped import find_shipped
from upcard.side_bets.wording import pay_text
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.dialogs.messages import ask
from upcard_desktop.dialogs.shelf import NameDialog
from upcard_desktop.history import History
from upcard_desktop.pages.side_bets.own.picker import LinePicker
from upcard_desktop.pages.side_bets.own.rows import LineRows, Lines
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import UndoButtons
from upcard_desktop.widgets.panel import Label, Panel, sentence


def _value(asked: tuple[Shoe, Rules, SideBet], _: Control) -> Draft:
    return value_draft(*asked)


def name_dialog(bet: SideBet, parent: QWidget) -> NameDialog:
    first, more = bet.lines[0], len(bet.lines) - 1
    others = f", and {more} more line{'s' * (more > 1)}" if more else ""
    summary = f"{first.name} at {pay_text(first.pays)}{others}."
    return NameDialog(OWN_SIDE_BETS, bet, summary, parent, named_apart(bet).name)


class BetDialog(QDialog):
    kept = Signal(object)  # a SideBet, now on the shelf

    def __init__(self, start: SideBet | None, shoe: Shoe, rules: Rules, parent: QWidget) -> None:
        super().__init__(parent)
        own = start if start and not find_shipped(start.name) else None
        self.setWindowTitle("Edit side bet" if own else "New side bet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(920, 620)
        self._shoe, self._rules = shoe, rules
        self._name = start.name if start else _free_name()
        self.history = History[Lines](start.lines if start else (), self)
        self.picker = LinePicker()
        self.lines = LineRows(self.history, self.picker.add_button)
        # A shipped bet's words would not hold for other lines.
        self.about = QLineEdit(own.about if own else "", placeholderText="Optional")
        self._start = self.history.scenario, self.about.text()
        self.headline = Label(size=Size.TITLE, bold=True, wrap=True)
        self.detail = Label(tone=Tone.MUTED, wrap=True)
        self.save_button = QPushButton("&Save…")
        self._lay_out()
        self.answer = Answer(_value, self)
        self.answer.draw_with(self._show, partial(self._fail, "No edge"), self._grey)
        self.picker.picked.connect(self.lines.add)
        self.lines.edited.connect(self._ask)
        self.lines.refused.connect(self._say_refused)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.history.stack.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, self.history.stack.redo)
        self.lines.draw()
        self.picker.search.setFocus()

    def accept(self) -> None:
        if self.answer.question and not self.answer.error:
            dialog = name_dialog(self._bet(self.about.text().strip()), self)
            dialog.kept.connect(self._on_kept)
            dialog.open()

    def reject(self) -> None:
        asked = self.answer.question
        lines = asked[2].lines if asked else self.history.scenario
        if (lines, self.about.text()) == self._start:
            super().reject()
        else:
            discard = {"&Discard": partial(self.done, QDialog.DialogCode.Rejected)}
            ask(self, "Discard your changes?", "This bet has not been saved.", discard)

    def done(self, result: int) -> None:
        self.answer.close()
        super().done(result)

    def _lay_out(self) -> None:
        mine = Panel("Your lines: the first that is met pays")
        mine.body.addWidget(self.lines, 1)
        label = Label("D&escription")
        label.setBuddy(self.about)
        described = QHBoxLayout()
        described.addWidget(label)
        described.addWidget(self.about, 1)
        mine.body.addLayout(described)
        sides = QHBoxLayout()
        sides.addWidget(self.picker, 2)
        sides.addWidget(mine, 3)
        foot = QHBoxLayout()
        foot.addWidget(UndoButtons(self.history.stack))
        foot.addWidget(button_row(self, self.save_button, cancel=True), 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(GAP // 2)
        layout.addWidget(self.headline)
        layout.addWidget(self.detail)
        for row, stretch in ((sides, 1), (foot, 0)):
            row.setSpacing(GAP)
            layout.addSpacing(GAP // 2)
            layout.addLayout(row, stretch)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

    def _bet(self, about: str = "") -> SideBet:
        return SideBet(self._name, self.lines.typed(), about)

    @Slot()
    def _ask(self) -> None:
        if not self.lines.rows:
            self.answer.ask(None)
            self._fail("No lines yet", "the edge shows here once you add one", Tone.MUTED)
            return
        try:
            self.answer.ask((self._shoe, self._rules, self._bet()))
        except InputError as error:
            self.answer.ask(None)
            self._fail("No edge yet", str(error))

    def _show(self, draft: Draft) -> None:
        found = draft.analysis
        self.headline.setText(draft.headline)
        self.headline.set_tone(Tone.TEXT)
        edge = f"{'Your' if found.ev > 0 else 'The house'} edge is {percent(abs(found.ev), 4)}"
        self.detail.setText(
            f"{edge}, and the bet wins {percent(found.wins, 2)} of the time, "
            "with the shoe and rules on the page."
        )
        self.detail.set_tone(Tone.MUTED)
        for row, note in zip(self.lines.rows, draft.notes, strict=True):
            row.show_note(*note)

    def _grey(self) -> None:
        self.save_button.setEnabled(True)
        for label in (self.headline, self.detail, *(row.note for row in self.lines.rows)):
            label.set_tone(Tone.STALE)

    def _fail(self, headline: str, cause: str, tone: Tone = Tone.BAD) -> None:
        self.save_button.setEnabled(False)
        self.headline.setText(headline)
        self.headline.set_tone(Tone.MUTED)
        self.detail.setText(sentence(cause))
        self.detail.set_tone(tone)
        for row in self.lines.rows:
            row.show_note(" ", False)

    @Slot(str)
    def _say_refused(self, cause: str) -> None:
        self.detail.setText(sentence(cause))
        self.detail.set_tone(Tone.BAD)

    @Slot(object)
    def _on_kept(self, bet: SideBet) -> None:
        self.kept.emit(bet)
        self.done(QDialog.DialogCode.Accepted)


def _free_name() -> str:
    taken = {bet.name.casefold() for bet in OWN_SIDE_BETS.items()}
    names = ("My bet", *(f"My bet {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name.casefold() not in taken)
