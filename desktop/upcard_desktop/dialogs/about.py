"""What Upcard is, and what it is not for."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from upcard import __version__
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.panel import Label

_PARAGRAPHS = (
    "Exact card odds: the value of every blackjack decision, for any shoe and rules.",
    "Upcard is for study and comes with no warranty. "
    "Using a device at a casino table is illegal in many places.",
)


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Upcard")
        icon = QLabel()
        icon.setPixmap(parent.windowIcon().pixmap(64))
        title = QHBoxLayout()
        title.addWidget(icon)
        title.addWidget(Label(f"Upcard {__version__}", size=Size.TITLE, bold=True), 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(GAP)
        layout.addLayout(title)
        for paragraph in _PARAGRAPHS:
            layout.addWidget(Label(paragraph, wrap=True))
        licences = f"MIT licence. Built on Qt {qVersion()} and PySide6 (LGPL 3)."
        layout.addWidget(Label(licences, tone=Tone.MUTED, size=Size.NOTE, wrap=True))
        layout.addWidget(button_row(self, QPushButton("Close")))
        self.setFixedSize(440, layout.totalHeightForWidth(440))
