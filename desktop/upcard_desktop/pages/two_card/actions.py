"""One way to make an action, for each view of the page."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget


def add_action(
    owner: QWidget, text: str, keys: str, run: Callable[[], object], tip: str = ""
) -> QAction:
    action = QAction(text, owner)
    action.setShortcut(keys)
    action.setAutoRepeat(False)
    action.setToolTip(tip)
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action
