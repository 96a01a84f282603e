"""The sheet's pages, as wide as there is room for."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from upcard_desktop.exports.chart_files import local_paper
from upcard_desktop.exports.chart_pages import Leaf, leaves
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.theme import colors

_BETWEEN_PAGES = 12  # points
_STALE_OPACITY = 0.25


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sheet: ChartSheet | None = None
        self.pages: list[Leaf] = []
        self._paper = QSizeF(local_paper().sizePoints())

    def show_sheet(self, sheet: ChartSheet | None) -> None:
        """With none, the last one stays in view, faded."""
        if sheet != self.sheet:
            self.sheet = sheet
            self.pages = leaves(sheet, self._paper) if sheet else self.pages
            self._fit()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self._scale
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, leaf in enumerate(self.pages):
                top = number * (self._paper.height() + _BETWEEN_PAGES) * scale
                page = QRectF(0, top, self.width(), self._paper.height() * scale)
                if not page.intersects(QRectF(event.rect())):
                    continue
                painter.save()
                painter.setPen(QColor(colors().border))
                painter.setBrush(Qt.GlobalColor.white)
                painter.drawRect(page.adjusted(0.5, 0.5, -0.5, -0.5))
                painter.translate(0, top)
                painter.setOpacity(1 if self.sheet else _STALE_OPACITY)
                leaf.draw(painter, scale)
                painter.restore()

    @property
    def _scale(self) -> float:
        return self.width() / self._paper.width()

    def _fit(self) -> None:
        height = len(self.pages) * (self._paper.height() + _BETWEEN_PAGES) - _BETWEEN_PAGES
        self.setMinimumHeight(max(0, round(height * self._scale)))
