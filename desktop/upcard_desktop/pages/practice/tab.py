"""What the Practice page needs from a tab."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from upcard_desktop.pages.practice.context import Context


class Tab(QWidget):
    """The keys of an action added to a tab, or to a widget in it, work only while it is shown."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        # Shown at the right of the row of tabs, if set while the tab is built.
        self.corner: QWidget | None = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def menu_actions(self) -> list[QAction]:
        return self.actions()

    def typing_keys(self) -> list[tuple[str, str]]:
        """Keys that belong to no action, each with what it does."""
        return []
