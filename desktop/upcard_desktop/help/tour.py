"""The tour: a small window that stays beside the main one while its examples are tried."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.table import Sitting
from upcard_desktop.aside import put_aside
from upcard_desktop.help.steps import STEPS
from upcard_desktop.history import History
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.panel import Label

_WIDTH = 440


class TourDialog(QDialog):
    def __init__(
        self, aside: History[Sitting | None], go_to: Callable[[str], object], window: QWidget
    ) -> None:
        """Hands are shown `aside`, and `go_to` shows a page."""
        super().__init__(window)
        self.setWindowTitle("A short tour")
        self._aside, self._go_to = aside, go_to
        self._at = 0
        self.title = Label(size=Size.LARGE, bold=True)
        self.text = Label(wrap=True)
        self.place = Label(tone=Tone.MUTED, size=Size.NOTE)
        self.examples = [QPushButton() for _ in range(max(len(it.examples) for it in STEPS))]
        self.back_button, self.next_button = QPushButton("&Back"), QPushButton()
        self.next_button.setProperty("kind", "primary")
        self.next_button.setDefault(True)
        self.back_button.clicked.connect(lambda: self._show_step(self._at - 1))
        self.next_button.clicked.connect(self._go_on)
        examples, last = QHBoxLayout(), QHBoxLayout()
        for number, button in enumerate(self.examples):
            button.clicked.connect(lambda _=False, number=number: self._try(number))
            examples.addWidget(button)
        examples.addStretch()
        last.addWidget(self.place, 1)
        last.addWidget(self.back_button)
        last.addWidget(self.next_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(GAP - 4)
        layout.addWidget(self.title)
        layout.addWidget(self.text)
        layout.addLayout(examples)
        layout.addStretch()
        layout.addLayout(last)
        # One size for every step, so that Next stays under the mouse.
        heights = []
        for at in reversed(range(len(STEPS))):
            self._show_step(at)
            heights.append(layout.totalHeightForWidth(_WIDTH))
        self.setFixedSize(_WIDTH, max(heights))
        # In the corner that is furthest from any page's answer.
        self.move(window.mapToGlobal(QPoint(GAP, window.height() - self.height() - 3 * GAP)))

    def done(self, result: int) -> None:
        super().done(result)
        self._show_step(0)

    def _show_step(self, at: int) -> None:
        self._at, step = at, STEPS[at]
        self.title.setText(step.title)
        self.text.setText(step.text)
        self.setAccessibleDescription(f"{step.title}. {step.text}")
        self.place.setText(f"{at + 1} of {len(STEPS)}")
        for number, button in enumerate(self.examples):
            button.setVisible(number < len(step.examples))
        for button, example in zip(self.examples, step.examples, strict=False):
            button.setText(example.button)
        self.next_button.setText("&Done" if step is STEPS[-1] else "&Next")
        if not (at and self.back_button.hasFocus()):
            self.next_button.setFocus()
        self.back_button.setEnabled(at > 0)

    def _go_on(self) -> None:
        if self._at + 1 < len(STEPS):
            self._show_step(self._at + 1)
        else:
            self.accept()

    def _try(self, number: int) -> None:
        example = STEPS[self._at].examples[number]
        go = partial(self._go_to, example.page)
        if sitting := example.sitting:
            put_aside(self._aside, sitting, self, go)
        else:
            go()
