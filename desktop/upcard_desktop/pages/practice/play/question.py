"""Asks for the running count between rounds."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit

from upcard.checks import real_number
from upcard.counting.wording import count_text
from upcard.numbers import number
from upcard_desktop.pages.practice.stopwatch import Stopwatch
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import Label, Panel

_LARGEST = 100_000


class CountQuestion(Panel):
    answered = Signal(bool, float)  # whether rightly, and in how many seconds

    def __init__(self) -> None:
        super().__init__("Running count")
        self.box = QLineEdit()
        self.box.setAccessibleName("Running count")
        self.box.setAcceptDrops(False)
        self.box.setFixedWidth(80)
        self.header.addWidget(self.box)
        self.hint = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.body.addWidget(self.hint)
        self._count = 0.0
        self._watch = Stopwatch()
        self.hide()

    @property
    def is_open(self) -> bool:
        return not self.isHidden()

    def showEvent(self, event: QShowEvent) -> None:
        self._watch.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch.pause()

    def ask(self, system: str, count: float) -> None:
        self._count = count
        self.hint.setText(f"{system}, with the cards on the felt. Enter answers, and Esc skips.")
        self.box.clear()
        self._watch.restart()
        self.show()
        self.box.setFocus()

    def answer(self, *, skipped: bool = False) -> str:
        """How it went, or an InputError for what is no count."""
        said = f"The running count is {count_text(self._count, minus=MINUS)}"
        if not skipped:
            self.box.selectAll()
            given = real_number(number(self.box.text()), "the count", -_LARGEST, _LARGEST)
            typed = f"{given:+g}".replace("-", MINUS) if given else "0"
            said = f"Right. {said}" if given == self._count else f"{said}, not {typed}"
            self.answered.emit(given == self._count, self._watch.seconds)
        return said + "."
