"""How far an Estimate has got, with the one fitting button: Stop, Continue or Run longer."""

from typing import Any

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard_desktop.asking import Estimate
from upcard_desktop.widgets.figures import large_number
from upcard_desktop.widgets.panel import tooltip
from upcard_desktop.widgets.progress import ProgressStrip

# Four times the sample halves the error.
_LONGER = 4


class RunStrip(ProgressStrip):
    # The larger size that is wanted.
    extended = Signal(object)

    def __init__(self, run: Estimate[Any, Any], things: str, most: int) -> None:
        super().__init__(things.capitalize())
        self._run, self._things, self._most = run, things, most
        self._widest = f"00.0 million {things}"
        self.button = self.stop_button
        self.button.clicked.disconnect()
        self.button.clicked.connect(self.press)
        self.button.setProperty("kind", "link")
        self.button.setFixedWidth(self.fontMetrics().horizontalAdvance("Run longer") + 28)
        # The label says how far it has got, and needs the room.
        self.share.hide()
        self.bar.setMinimumWidth(1)
        _keep_room(self.bar)

    def redraw(self) -> None:
        run = self._run
        done = f"{large_number(run.done)} {self._things}"
        if run.pending:
            text, verb, tip = done if run.done else "Starting…", "Stop", "Keep the figures so far."
        elif run.stopped:
            text, verb, tip = f"Stopped at {done}", "Continue", "Go on from here."
        else:
            text, verb = "" if run.error else done, "Run longer"
            tip = f"Go to {large_number(self._longer)} {self._things}, which halves the errors."
        self.label.setText(text)
        widths = map(self.label.fontMetrics().horizontalAdvance, (text, self._widest))
        self.label.setMinimumWidth(max(widths) + 2)
        self.button.setText(verb)
        self.button.setToolTip(tooltip(tip))
        self.button.setEnabled(not run.error and run.done < self._most)
        self.show_progress(run.progress)
        self.bar.setVisible(run.pending)

    @Slot()
    def press(self) -> None:
        if self._run.pending:
            self._run.stop()
        elif self._run.stopped:
            self._run.resume()
        elif self.button.isEnabled():
            self.extended.emit(self._longer)

    @property
    def _longer(self) -> int:
        return min(self._run.size * _LONGER, self._most)


def _keep_room(widget: QWidget) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
