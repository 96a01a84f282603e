"""Buttons that stand for actions, and the Undo and Redo pair of any page."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAction, QKeySequence, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from upcard_desktop.widgets.panel import tooltip

BUTTON_GAP = 8
_UNDO_WIDTH = 140


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class Button(QPushButton):
    """Reached by Tab, but a click leaves the keyboard with the page."""

    def __init__(self, text: str = "", *, kind: str = "") -> None:
        super().__init__(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("kind", kind)


class ActionButton(Button):
    """Follows its action's text and state."""

    def __init__(self, action: QAction, *, kind: str = "") -> None:
        super().__init__(kind=kind)
        self._action = action
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        action = self._action
        self.setText(action.text().replace("&", ""))
        self.setEnabled(action.isEnabled())
        keys = keys_of(action)
        self.setToolTip(tooltip(action.toolTip() + (f" ({keys})" if keys else "")))


class UndoButtons(QWidget):
    """Each names its step. Their widths are fixed, so that they stay under a clicking mouse."""

    def __init__(self, stack: QUndoStack) -> None:
        super().__init__()
        self._stack = stack
        self.undo = Button()
        self.redo = Button()
        self.undo.clicked.connect(stack.undo)
        self.redo.clicked.connect(stack.redo)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(BUTTON_GAP)
        for button in (self.undo, self.redo):
            button.setFixedWidth(_UNDO_WIDTH)
            layout.addWidget(button)
        stack.indexChanged.connect(self._follow)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        stack = self._stack
        for button, text, possible in (
            (self.undo, f"Undo {stack.undoText()}".strip(), stack.canUndo()),
            (self.redo, f"Redo {stack.redoText()}".strip(), stack.canRedo()),
        ):
            room = _UNDO_WIDTH - 20
            shown = button.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
            button.setText(shown.replace("&", "&&"))
            button.setAccessibleName(text)
            button.setToolTip(tooltip(text) if shown != text else "")
            button.setEnabled(possible)
