"""How far long work has got, with a button to stop it."""

from PySide6.QtCore import QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QWidget

from upcard.figures import percent
from upcard_desktop.theme import Size, Tone, colors
from upcard_desktop.widgets.buttons import BUTTON_GAP, Button
from upcard_desktop.widgets.panel import Label

_STEPS = 1000
_THICKNESS = 6


class _Bar(QProgressBar):
    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(0, (self.height() - _THICKNESS) / 2, self.width(), _THICKNESS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for color, share in ((colors().border, 1), (colors().accent, self.value() / _STEPS)):
                track.setWidth(self.width() * share)
                painter.setBrush(QColor(color))
                painter.drawRoundedRect(track, _THICKNESS / 2, _THICKNESS / 2)


class ProgressStrip(QWidget):
    """Hidden until the first `show_progress`, so that quick work never makes it flash.

    Connect an Answer's `progressed` to `show_progress`, and hide the strip when the work ends.
    """

    stopped = Signal()

    def __init__(self, text: str = "Working", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.label = Label(tone=Tone.MUTED, size=Size.NOTE)
        self.bar = _Bar()
        self.bar.setRange(0, _STEPS)
        self.bar.setMinimumWidth(40)
        self.share = Label(tone=Tone.MUTED, size=Size.NOTE)
        self.share.setFixedWidth(36)
        self.stop_button = Button("Stop")
        self.stop_button.clicked.connect(self._stop)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(BUTTON_GAP)
        layout.addWidget(self.label)
        layout.addWidget(self.bar, 1)
        layout.addWidget(self.share)
        layout.addWidget(self.stop_button)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.name_work(text)
        self.hide()

    def name_work(self, text: str) -> None:
        self.label.setText(text)
        self.bar.setAccessibleName(text)

    @Slot(float)
    def show_progress(self, done: float) -> None:
        """`done` runs from 0 to 1."""
        self.bar.setValue(round(done * _STEPS))
        self.share.setText(percent(done, 0))
        self.show()

    @Slot()
    def _stop(self) -> None:
        self.hide()
        self.stopped.emit()
