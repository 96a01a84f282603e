"""Buttons that stand for actions, and the Undo and Redo pair of any page."""

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from upcard_desktop.widgets.panel import tooltip

BUTTON_GAP = 8

_LONGEST_USUAL_STEP = "Undo rule change"
_STEP_MARGINS = 12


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


class StepButton(Button):
    """Names its step if that fits. Its width is steady, to stay under a clicking mouse."""

    def __init__(self, verb: str, step: str, possible: bool) -> None:
        super().__init__()
        self._verb = verb
        self.setEnabled(possible)
        self.name_step(step)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(_LONGEST_USUAL_STEP) + _STEP_MARGINS + 2
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @Slot(str)
    def name_step(self, step: str) -> None:
        self.setAccessibleName(f"{self._verb} {step}".strip())
        self._fit_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        text = self.accessibleName()
        fits = self.fontMetrics().horizontalAdvance(text) <= self.width() - _STEP_MARGINS
        shown = text if fits else self._verb
        self.setText(shown.replace("&", "&&"))
        self.setToolTip(tooltip(text) if shown != text else "")


class UndoButtons(QWidget):
    def __init__(self, stack: QUndoStack) -> None:
        super().__init__()
        self.undo = StepButton("Undo", stack.undoText(), stack.canUndo())
        self.redo = StepButton("Redo", stack.redoText(), stack.canRedo())
        self.undo.clicked.connect(stack.undo)
        self.redo.clicked.connect(stack.redo)
        # The stack signals even while it is destroyed, so no slot may ask it anything.
        stack.undoTextChanged.connect(self.undo.name_step)
        stack.redoTextChanged.connect(self.redo.name_step)
        stack.canUndoChanged.connect(self.undo.setEnabled)
        stack.canRedoChanged.connect(self.redo.setEnabled)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(BUTTON_GAP)
        layout.addWidget(self.undo)
        layout.addWidget(self.redo)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
