"""Draws a chart on white paper, whatever the window's theme."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from upcard.blackjack.rules import wording
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.chart import Cell, Grid
from upcard.blackjack.strategy.layout import (
    CHART_EDGE,
    PERFECT_EDGE,
    UP_CARDS,
    VIEW_TITLES,
    View,
    block_title,
    blocks,
    has_gaps,
    key_cells,
    meaning,
    with_tens,
)
from upcard.blackjack.strategy.rows import Section
from upcard.figures import percent
from upcard.files.game_context import shoe_summary
from upcard.files.strategy_tables import ChartedGame
from upcard_desktop.theme import font

# Lengths are in units of which the paper is WIDTH across.
WIDTH = 800
_MARGIN = 48
_INSIDE = WIDTH - 2 * _MARGIN
_GUTTER = 24
_BLOCK_WIDTH = (_INSIDE - _GUTTER) / 2
_LABEL_WIDTH = 50
_TITLE = 24
_TALLEST_ROW = 30
_LINE = 17
_TEXT = 12
_NOTE_LINE = 15
_NOTE_COLUMNS = 3
_KEY_COLUMNS = 4
_KEY_LINE = 22

_BLACK, _WHITE, _GREY = "#000000", "#ffffff", "#4a4a4a"
# Fill and letters. The hues are the window's, but far apart in lightness for black and white.
INKS = {
    Action.HIT: (_WHITE, _BLACK),
    Action.STAND: ("#f8dc7c", _BLACK),
    Action.SPLIT: ("#7fb0ee", _BLACK),
    Action.DOUBLE: ("#1f7a4d", _WHITE),
    Action.SURRENDER: ("#4d0f16", _WHITE),
}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True, slots=True)
class Notes:
    """Short lines, set in three columns under the chart, whose rows shrink to make room."""

    title: str
    lines: Sequence[str]
    # Each runs across the page, under the title.
    captions: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class ChartSheet:
    game: ChartedGame
    view: View
    notes: Notes | None = None


def draw_sheet(painter: QPainter, sheet: ChartSheet, height: float) -> float:
    """Fits the sheet into paper of this height, and returns the height that it needed."""
    grids = blocks(sheet.game.chart, sheet.view)
    key = key_cells(grids.values())
    top = _draw_heading(painter, sheet)
    key_height = math.ceil(len(key) / _KEY_COLUMNS) * _KEY_LINE + _LINE
    notes_height = _notes_height(sheet.notes) if sheet.notes else 0
    room = height - _MARGIN - top - key_height - notes_height - _LINE

    columns = ([Section.HARD], [Section.SOFT, Section.PAIRS])
    # Each block has a title, and a row of up cards.
    fits = (
        (room - _TITLE * len(column)) / sum(len(grids[each]) + 1 for each in column)
        for column in columns
    )
    row_height = min(_TALLEST_ROW, *fits)
    bottom = top
    for index, column in enumerate(columns):
        corner = QPointF(_MARGIN + index * (_BLOCK_WIDTH + _GUTTER), top)
        for section in column:
            title = block_title(section, sheet.view)
            corner.setY(_draw_block(painter, corner, title, grids[section], row_height))
        bottom = max(bottom, corner.y())

    _draw_key(painter, bottom + _LINE, key, has_gaps(grids.values()))
    bottom += _LINE + key_height
    if sheet.notes:
        _draw_notes(painter, bottom + 8, sheet.notes)
    return bottom + notes_height + _MARGIN


def _draw_heading(painter: QPainter, sheet: ChartSheet) -> float:
    chart, shoe, rules = sheet.game
    _write(painter, QRectF(_MARGIN, _MARGIN, _INSIDE, 30), VIEW_TITLES[sheet.view], 24, bold=True)
    strategy = rules.split_strategy
    edges = (
        f"{name} {percent(edge, 3, signed=True, minus='−')}"
        for name, edge in ((CHART_EDGE, chart.chart_ev), (PERFECT_EDGE, chart.ev))
    )
    facts = {
        "Rules": wording.summary(rules),
        "Shoe": shoe_summary(shoe, rules),
        "Split strategy": f"{strategy.upper()}: with perfect play, split hands are "
        + wording.SPLIT_STRATEGY_NOTES[strategy],
        "Player's edge": " · ".join(edges),
    }
    top, indent = _MARGIN + 38, 96
    for name, text in facts.items():
        _write(painter, QRectF(_MARGIN, top, indent, _LINE), name, _TEXT, ink=_GREY)
        _write(painter, QRectF(_MARGIN + indent, top, _INSIDE - indent, _LINE), text, _TEXT)
        top += _LINE
    return top + 4


def _draw_block(
    painter: QPainter, corner: QPointF, title: str, grid: Grid, row_height: float
) -> float:
    left, top = corner.x(), corner.y()
    _write(painter, QRectF(left, top + 8, _BLOCK_WIDTH, _TITLE - 8), title, 14, bold=True)
    top += _TITLE
    width = (_BLOCK_WIDTH - _LABEL_WIDTH) / len(UP_CARDS)
    size = max(1, min(13, round(row_height * 0.68)))

    def box(column: int) -> QRectF:
        return QRectF(left + _LABEL_WIDTH + column * width, top, width, row_height)

    for column, up in enumerate(UP_CARDS):
        _write(painter, box(column), with_tens(up), size, bold=True, align=_CENTRE)
    for name, cells in grid.items():
        top += row_height
        label = QRectF(left, top, _LABEL_WIDTH - 6, row_height)
        _write(painter, label, with_tens(name), size, bold=True, align=_RIGHT)
        for column, up in enumerate(UP_CARDS):
            _draw_cell(painter, box(column), cells.get(up), size)
    return top + row_height


def _draw_cell(painter: QPainter, box: QRectF, cell: Cell | None, size: int) -> None:
    fill, ink = INKS[cell.action] if cell else (_WHITE, _GREY)
    painter.setPen(QPen(QColor(_GREY), 0.5))
    painter.setBrush(QColor(fill))
    painter.drawRect(box)
    bold = cell is not None and cell.action is not Action.HIT
    _write(painter, box, cell.code if cell else "–", size, bold=bold, ink=ink, align=_CENTRE)


def _draw_key(painter: QPainter, top: float, key: Sequence[Cell], gaps: bool) -> None:
    width = _INSIDE / _KEY_COLUMNS
    for index, cell in enumerate(key):
        row, column = divmod(index, _KEY_COLUMNS)
        box = QRectF(_MARGIN + column * width, top + row * _KEY_LINE, 28, _KEY_LINE - 4)
        _draw_cell(painter, box, cell, _TEXT - 1)
        beside = QRectF(box.right() + 6, box.top(), width - 38, box.height())
        _write(painter, beside, meaning(cell).capitalize(), _TEXT)
    top += math.ceil(len(key) / _KEY_COLUMNS) * _KEY_LINE
    note = "Columns are the dealer's up card."
    if gaps:
        note += " A dash is a hand that this shoe cannot deal."
    _write(painter, QRectF(_MARGIN, top, _INSIDE, _LINE), note, _TEXT - 1, ink=_GREY)


def _draw_notes(painter: QPainter, top: float, notes: Notes) -> None:
    _write(painter, QRectF(_MARGIN, top, _INSIDE, _TITLE), notes.title, 14, bold=True)
    top += _TITLE
    for caption in notes.captions:
        _write(painter, QRectF(_MARGIN, top, _INSIDE, _NOTE_LINE), caption, _TEXT - 1, ink=_GREY)
        top += _NOTE_LINE
    width = _INSIDE / _NOTE_COLUMNS
    for index, line in enumerate(notes.lines):
        column, row = divmod(index, _note_rows(notes))
        corner = (_MARGIN + column * width, top + 6 + row * _NOTE_LINE)
        _write(painter, QRectF(*corner, width - 8, _NOTE_LINE), line, _TEXT - 1)


def _notes_height(notes: Notes) -> float:
    return _TITLE + 14 + (len(notes.captions) + _note_rows(notes)) * _NOTE_LINE


def _note_rows(notes: Notes) -> int:
    return math.ceil(len(notes.lines) / _NOTE_COLUMNS)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    *,
    bold: bool = False,
    ink: str = _BLACK,
    align: Qt.AlignmentFlag = _LEFT,
) -> None:
    """One line, in smaller type if need be: paper has no tooltip for what is cut off."""
    face = font(size, bold=bold)
    # Hinted widths are wrong at any other scale.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    needed = QFontMetricsF(face).horizontalAdvance(text)
    if needed > box.width():
        face.setPixelSize(max(1, int(size * box.width() / needed)))
    painter.setFont(face)
    painter.setPen(QColor(ink))
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, text)
