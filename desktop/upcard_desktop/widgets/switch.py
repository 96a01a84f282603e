"""The choice between a page's games or views."""

from collections.abc import Iterable

from PySide6.QtWidgets import QButtonGroup, QPushButton, QSizePolicy

from upcard_desktop.widgets.panel import Panel


class Switch(Panel):
    """Buttons side by side, one of them down. In `group`, each one's id is its place."""

    def __init__(self, name: str, buttons: Iterable[QPushButton]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.body.setContentsMargins(3, 3, 3, 3)
        self.header.setSpacing(2)
        self.group = QButtonGroup(self)
        for place, button in enumerate(buttons):
            button.setCheckable(True)
            self.group.addButton(button, place)
            self.header.addWidget(button)
