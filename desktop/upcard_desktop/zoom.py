"""How large everything is drawn: to suit the window, or as the user chooses."""

import math

from PySide6.QtCore import QEvent, QObject, QSizeF, QTimer, Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard_desktop.scale_factor import set_scale_factor
from upcard_desktop.settings import Settings

LEVELS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
# Every page is at ease in the first, and still whole in the second.
_ROOMY, _SMALLEST = QSizeF(1280, 750), QSizeF(1024, 700)
_FIT = "fit"
_STEPS_TO_ONE = 20
# So that nothing changes size under the pointer while a corner is dragged.
_SETTLE_MS = 200


def fitted(size: QSizeF, density: float) -> float:
    """For a window of this size at 100%. Type never shrinks below its size in real pixels."""
    grown, shrunk = (
        math.floor(
            _STEPS_TO_ONE * min(size.width() / it.width(), size.height() / it.height()) + 0.05
        )
        / _STEPS_TO_ONE
        for it in (_ROOMY, _SMALLEST)
    )
    return min(grown, LEVELS[-1]) if grown >= 1 else min(max(shrunk, 1 / density, LEVELS[0]), 1)


class Zoom(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        self._window = window
        self._settings = settings
        self.factor = 1.0
        # None fits the window.
        self.chosen = settings.option("window/zoom", _level, None)
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settled.timeout.connect(self._follow)
        window.installEventFilter(self)

    def larger(self) -> None:
        self.choose(next((it for it in LEVELS if it > self.factor), LEVELS[-1]))

    def smaller(self) -> None:
        self.choose(next((it for it in reversed(LEVELS) if it < self.factor), LEVELS[0]))

    def choose(self, level: float | None) -> None:
        self.chosen = level
        self._settings.save_option("window/zoom", level or _FIT)
        self._follow()

    def close(self) -> None:
        """Back to 100%, which is what a window's saved place and size are measured in."""
        self._window.removeEventFilter(self)
        self._settled.stop()
        self._apply(1.0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Show:
            self._settled.start(0)
        elif event.type() is QEvent.Type.Resize:
            self._settled.start(_SETTLE_MS)
        return False

    @Slot()
    def _follow(self) -> None:
        size = self._window.size()
        density = self._window.devicePixelRatioF() / self.factor
        self._apply(self.chosen or fitted(size.toSizeF() * self.factor, density))
        self.changed.emit()

    def _apply(self, factor: float) -> None:
        if factor != self.factor:
            self.factor = factor
            set_scale_factor(factor)


def _level(text: str) -> float | None:
    return None if text == _FIT else LEVELS[LEVELS.index(float(text))]
