"""Holds the pages, and scrolls the one in view when the window is too small for it."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget, QWidget


class PageStack(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._stack = QStackedWidget()
        self.setWidget(self._stack)

    @property
    def scrolls(self) -> bool:
        return self._least().expandedTo(self.maximumViewportSize()) != self.maximumViewportSize()

    def add(self, page: QWidget) -> None:
        self._stack.addWidget(page)

    def show_page(self, page: QWidget) -> None:
        self._stack.setCurrentWidget(page)
        self._fit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().viewportEvent(event)

    def _least(self) -> QSize:
        page = self._stack.currentWidget()
        return page.minimumSizeHint() if page else QSize()

    def _fit(self) -> None:
        # Not `widgetResizable`, which gives wrapped text its liking, and every page the largest's.
        size = self.maximumViewportSize()
        if self.scrolls:
            size = self._least().expandedTo(self.viewport().size())
        self._stack.resize(size)
