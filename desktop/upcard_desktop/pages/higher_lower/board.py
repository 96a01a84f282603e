"""The cards on the felt, in rows, each with a caption below."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from upcard.cards import Card, Rank
from upcard_desktop.theme import Size, colors, font
from upcard_desktop.widgets.card_art import (
    ASPECT,
    card_outline,
    card_size,
    paint_back,
    paint_face,
    paint_slot,
)

_TALLEST = 220
_CAPTION = 19
_FRAME = 4
_GAP = 12
_TITLE_WIDTH = 96
_WIDEST_CAPTION = 76
_PAST_OPACITY = 0.6


class Spot(NamedTuple):
    """With no card it is face down, or an empty place if it was `skipped`."""

    card: Rank | None = None
    caption: str = ""
    past: bool = False
    aimed: bool = False
    skipped: bool = False


class Line(NamedTuple):
    spots: tuple[Spot, ...]
    title: str = ""


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: tuple[Line, ...] = ()
        self.setAccessibleName("Board")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_lines(self, lines: tuple[Line, ...]) -> None:
        self.lines = lines
        spots = [spot for line in lines for spot in line.spots]
        self.setAccessibleDescription(
            "; ".join(f"{spot.card.name.lower()}, {spot.caption}" for spot in spots if spot.card)
        )
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 190)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line, title, areas in self._arranged():
                painter.setFont(font(Size.NOTE))
                painter.setPen(QColor(colors().felt_text))
                painter.drawText(title, Qt.AlignmentFlag.AlignVCenter, line.title)
                for spot, area in zip(line.spots, areas, strict=True):
                    _paint_spot(painter, spot, area)

    def _arranged(self) -> Iterator[tuple[Line, QRect, list[QRect]]]:
        """The largest cards that fit, with the lines flush left and the whole centred."""
        if not self.lines:
            return
        across = max(len(line.spots) for line in self.lines)
        indent = _TITLE_WIDTH if self.lines[0].title else 0
        widest = (self.width() - indent) / across
        tallest = self.height() / len(self.lines) - _CAPTION - 2 * _FRAME
        size = card_size(int(min(_TALLEST, tallest, (widest - _GAP) / ASPECT)))
        step = min(widest, max(size.width() + _GAP, _WIDEST_CAPTION))
        pitch = size.height() + _CAPTION + 2 * _FRAME
        left = (self.width() - indent - across * step) / 2
        first = left + indent + (step - size.width()) / 2
        top = (self.height() - pitch * len(self.lines)) // 2 + _FRAME + 1
        for line in self.lines:
            lefts = (round(first + index * step) for index in range(len(line.spots)))
            areas = [QRect(QPoint(each, top), size) for each in lefts]
            yield line, QRect(round(left), top, indent, size.height()), areas
            top += pitch


def _paint_spot(painter: QPainter, spot: Spot, area: QRect) -> None:
    ink = QColor(colors().felt_active if spot.aimed else colors().felt_text)
    painter.setOpacity(_PAST_OPACITY if spot.past or spot.skipped else 1)
    if spot.card is not None:
        paint_face(painter, area, Card(spot.card))
    elif spot.skipped:
        paint_slot(painter, area, ink)
    else:
        paint_back(painter, area)
    painter.setOpacity(1)
    if spot.aimed:
        painter.strokePath(card_outline(area, 1 - _FRAME), QPen(ink, 2))
    painter.setPen(ink)
    painter.setFont(font(Size.SMALL))
    below = QRect(area.left(), area.bottom() + _FRAME, area.width(), _CAPTION - 2)
    painter.drawText(below, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, spot.caption)
