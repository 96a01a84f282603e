"""What tables share: their look and their keys."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from upcard_desktop.theme import Size, font

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole

_STYLE = """
QTableView { selection-color: palette(text); selection-background-color: palette(base); }
QTableView::item { border-bottom: 1px solid palette(base); }
QTableView::item:selected { background: palette(base); border-bottom-color: palette(highlight); }
QHeaderView, QTableCornerButton::section { background: transparent; border: none; }
QHeaderView::section {
    color: palette(placeholder-text); background: transparent; border: none; padding: 0 3px;
}
QLineEdit, QLineEdit:focus { padding: 0 4px; }
QScrollBar:vertical { background: transparent; width: 10px; margin-left: 2px; }
QScrollBar::handle:vertical { background: #8792a4; border-radius: 4px; min-height: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
"""


class WholeLinesView(QTableView):
    """Scrolled to its end, a plain table cuts its top line. This leaves the spare room below."""

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._start_on_a_line()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._start_on_a_line()

    def _start_on_a_line(self) -> None:
        if self.verticalScrollMode() == QTableView.ScrollMode.ScrollPerItem:
            self.verticalHeader().setOffsetToSectionPosition(self.verticalScrollBar().value())
            self.updateEditorGeometries()
            self.viewport().update()


class TableView(WholeLinesView):
    # Enter or Space was pressed on this index, or a subclass says that it was clicked.
    chosen = Signal(QModelIndex)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setStyleSheet(_STYLE)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setFont(font(Size.NOTE))
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
            header.setMinimumSectionSize(12)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tabbing in selects, so that it is plain what Enter would choose."""
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.setCurrentIndex(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif self.currentIndex() in self.selectedIndexes() and not event.isAutoRepeat():
            self.chosen.emit(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        """Typing deals a card or enters a bet, so it must not move the selection."""
