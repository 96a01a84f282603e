"""How a cell of the chart is drawn, in the grid and in its legend."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from upcard.blackjack.rules.hands import Action
from upcard_desktop.theme import DARK, Size, colors, font

# On a light panel, and on a dark one. The theme's text reaches a contrast of 4.5 on each.
_FILLS = {
    Action.HIT: ("#e6eaf0", "#343b48"),
    Action.STAND: ("#f7dc8c", "#75591a"),
    Action.DOUBLE: ("#9fdcbb", "#1c6b49"),
    Action.SPLIT: ("#a9cbf7", "#2b5a9c"),
    Action.SURRENDER: ("#f5b1b1", "#93363f"),
    Action.RESCUE: ("#f5b1b1", "#93363f"),
}
_ROOMY = 27  # a cell at least this wide takes larger type
_TIGHT = 11  # the type of a code with numbers in a narrow cell
_LONGEST_LINE = 3


class Tiles:
    """Pictures of cells of one size, in the present theme and at the painter's scale."""

    def __init__(self, painter: QPainter, width: int, height: int) -> None:
        self._shape = (width, height, painter.device().devicePixelRatioF())
        self._theme = colors()

    def of(
        self,
        code: str,
        action: Action | None,
        *,
        marked: bool,
        free: bool = False,
        struck: bool = False,
    ) -> QPixmap:
        """A cell with no action is grey: it is out of date, or empty."""
        theme = self._theme
        fill = theme.raised if action is None else _FILLS[action][theme is DARK]
        ink = theme.stale if action is None else theme.text
        return _tile(*self._shape, code, fill, ink, marked, free, struck)


# A chart has hundreds of cells but few kinds, and is drawn twice at every click.
@lru_cache(maxsize=256)
def _tile(
    width: int,
    height: int,
    scale: float,
    code: str,
    fill: str,
    ink: str,
    marked: bool,
    free: bool,
    struck: bool,
) -> QPixmap:
    tile = QPixmap(round(width * scale), round(height * scale))
    tile.setDevicePixelRatio(scale)
    tile.fill(Qt.GlobalColor.transparent)
    area = QRectF(1, 1, width - 2, height - 2)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(area, 3, 3)
        if marked:
            corner, side = area.topRight(), min(width, height) * 0.3
            painter.setBrush(QColor(ink))
            painter.drawPolygon([corner, corner - QPointF(side, 0), corner + QPointF(0, side)])
        painter.setPen(QColor(ink))
        _write(painter, area, code, Size.BODY if width >= _ROOMY else Size.SMALL, marked, free)
        if struck:
            painter.setPen(QPen(QColor(ink), 1))
            inner = area.adjusted(2, 2, -2, -2)
            painter.drawLine(inner.bottomLeft(), inner.topRight())
    return tile


def _write(painter: QPainter, area: QRectF, code: str, size: int, bold: bool, free: bool) -> None:
    """A code with numbers takes smaller type if need be, and then a line for each play."""

    def fits(size: int) -> bool:
        return QFontMetricsF(font(size, bold=bold)).horizontalAdvance(code) <= area.width() - 1

    lines, tight = [code], not code.isalpha() and not fits(size)
    if tight:
        size = _TIGHT
        if len(code) > _LONGEST_LINE and not fits(size):
            lines = re.findall(r"\D\d*", code)
    face = QFont(font(size, bold=bold))
    if tight:
        face.setStretch(QFont.Stretch.SemiCondensed)
        face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, -0.5)
    face.setUnderline(free)
    painter.setFont(face)
    for place, line in enumerate(lines):
        down = (place - (len(lines) - 1) / 2) * (size - 1)
        painter.drawText(area.translated(0, down), Qt.AlignmentFlag.AlignCenter, line)
