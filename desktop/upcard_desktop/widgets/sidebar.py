"""The list of pages."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget, QVBoxLayout

from upcard_desktop.theme import Size
from upcard_desktop.widgets.panel import Label


class Sidebar(QFrame):
    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__()
        self.setFixedWidth(144)
        name = Label("Upcard", size=Size.TITLE, bold=True)
        name.setContentsMargins(10, 0, 0, 0)
        self.pages = QListWidget()
        self.pages.setAccessibleName("Pages")
        self.pages.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.setSpacing(2)
        self.pages.addItems(titles)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 18, 8, 8)
        layout.setSpacing(16)
        layout.addWidget(name)
        layout.addWidget(self.pages)

    def showEvent(self, event: QShowEvent) -> None:
        # Choosing a row measures them all, which may be before the style sheet pads them.
        self.pages.doItemsLayout()
