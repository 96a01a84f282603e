"""The application, which is how macOS hands over a file that is double-clicked."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from upcard import __version__


class Application(QApplication):
    file_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self.setApplicationName("Upcard")
        self.setApplicationVersion(__version__)

    # Not an event filter: one here would run Python for every event of every widget.
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_requested.emit(Path(event.file()))
            return True
        return super().event(event)


def say_without_window(text: str) -> None:
    """Wait for a plain box to be closed. It needs nothing of the window's, which may be broken."""
    if QApplication.instance() is None:
        Application()
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Upcard", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.exec()
