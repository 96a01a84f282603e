"""A small chart of labelled columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from upcard_desktop.theme import Size, Tone, colors, font
from upcard_desktop.widgets.panel import tooltip

_TEXT_HEIGHT = 15
_NARROWEST = 75  # percent of the type's width


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    figure: str  # the value as written above the bar
    description: str  # in full, for the tooltip and for screen readers
    tone: Tone | None = None  # None is the chart's own colour
    foot: str = ""  # a second figure, under the label


class BarChart(QWidget):
    """Bars rise or hang from zero, scaled to fill the height."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.bars: tuple[Bar, ...] = ()
        self._stale = False
        # A painted widget shows a screen reader nothing, so an empty label covers each bar.
        self._covers: list[QLabel] = []

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = tuple(bars)
        self._stale = False
        while len(self._covers) < len(bars):
            self._covers.append(QLabel(self))
        for cover, bar in zip(self._covers, bars, strict=False):
            cover.setAccessibleName(bar.description)
            cover.setToolTip(tooltip(bar.description))
        self._place_covers()
        self.update()

    def mark_stale(self) -> None:
        self._stale = True
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 2 * _TEXT_HEIGHT + 20)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_covers()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        highest = max(0.0, *(bar.value for bar in self.bars))
        lowest = min(0.0, *(bar.value for bar in self.bars))
        scale = (self.height() - self._lines * _TEXT_HEIGHT - 4) / (highest - lowest or 1)
        zero = _TEXT_HEIGHT + 1 + highest * scale
        face, dropped = self._fit()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(face)
            for index, bar in enumerate(self.bars):
                self._paint_bar(painter, bar, self._column(index), zero, scale, dropped)

    def _paint_bar(
        self, painter: QPainter, bar: Bar, column: QRectF, zero: float, scale: float, dropped: str
    ) -> None:
        length = max(abs(bar.value) * scale, 1.0)
        top = zero - length if bar.value >= 0 else zero
        width = min(column.width() * 0.78, 56)
        fill = QColor(colors().chart) if bar.tone is None else bar.tone.color
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Tone.STALE.color if self._stale else fill)
        painter.drawRoundedRect(QRectF(column.center().x() - width / 2, top, width, length), 3, 3)
        has_feet = self._lines > 2
        for text, bottom, tone in (
            (bar.figure.removesuffix(dropped), top, Tone.TEXT),
            (
                bar.label,
                column.bottom() - has_feet * _TEXT_HEIGHT,
                Tone.TEXT if has_feet else Tone.MUTED,
            ),
            (bar.foot.removesuffix(dropped), column.bottom(), Tone.MUTED),
        ):
            painter.setPen((Tone.STALE if self._stale else tone).color)
            line = QRectF(column.left(), bottom - _TEXT_HEIGHT, column.width(), _TEXT_HEIGHT)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    @property
    def _lines(self) -> int:
        return 2 + any(bar.foot for bar in self.bars)

    def _fit(self) -> tuple[QFont, str]:
        """The type, and what to leave off each figure: percent signs give way, and then width."""
        face = font(Size.SMALL)
        measure, room = QFontMetrics(face).horizontalAdvance, self._column(0).width() - 4
        dropped = "%" * any(measure(bar.figure) > room for bar in self.bars)
        widest = max(measure(bar.figure.removesuffix(dropped)) for bar in self.bars)
        if widest > room:
            face.setStretch(max(_NARROWEST, int(100 * room / widest)))
        return face, dropped

    def _column(self, index: int) -> QRectF:
        width = self.width() / len(self.bars)
        return QRectF(index * width, 0, width, self.height())

    def _place_covers(self) -> None:
        for index, cover in enumerate(self._covers):
            cover.setVisible(index < len(self.bars))
            if index < len(self.bars):
                cover.setGeometry(self._column(index).toRect())
