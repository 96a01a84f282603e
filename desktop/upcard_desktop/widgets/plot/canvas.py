"""Draws a Drawing with pyqtgraph: fixed axes, with no panning, zooming or menu."""

import math
from collections.abc import Callable, Iterator

import numpy as np
import pyqtgraph as pg  # type: ignore[import-untyped]
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QPen
from PySide6.QtWidgets import QGraphicsItem, QWidget

from upcard_desktop.theme import Colors, Size, colors, font
from upcard_desktop.widgets.plot.drawing import Axis, Band, Bars, Dots, Drawing, Mark, Reading

_TICKS_ACROSS = 12
_TICKS_UP = 6
# Wide enough for most ticks, so that plots above one another line up.
_LEAST_AXIS_WIDTH = 52
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    # The reading under the mouse or the keyboard; empty if there is none.
    read = Signal(str)

    def __init__(
        self, parent: QWidget | None, palette: Callable[[], Colors] = colors, weight: int = 1
    ) -> None:
        """`weight` thickens every line, for a picture that is drawn large."""
        self.drawing: Drawing | None = None
        self._colors, self._weight = palette, weight
        super().__init__(parent)
        self.stale = False
        self._place: int | None = None
        self._marker = pg.ScatterPlotItem(size=11, brush=None)
        self._item = pg.PlotItem(enableMenu=False)
        self._item.setMouseEnabled(False, False)
        self._item.hideButtons()
        # Or an axis of shares is labelled "(x0.001)".
        self._item.getAxis("bottom").enableAutoSIPrefix(False)
        # Room for a tick at the very top.
        self._item.layout.setContentsMargins(1, 6, 1, 1)
        self.setCentralItem(self._item)
        self.setAntialiasing(True)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def draw(self, drawing: Drawing) -> None:
        self.drawing, self.stale = drawing, False
        self._redraw()

    def mark_stale(self) -> None:
        if not self.stale:
            self.stale = True
            self._redraw()

    def across_at(self, position: QPointF) -> float:
        """The value on the bottom axis at a point of the viewport."""
        return float(self._item.vb.mapSceneToView(QPointF(self.mapToScene(position.toPoint()))).x())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.drawing is None or not self.drawing.readings:
            return
        view, scattered = self._item.vb, self.drawing.scattered
        mouse = view.mapSceneToView(QPointF(self.mapToScene(event.position().toPoint())))
        width, height = view.viewPixelSize()
        distances = [
            math.hypot((each.x - mouse.x()) / width, scattered * (each.y - mouse.y()) / height)
            for each in self.drawing.readings
        ]
        self._point_at(distances.index(min(distances)))

    def leaveEvent(self, event: QEvent) -> None:
        if not self.hasFocus():
            self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(len(self._readings) // 2)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._point_at(max((self._place or 0) + step, 0))
        else:
            event.ignore()

    @property
    def _readings(self) -> list[Reading]:
        return [] if self.stale or self.drawing is None else list(self.drawing.readings)

    def _point_at(self, place: int | None) -> None:
        readings = self._readings
        self._place = place and min(place, max(len(readings) - 1, 0))
        shown = [] if self._place is None else readings[self._place : self._place + 1]
        self._marker.setData([each.x for each in shown], [each.y for each in shown])
        text = shown[0].text if shown else ""
        self.setAccessibleDescription("out of date" if self.stale else text)
        self.read.emit(text)

    def _redraw(self) -> None:
        if (drawing := self.drawing) is None:
            return
        across, up = drawing.across, drawing.up
        self.setBackground(self._colors().panel)
        self._item.clear()
        self._item.setRange(xRange=(across.low, across.high), yRange=(up.low, up.high), padding=0)
        self._dress("bottom", across, _ticks(across, _TICKS_ACROSS))
        levels = _ticks(up, _TICKS_UP)
        self._dress("left", up, levels)
        for level in levels:
            pen = self._pen(self._colors().raised if level else self._colors().border)
            self._item.addItem(pg.InfiniteLine(level, angle=0, pen=pen))
        for mark in drawing.marks:
            for item in self._items(mark) if mark.x else ():
                self._item.addItem(item)
        self._marker.setPen(self._pen(self._colors().text, 2))
        self._item.addItem(self._marker)
        self._point_at(self._place)

    def _dress(self, side: str, axis: Axis, ticks: list[float]) -> None:
        item, face = self._item.getAxis(side), font(Size.SMALL)
        color = self._colors().stale if self.stale else self._colors().muted
        texts = [axis.tick_text(tick) for tick in ticks]
        item.setTicks([list(zip(ticks, texts, strict=True))])
        item.setStyle(tickFont=face, tickLength=0, tickAlpha=0, tickTextOffset=6)
        item.setPen(pg.mkPen(None))
        item.setTextPen(color)
        if side == "bottom":
            item.setLabel(axis.title, color=color)
            item.label.setFont(face)
        else:
            widest = max(map(QFontMetrics(face).horizontalAdvance, texts), default=0)
            item.setWidth(max(widest + 10, _LEAST_AXIS_WIDTH))

    def _items(self, mark: Mark) -> Iterator[QGraphicsItem]:
        color = QColor(self._colors().stale if self.stale else getattr(self._colors(), mark.color))
        x = np.array(mark.x)
        if isinstance(mark, Band):
            color.setAlphaF(0.3)
            edges = (pg.PlotCurveItem(x, np.array(y)) for y in (mark.low, mark.high))
            yield pg.FillBetweenItem(*edges, brush=color)
            return
        y = np.array(mark.y)
        if isinstance(mark, Bars):
            yield pg.BarGraphItem(x=x, height=y, width=mark.width, brush=color, pen=pg.mkPen(None))
            pen = self._pen(self._colors().stale if self.stale else self._colors().text)
            yield pg.ErrorBarItem(x=x, y=y, height=2 * np.array(mark.errors), pen=pen)
        elif isinstance(mark, Dots):
            color.setAlphaF(0.6)
            yield pg.ScatterPlotItem(x, y, size=5, brush=color, pen=None)
        else:
            pen = self._pen(color, 1 if mark.dashed else 2)
            pen.setStyle(Qt.PenStyle.DashLine if mark.dashed else Qt.PenStyle.SolidLine)
            yield pg.PlotCurveItem(x, y, pen=pen, antialias=True)

    def _pen(self, color: str | QColor, width: int = 1) -> QPen:
        pen = QPen(QColor(color), width * self._weight)
        pen.setCosmetic(True)
        return pen


def _ticks(axis: Axis, most: int) -> list[float]:
    """Round numbers: multiples of 1, 2 or 5 times a power of ten."""
    least = max((axis.high - axis.low) / most, axis.least_step)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= least)
    return [step * n for n in range(math.ceil(axis.low / step), math.floor(axis.high / step) + 1)]
