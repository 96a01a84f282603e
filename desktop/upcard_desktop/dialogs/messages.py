"""Short questions and reports. None waits in a loop of its own, and all text is plain."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.panel import Label, sentence

Answers = Mapping[str, Callable[[], object]]

_WIDTH = 500


class MessageDialog(QDialog):
    def __init__(self, parent: QWidget, headline: str, detail: str, answers: Answers) -> None:
        """`answers` maps each button's text to what it does; the first is the default."""
        super().__init__(parent)
        self.setWindowTitle("Upcard")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.headline = Label(headline, size=Size.LARGE, bold=True, wrap=True)
        self.detail = Label(sentence(detail), tone=Tone.MUTED, wrap=True)
        self.detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleDescription(f"{headline} {self.detail.text()}")
        first, *others = answers or ["OK"]
        self._chosen = answers.get(first)
        default = QPushButton(first)
        buttons = QHBoxLayout()
        for text in others:
            button = QPushButton(text, autoDefault=False)
            button.clicked.connect(lambda _=False, run=answers[text]: self._choose(run))
            buttons.addWidget(button)
        buttons.addWidget(button_row(self, default, cancel=bool(answers)), 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(self.headline)
        layout.addWidget(self.detail)
        layout.addSpacing(GAP // 2)
        layout.addLayout(buttons)
        self.setFixedSize(_WIDTH, layout.totalHeightForWidth(_WIDTH))
        default.setFocus()

    def accept(self) -> None:
        super().accept()
        if self._chosen is not None:
            self._chosen()

    def _choose(self, run: Callable[[], object]) -> None:
        self._chosen = run
        self.accept()


def tell(parent: QWidget, headline: str, detail: str) -> None:
    MessageDialog(parent, headline, detail, {}).open()


def ask(parent: QWidget, headline: str, detail: str, answers: Answers) -> None:
    """Cancel is added, and does nothing."""
    MessageDialog(parent, headline, detail, answers).open()
