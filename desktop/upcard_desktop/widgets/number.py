"""A spin box for a page on which digits are also cards."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QApplication

from upcard_desktop.widgets.fields import Amount


class Number(Amount):
    """Gives the keyboard back after a click or Enter, so that typed digits are cards again."""

    def __init__(self, name: str, highest: int) -> None:
        super().__init__(1, highest)
        self.setAccessibleName(name)
        self.editingFinished.connect(self._let_go)
        self.valueChanged.connect(self._after_step)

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
