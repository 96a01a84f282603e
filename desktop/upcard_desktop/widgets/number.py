"""A spin box for a page on which digits are also cards."""

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtWidgets import QApplication, QSpinBox


class Number(QSpinBox):
    """Gives the keyboard back after a click or Enter, so that typed digits are cards again."""

    def __init__(self, name: str, highest: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(1, highest)
        self.setKeyboardTracking(False)
        # A drop is meant for the page.
        self.lineEdit().setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editingFinished.connect(self._let_go)
        self.valueChanged.connect(self._after_step)

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    @Slot()
    def _after_step(self) -> None:
        if QApplication.mouseButtons():
            self._let_go()

    @Slot()
    def _let_go(self) -> None:
        page = self.parentWidget()
        while page is not None and page.focusPolicy() is Qt.FocusPolicy.NoFocus:
            page = page.parentWidget()
        if page is not None and self.hasFocus():
            page.setFocus()
