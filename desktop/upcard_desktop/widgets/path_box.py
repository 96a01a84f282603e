"""A path to read and copy. A label would clip a long one, which has no spaces to wrap at."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from upcard_desktop.widgets.panel import tooltip


class PathBox(QLineEdit):
    def __init__(self, path: Path, name: str) -> None:
        super().__init__(str(path))
        self.setReadOnly(True)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(str(path)))
