"""What the three drills share: a felt, and under it the question, the answer box and the mark."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from upcard.counting import wording
from upcard.errors import InputError
from upcard.practice.count_drills import CountQuestions, typed_number
from upcard_desktop.pages.practice.stopwatch import Stopwatch
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import Label, Panel, sentence

_PANEL_HEIGHT = 112


def count_text(count: float) -> str:
    return wording.count_text(count, minus=MINUS)


def typed_count(answer: float) -> str:
    return f"{answer:+g}".replace("-", MINUS) if answer else "0"


def decks_text(decks: float) -> str:
    return "1 deck" if decks == 1 else f"{round(float(decks), 2):g} decks"


class Drill(QWidget):
    """It either waits for a typed answer or offers one next step. Enter does both."""

    # The kind of question, whether the answer was right, and the seconds that it took.
    answered = Signal(str, bool, float)

    def __init__(self, name: str, stage: QWidget) -> None:
        super().__init__()
        self.questions: CountQuestions
        self.watch = Stopwatch()
        self._step: Callable[[], object] = lambda: None
        self._mark: Callable[[float], object] | None = None
        self._wants_money = False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.headline = Label(size=Size.TITLE, bold=True)
        self.detail = Label(tone=Tone.MUTED, wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.box = QLineEdit(maxLength=20)
        # A drop is meant for the window.
        self.box.setAcceptDrops(False)
        self.box.setFixedWidth(100)
        self.box.setStyleSheet(f"font-size: {Size.TITLE.value}px")
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = Button(kind="primary")
        self.button.setMinimumWidth(130)
        self.button.clicked.connect(self.go_on)
        words = QVBoxLayout()
        words.addWidget(self.headline)
        words.addWidget(self.detail, 1)
        row = QHBoxLayout()
        row.setSpacing(GAP)
        row.addLayout(words, 1)
        row.addWidget(self.box)
        row.addWidget(self.button)
        panel = Panel()
        panel.setFixedHeight(_PANEL_HEIGHT)
        panel.body.addLayout(row, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addWidget(stage, 1)
        layout.addWidget(panel)

    def begin(self) -> None:
        """Puts a new question."""
        raise NotImplementedError

    def use(self, questions: CountQuestions) -> None:
        self.questions = questions
        self.begin()
        if not self.isVisible():
            self.watch.pause()

    @Slot()
    def take_keys(self) -> None:
        (self.box if self._mark else self).setFocus()

    def say(self, headline: str, detail: str, tone: Tone = Tone.TEXT) -> None:
        self.headline.setText(headline)
        self.headline.set_tone(tone)
        self.detail.setText(detail)
        self.detail.set_tone(Tone.MUTED)
        self.setAccessibleDescription(f"{headline} {detail}")

    def say_mark(self, right: bool, truth: str, typed: str, detail: str) -> None:
        if right:
            self.say(f"Right: {truth}", detail, Tone.GOOD)
        else:
            self.say(f"No: {truth}, not {typed}", detail, Tone.BAD)

    def ask(self, mark: Callable[[float], object], *, money: bool = False) -> None:
        had_keys = self._has_keys()
        self._mark, self._wants_money = mark, money
        self.button.setText("Check (Enter)")
        self.box.clear()
        self.box.setAccessibleName(self.headline.text())
        self.box.show()
        if had_keys:
            self.take_keys()

    def offer(self, name: str, step: Callable[[], object]) -> None:
        self._mark, self._step = None, step
        self.button.setText(f"{name} (Space)")
        if self._has_keys():
            self.take_keys()
        self.box.hide()

    @Slot()
    def go_on(self) -> None:
        self.take_keys()
        if self._mark is None:
            self._step()
            return
        try:
            answer = typed_number(self.box.text(), money=self._wants_money)
        except InputError as error:
            self.detail.setText(sentence(str(error)))
            self.detail.set_tone(Tone.BAD)
            self.box.selectAll()
        else:
            self._mark(answer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.go_on()

    def showEvent(self, event: QShowEvent) -> None:
        self.watch.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self.watch.pause()

    def _has_keys(self) -> bool:
        return self.window().focusWidget() in (self, self.box, self.button)
