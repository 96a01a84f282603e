"""Draws a chart on white paper, whatever the window's theme."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from upcard.blackjack.rules import wording
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.split_notes import FALLBACK_NOTE
from upcard.blackjack.strategy.chart import Cell, Grid
from upcard.blackjack.strategy.layout import (
    CHART_EDGE,
    PERFECT_EDGE,
    STAGE_MEANINGS,
    UNREACHED,
    UP_CARDS,
    VIEW_TITLES,
    View,
    block_title,
    counts_cards,
    folded,
    free_notes,
    has_gaps,
    key_cells,
    meaning,
    tables,
    with_tens,
)
from upcard.blackjack.strategy.rows import Section, Stage
from upcard.exports.game_context import shoe_summary
from upcard.exports.strategy_tables import ChartedGame
from upcard.figures import percent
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
_BETWEEN = " · "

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


class _Block(NamedTuple):
    title: str
    grid: Grid


def draw_sheet(painter: QPainter, sheet: ChartSheet, height: float) -> float:
    """Fits the sheet into paper of this height, and returns the height that it needed."""
    blocks = _blocks(sheet)
    key, remarks = _key_lines(blocks), _remarks(sheet)
    top = _draw_heading(painter, sheet)
    key_height = len(key) * _KEY_LINE + len(remarks) * _LINE
    notes_height = _notes_height(sheet.notes) if sheet.notes else 0
    room = height - _MARGIN - top - key_height - notes_height - _LINE

    def fit(columns: Sequence[Sequence[_Block]]) -> float:
        # Each block has a title, and a row of up cards.
        return min(
            (room - _TITLE * len(column)) / sum(len(each.grid) + 1 for each in column)
            for column in columns
        )

    columns = max(((blocks[:cut], blocks[cut:]) for cut in range(1, len(blocks))), key=fit)
    row_height = min(_TALLEST_ROW, fit(columns))
    bottom = top
    for index, column in enumerate(columns):
        corner = QPointF(_MARGIN + index * (_BLOCK_WIDTH + _GUTTER), top)
        for title, grid in column:
            corner.setY(_draw_block(painter, corner, title, grid, row_height))
        bottom = max(bottom, corner.y())

    _draw_key(painter, bottom + _LINE, key, remarks)
    bottom += _LINE + key_height
    if sheet.notes:
        _draw_notes(painter, bottom + 8, sheet.notes)
    return bottom + notes_height + _MARGIN


def _blocks(sheet: ChartSheet) -> list[_Block]:
    """Totals that are played alike share a row, if further tables need the room."""
    shown = tables(sheet.game.chart, sheet.view)
    return [
        _Block(
            block_title(section, sheet.view, stage),
            folded(grid) if len(shown) > 1 and section is not Section.PAIRS else grid,
        )
        for stage, grids in shown.items()
        for section, grid in grids.items()
    ]


def _key_lines(blocks: Sequence[_Block]) -> list[list[Cell]]:
    """One example stands for the codes that differ only in their numbers."""
    cells = key_cells(block.grid for block in blocks)
    plain = [cell for cell in cells if not counts_cards(cell)]
    examples = {re.sub(r"\d", "#", cell.code): cell for cell in cells if counts_cards(cell)}
    short = [cell for cell in examples.values() if cell.otherwise in (None, Action.HIT)]
    long = [cell for cell in examples.values() if cell not in short]
    return [
        group[start : start + across]
        for group, across in ((plain, _KEY_COLUMNS), (short, 2), (long, 1))
        for start in range(0, len(group), across)
    ]


def _remarks(sheet: ChartSheet) -> list[str]:
    shown = tables(sheet.game.chart, sheet.view)
    note = "Columns are the dealer's up card."
    if has_gaps(shown.pop(Stage.MAIN).values()):
        note += " A dash is a hand that this shoe cannot deal."
    if any(has_gaps(grids.values()) for grids in shown.values()):
        note += f" In the tables after the pairs, a dash means that {UNREACHED}."
    if Stage.FREE in shown:
        note += f" A free hand is {STAGE_MEANINGS[Stage.FREE]}."
    return [note, *(f"{with_tens(each)}." for each in free_notes(sheet.game.rules))]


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
        + wording.SPLIT_STRATEGY_NOTES[strategy]
        + (f". {FALLBACK_NOTE}" if chart.split_fallback else ""),
        "Player's edge": _BETWEEN.join(edges),
    }
    top, indent = _MARGIN + 38, 96
    for name, text in facts.items():
        _write(painter, QRectF(_MARGIN, top, indent, _LINE), name, _TEXT, ink=_GREY)
        for line in _wrapped(text, _INSIDE - indent):
            _write(painter, QRectF(_MARGIN + indent, top, _INSIDE - indent, _LINE), line, _TEXT)
            top += _LINE
    return top + 4


def _wrapped(text: str, width: float) -> list[str]:
    """Broken between its items, so that no rule is cut in two."""
    metrics = QFontMetricsF(font(_TEXT))
    first, *items = text.split(_BETWEEN)
    lines = [first]
    for item in items:
        if metrics.horizontalAdvance(lines[-1] + _BETWEEN + item) > width:
            lines.append(item)
        else:
            lines[-1] += _BETWEEN + item
    return lines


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
    # A rescue has the letter of a surrender, and its colour.
    fill, ink = INKS.get(cell.action, INKS[Action.SURRENDER]) if cell else (_WHITE, _GREY)
    painter.setPen(QPen(QColor(_GREY), 0.5))
    painter.setBrush(QColor(fill))
    painter.drawRect(box)
    bold = cell is not None and cell.action is not Action.HIT
    box = box.adjusted(1, 0, -1, 0)
    _write(painter, box, cell.code if cell else "–", size, bold=bold, ink=ink, align=_CENTRE)


def _draw_key(
    painter: QPainter, top: float, key: Sequence[Sequence[Cell]], remarks: Sequence[str]
) -> None:
    for line in key:
        width = _INSIDE / (len(line) if counts_cards(line[0]) else _KEY_COLUMNS)
        for column, cell in enumerate(line):
            box = QRectF(_MARGIN + column * width, top, 28, _KEY_LINE - 4)
            _draw_cell(painter, box, cell, _TEXT - 1)
            beside = QRectF(box.right() + 6, box.top(), width - 38, box.height())
            _write(painter, beside, meaning(cell).capitalize(), _TEXT)
        top += _KEY_LINE
    for remark in remarks:
        _write(painter, QRectF(_MARGIN, top, _INSIDE, _LINE), remark, _TEXT - 1, ink=_GREY)
        top += _LINE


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
