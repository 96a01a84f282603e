"""Tabs of which the last few wait behind More, until one of them is asked for."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QTabWidget

from upcard_desktop.widgets.buttons import Button


class FoldingTabs(QTabWidget):
    def __init__(self, usual: int, more: str) -> None:
        super().__init__()
        self._usual = usual
        self._asked = False
        self.more_button = Button("More", kind="link")
        self.more_button.setToolTip(more)
        self.more_button.clicked.connect(self._unfold)
        self.setCornerWidget(self.more_button)

    def setCurrentIndex(self, index: int) -> None:
        # Qt will not turn to a hidden tab.
        if index >= self._usual:
            self._unfold()
        super().setCurrentIndex(index)

    def show_all(self, shown: bool) -> None:
        shown = shown or self._asked or self.currentIndex() >= self._usual
        for place in range(self._usual, self.count()):
            self.setTabVisible(place, shown)
        self.more_button.setVisible(not shown)

    @Slot()
    def _unfold(self) -> None:
        self._asked = True
        if self.more_button.hasFocus():
            self.tabBar().setFocus()
        self.show_all(True)
