"""What the window shows after an unexpected error."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QDialog, QPushButton, QVBoxLayout, QWidget

from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.pages.page import Page
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.panel import Label
from upcard_desktop.widgets.path_box import PathBox, add_folder_button

_WIDTH = 500
_SAVED = "Your work is safe, and will be here when you start Upcard again."
_NOT_SAVED = "Your work could not be saved automatically: use File > Save to keep it."
_ADVICE = "Restart Upcard before you rely on the figures shown."


class FaultDialog(QDialog):
    def __init__(self, parent: QWidget, log_path: Path | None, *, saved: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Upcard")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        headline = "Upcard met an unexpected error."
        detail = f"{_SAVED if saved else _NOT_SAVED} {_ADVICE}"
        self.setAccessibleDescription(f"{headline} {detail}")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(Label(headline, size=Size.LARGE, bold=True, wrap=True))
        layout.addWidget(Label(detail, wrap=True))
        close = QPushButton("OK")
        buttons = button_row(self, close)
        if log_path is None:
            layout.addWidget(Label("No log file could be written.", tone=Tone.MUTED))
        else:
            layout.addWidget(Label("If you report it, include this log file:", tone=Tone.MUTED))
            layout.addWidget(PathBox(log_path, "Log file"))
            add_folder_button(buttons, "Open its &folder", log_path.parent)
        layout.addWidget(buttons)
        self.setFixedSize(_WIDTH, layout.totalHeightForWidth(_WIDTH))
        close.setFocus()


def show_fault(window: QWidget, log_path: Path | None, *, saved: bool) -> None:
    """One dialog at a time: errors that come while it is open are only logged."""
    if window.isVisible() and not any(d.isVisible() for d in window.findChildren(FaultDialog)):
        FaultDialog(window, log_path, saved=saved).open()


class BrokenPage(Page):
    """Stands in for a page that could not be built, so that the others stay usable."""

    def __init__(self, title: str) -> None:
        super().__init__(title, QUndoStack())
        text = f"The {title} page could not be opened. Installing Upcard again may mend it."
        label = Label(text, tone=Tone.MUTED, wrap=True)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(self).addWidget(label)
