"""What the window needs from a page."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QUndoStack
from PySide6.QtWidgets import QWidget


class Page(QWidget):
    """The window lists a page by its title, and routes Undo and its menu while it is shown."""

    # `menu_actions` would now give others.
    menu_changed = Signal()

    def __init__(self, title: str, undo_stack: QUndoStack) -> None:
        super().__init__()
        self.title = title
        self.undo_stack = undo_stack
        self.setAccessibleName(title)

    def release(self) -> None:
        """Let go of any open file: the window is closing, and its jobs have stopped."""

    def menu_actions(self) -> list[QAction]:
        """The page's own menu."""
        return []

    def key_actions(self) -> list[QAction]:
        """Those whose keys are in the list of shortcuts."""
        return [*self.menu_actions(), *self.findChildren(QAction)]

    def typing_keys(self) -> list[tuple[str, str]]:
        """Keys that belong to no menu item, each with what it does."""
        return []
