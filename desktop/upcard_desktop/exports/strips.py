"""A sheet's rows and lines, as strips to be stacked on white paper whatever the window's theme."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.layout import UP_CARDS, with_tens
from upcard_desktop.exports.chart_sheet import BETWEEN, Block, Notes, Square
from upcard_desktop.theme import font

BLACK, WHITE, GREY = "#000000", "#ffffff", "#4a4a4a"
# Fill and letters. The hues are the window's, but far apart in lightness for black and white.
INKS = {
    Action.HIT: (WHITE, BLACK),
    Action.STAND: ("#f8dc7c", BLACK),
    Action.SPLIT: ("#7fb0ee", BLACK),
    Action.DOUBLE: ("#1f7a4d", WHITE),
    Action.SURRENDER: ("#4d0f16", WHITE),
}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEADING = 1.3
_LABEL_WIDTH = 46
_SAMPLE_WIDTH = 32
_KEY_COLUMN = 150
# Of a run that must be broken, at the foot of a panel.
_FEWEST_LEFT = 4


class Strip(NamedTuple):
    height: float
    # With the origin at its top left.
    draw: Callable[[QPainter], None]


class Run(NamedTuple):
    """Strips that stay together if they can. If they cannot, each part has the head."""

    head: Sequence[Strip]
    body: Sequence[Strip]

    @property
    def whole(self) -> Strip:
        return stacked([*self.head, *self.body])


@dataclass(frozen=True, slots=True)
class Setting:
    """The least height of a row, and the sizes of type."""

    row: float
    code: int
    index: int
    text: int
    heading: int = 14

    def block(self, block: Block, width: float) -> Run:
        def draw(name: str, cells: Iterable[Square | str], tall: float, painter: QPainter) -> None:
            label = QRectF(0, 0, _LABEL_WIDTH - 5, tall)
            _write(painter, label, with_tens(name), self.code, bold=True, align=_RIGHT)
            step = (width - _LABEL_WIDTH) / len(UP_CARDS)
            for column, cell in enumerate(cells):
                box = QRectF(_LABEL_WIDTH + column * step, 0, step, tall)
                if isinstance(cell, Square):
                    self._draw_square(painter, box, cell)
                else:
                    _write(painter, box, with_tens(cell), self.code, bold=True, align=_CENTRE)

        body = []
        for name, row in block.rows.items():
            squares = [row.get(up, Square("–", Action.HIT, "")) for up in UP_CARDS]
            lines = max(len(square.indices) for square in squares)
            tall = max(self.row, self.code + 3 + lines * (self.index + 1))
            body.append(Strip(tall, partial(draw, name, squares, tall)))
        ups = Strip(self.code + 5, partial(draw, "", UP_CARDS, self.code + 5))
        return Run([*self._title(block.title, width), ups], body)

    def key(self, squares: Sequence[Square], width: float) -> Run:
        columns, tall = int(width // _KEY_COLUMN), self.text + 6
        step = width / columns

        def draw(entries: Sequence[tuple[int, int, Square]], painter: QPainter) -> None:
            for column, span, square in entries:
                box = QRectF(column * step, 0, _SAMPLE_WIDTH, tall)
                self._draw_square(painter, box, square)
                beside = QRectF(box.right() + 5, 0, span * step - _SAMPLE_WIDTH - 8, tall)
                _write(painter, beside, square.meaning.capitalize(), self.text)

        lines: list[list[tuple[int, int, Square]]] = []
        column = columns
        for square in squares:
            needed = _SAMPLE_WIDTH + 4 + _advance(square.meaning, paper_font(self.text))
            span = min(columns, math.ceil(needed / step))
            if column + span > columns:
                lines.append([])
                column = 0
            lines[-1].append((column, span, square))
            column += span
        return Run([gap(8)], [Strip(tall + 3, partial(draw, entries)) for entries in lines])

    def notes(self, notes: Notes, width: float) -> Run:
        body = [each for text in notes.paragraphs for each in self.paragraph(text, width)]
        return Run(self._title(notes.title, width) if notes.title else [gap(2)], body)

    def paragraph(self, text: str, width: float) -> list[Strip]:
        """A list is broken between its items, so that no rule is cut in two."""
        between = BETWEEN if BETWEEN in text else " "
        first, *items = text.split(between)
        lines, face = [first], paper_font(self.text)
        for item in items:
            if _advance(lines[-1] + between + item, face) > width:
                lines.append(item)
            else:
                lines[-1] += between + item
        return [line(each, width, self.text) for each in lines]

    def _title(self, text: str, width: float) -> list[Strip]:
        return [gap(4), line(text, width, self.heading, bold=True)]

    def _draw_square(self, painter: QPainter, box: QRectF, square: Square) -> None:
        # A rescue has the letter of a surrender, and its colour.
        fill, ink = INKS.get(square.action, INKS[Action.SURRENDER])
        painter.setPen(QPen(QColor(GREY), 0.5))
        painter.setBrush(QColor(fill))
        painter.drawRect(box)
        step = self.index + 1
        top = box.center().y() - (self.code + step * len(square.indices)) / 2
        place = QRectF(box.left() + 1.5, top, box.width() - 3, self.code)
        bold = square.action is not Action.HIT
        _write(painter, place, square.code, self.code, bold=bold, ink=ink, align=_CENTRE)
        for index in square.indices:
            place = QRectF(place.left(), place.bottom(), place.width(), step)
            _write(painter, place, index, self.index, ink=ink, align=_CENTRE)


def gap(height: float) -> Strip:
    return Strip(height, lambda _: None)


def line(text: str, width: float, size: int, *, bold: bool = False, ink: str = BLACK) -> Strip:
    box = QRectF(0, 0, width, size * _LEADING)
    return Strip(box.height(), lambda painter: _write(painter, box, text, size, bold=bold, ink=ink))


def placed(parts: Sequence[tuple[float, float, Strip]]) -> Strip:
    """Each with its left and top."""

    def draw(painter: QPainter) -> None:
        for left, top, strip in parts:
            painter.save()
            painter.translate(left, top)
            strip.draw(painter)
            painter.restore()

    return Strip(max((top + strip.height for _, top, strip in parts), default=0), draw)


def stacked(strips: Iterable[Strip]) -> Strip:
    parts, top = [], 0.0
    for strip in strips:
        parts.append((0.0, top, strip))
        top += strip.height
    return placed(parts)


def flowed(runs: Iterable[Run], height: float) -> list[Strip]:
    """Into as many panels of this height as they need."""
    panels: list[list[Strip]] = [[]]

    def fits(*strips: Strip) -> bool:
        return not panels[-1] or sum(each.height for each in (*panels[-1], *strips)) <= height

    for run in runs:
        if not fits(
            *run.head, *(run.body if run.whole.height <= height else run.body[:_FEWEST_LEFT])
        ):
            panels.append([])
        panels[-1] += [*run.head, *run.body[:1]]
        for strip in run.body[1:]:
            if not fits(strip):
                panels.append([*run.head])
            panels[-1].append(strip)
    return [stacked(panel) for panel in panels]


def paper_font(size: int, *, bold: bool = False) -> QFont:
    face = font(bold=bold)
    face.setPixelSize(size)
    # Hinted widths are wrong at any other scale.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


def _advance(text: str, face: QFont) -> float:
    return QFontMetricsF(face).horizontalAdvance(text)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    *,
    bold: bool = False,
    ink: str = BLACK,
    align: Qt.AlignmentFlag = _LEFT,
) -> None:
    """One line, in narrower type if need be: paper has no tooltip for what is cut off."""
    face = paper_font(size, bold=bold)
    squeeze = min(1.0, box.width() / max(_advance(text, face), 1))
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(squeeze, 1)
    painter.setFont(face)
    painter.setPen(QColor(ink))
    flags = align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
    painter.drawText(QRectF(0, 0, box.width() / squeeze, box.height()), flags, text)
    painter.restore()
