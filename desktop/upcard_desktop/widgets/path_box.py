"""Tells the user where a file is."""

from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit

from upcard_desktop.outside import open_outside
from upcard_desktop.widgets.panel import tooltip


class PathBox(QLineEdit):
    """To read and copy. A label would clip a long path, which has no spaces to wrap at."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(str(path))
        self.setReadOnly(True)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(str(path)))


def add_folder_button(buttons: QDialogButtonBox, text: str, folder: Path) -> None:
    button = buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
    button.setAutoDefault(False)
    button.clicked.connect(lambda: open_outside(folder))
