"""Settings that few need, under a line that opens them and says what is in force."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.panel import ElidedLabel, tooltip


class Fold(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.button = Button(kind="link")
        self.button.setAccessibleName(title)
        self.button.setCheckable(True)
        self.button.setFont(font(Size.NOTE))
        self.button.setStyleSheet("QPushButton { padding: 3px 2px; }")
        self.button.toggled.connect(self._open)
        self.summary = ElidedLabel(size=Size.NOTE)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.inside = QWidget()
        self.body = QVBoxLayout(self.inside)
        self.body.setContentsMargins(0, 2, 0, 8)
        self.body.setSpacing(4)
        line = QHBoxLayout()
        line.setSpacing(6)
        line.addWidget(self.button)
        line.addWidget(self.summary, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(line)
        column.addWidget(self.inside)
        self._open(False)

    def summarise(self, in_force: list[str], usual: str) -> None:
        text = ", ".join(in_force) or usual
        self.summary.setText(text)
        self.summary.set_tone(Tone.TEXT if in_force else Tone.MUTED)
        self.summary.setToolTip(tooltip(text))
        self.button.setAccessibleDescription(text)

    @Slot(bool)
    def _open(self, is_open: bool) -> None:
        self.button.setText(f"{'▾' if is_open else '▸'} {self.button.accessibleName()}")
        self.inside.setVisible(is_open)
