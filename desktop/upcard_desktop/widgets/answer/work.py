"""The state of the work behind a figure that may be slow."""

from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.progress import ProgressStrip

_HEIGHT = 18
# Work in long steps may be slow to report, and must be stoppable before it does.
_STOP_SHOWS_MS = 400


class Why(Enum):
    """Each is said of the perfect figure."""

    WORKING = auto()
    STOPPED = auto()
    TOO_LARGE = auto()


@dataclass(frozen=True, slots=True)
class StandIn:
    """Marks a figure by `cdp1` that is shown where the rules ask for perfect splits."""

    why: Why
    # In the core's words, for work that is too large.
    refusal: str = ""

    def words(self, missing: str) -> str:
        """What has become of the `missing` figure, as in "perfect play"."""
        if self.why is Why.TOO_LARGE:
            # A refusal ends with what would fit.
            return f"{missing} is too large to work out; {self.refusal.rpartition('; ')[2]}."
        return f"{missing} {'was stopped' if self.why is Why.STOPPED else 'is being worked out'}."


class WorkControls(QWidget):
    """Progress and Stop, or Resume, or nothing. It keeps one height, so that nothing moves."""

    progressed = Signal()
    stopped = Signal()
    resumed = Signal()

    def __init__(self, work: str) -> None:
        super().__init__()
        self.strip = ProgressStrip(work)
        self.strip.label.hide()
        self.strip.stop_button.setProperty("kind", "link")
        self.strip.stop_button.setAccessibleName(f"Stop: {work}")
        self.strip.stopped.connect(self.stopped)
        self.resume_button = Button("Resume", kind="link")
        self.resume_button.setAccessibleName(f"Resume: {work}")
        self.resume_button.clicked.connect(self.resumed)
        self.resume_button.hide()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.strip)
        layout.addWidget(self.resume_button)
        for button in (self.strip.stop_button, self.resume_button):
            button.setStyleSheet("padding: 0 8px;")
            button.setFixedHeight(_HEIGHT)
        self.strip.bar.setFixedWidth(64)
        self.setFixedHeight(_HEIGHT)
        self._silence = QTimer(self, singleShot=True, interval=_STOP_SHOWS_MS)
        self._silence.timeout.connect(self.show_progress)

    def show_progress(self, done: float = 0) -> None:
        self._silence.stop()
        self.strip.show_progress(done)
        self.progressed.emit()

    def rest(self, working: bool, stopped: bool) -> None:
        """Until the next report of progress."""
        if working:
            self._silence.start()
        else:
            self._silence.stop()
        self.strip.hide()
        self.resume_button.setVisible(stopped)
