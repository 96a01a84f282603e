"""The list of keys."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.dialogs.opening import resize_within_screen
from upcard_desktop.theme import GAP
from upcard_desktop.widgets.panel import Label, Panel


class ShortcutsDialog(QDialog):
    def __init__(self, groups: Mapping[str, Sequence[tuple[str, str]]], parent: QWidget) -> None:
        """`groups` maps each heading to its keys, each with what it does."""
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        content = QWidget()
        columns = QHBoxLayout(content)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(GAP)
        for heading, keys in groups.items():
            if keys:
                columns.addWidget(_group(heading, keys), len(keys))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setAccessibleName("Keyboard shortcuts")
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(content)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(GAP)
        layout.addWidget(scroller)
        layout.addWidget(button_row(self, QPushButton("Close")))
        resize_within_screen(self, (content.sizeHint() + QSize(60, 90)).boundedTo(QSize(960, 640)))


def _group(heading: str, keys: Sequence[tuple[str, str]]) -> Panel:
    panel = Panel(heading)
    form = QFormLayout()
    form.setHorizontalSpacing(16)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    for key, effect in keys:
        form.addRow(Label(key, bold=True), Label(effect))
    panel.body.addLayout(form)
    panel.body.addStretch()
    return panel
