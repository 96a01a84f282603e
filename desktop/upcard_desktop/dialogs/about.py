"""What Upcard is, what it is not for, and its licences."""

import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from upcard import __version__
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.panel import Label
from upcard_desktop.widgets.path_box import PathBox, add_folder_button

_PARAGRAPHS = (
    "Exact card odds: the value of every blackjack decision, for any shoe and rules.",
    "Upcard is for study and comes with no warranty. "
    "Using a device at a casino table is illegal in many places.",
)
_TEXTS_HERE = "The licence texts, and the address of Qt’s source code, are in this folder:"
_TEXTS_ELSEWHERE = "Its text is at https://www.gnu.org/licenses/lgpl-3.0.html"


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
        folder = _licence_folder()
        licences = Label(
            f"Upcard is under the MIT licence. It uses Qt {qVersion()} and PySide6 under the "
            "GNU Lesser General Public License (LGPL), version 3. "
            + (_TEXTS_HERE if folder else _TEXTS_ELSEWHERE),
            tone=Tone.MUTED,
            size=Size.NOTE,
            wrap=True,
        )
        licences.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout.addWidget(licences)
        close = QPushButton("Close")
        buttons = button_row(self, close)
        if folder:
            layout.addWidget(PathBox(folder, "Folder of licences"))
            add_folder_button(buttons, "Show the &licences", folder)
        layout.addWidget(buttons)
        self.setFixedSize(440, layout.totalHeightForWidth(440))
        close.setFocus()


def _licence_folder() -> Path | None:
    """An installer and a checkout have one. A wheel bundles no library, and has none."""
    if getattr(sys, "frozen", False):
        programs = Path(sys.executable).resolve().parent
        places = [programs / "licences", programs.parent / "Resources" / "licences"]  # macOS
    else:
        places = [Path(str(files("upcard_desktop.resources").joinpath("licences")))]
    return next((place for place in places if (place / "README.txt").is_file()), None)
