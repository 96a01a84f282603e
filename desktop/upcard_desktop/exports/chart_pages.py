"""Sets a sheet on paper: over the whole page, or as a card to cut out and fold."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from upcard.blackjack.strategy.rows import Stage
from upcard_desktop.exports.chart_sheet import Block, ChartSheet, Notes, key
from upcard_desktop.exports.strips import (
    BLACK,
    GREY,
    Run,
    Setting,
    Strip,
    flowed,
    gap,
    line,
    placed,
    stacked,
)

# A full page's lengths are in units of which Letter paper is this size.
_PAGE = QSizeF(800, 1035)
_MARGIN = 48
_INSIDE = _PAGE.width() - 2 * _MARGIN
_GUTTER = 24
_FACT_NAMES = 124
# The first that fits one page is used.
_SETTINGS = [Setting(row, min(13, row - 3), 9, 12 if row > 20 else 11) for row in range(30, 12, -1)]
_OVER_PAGES = Setting(22, 12, 9, 11)

# A card's are in half points. Folded, it is as large as a bank card: 85.6 by 54 mm.
_CARD_UNIT = 0.5
_PANEL = QSizeF(485.3, 306.1)
_PADDING = 11
_CARD_MARGIN = 72
_CUT_MARK = (6, 26)
# The first that needs fewest panels is used.
_ON_A_CARD = [Setting(22, 17, 13, 15), Setting(21, 16, 12, 14), Setting(19, 15, 12, 13)]
_HOW_TO_FOLD = "Print at actual size. Cut along the solid line, and fold along the dashes."


class Leaf(NamedTuple):
    """One page."""

    content: Strip
    # The points in one of its units.
    unit: float

    def draw(self, painter: QPainter, dots_a_point: float) -> None:
        painter.save()
        painter.scale(dots_a_point * self.unit, dots_a_point * self.unit)
        self.content.draw(painter)
        painter.restore()


def leaves(sheet: ChartSheet, paper: QSizeF) -> list[Leaf]:
    """`paper` is in points."""
    if sheet.pocket:
        return [Leaf(each, _CARD_UNIT) for each in _cards(sheet, paper / _CARD_UNIT)]
    unit = min(paper.width() / _PAGE.width(), paper.height() / _PAGE.height())
    pages = _full_pages(sheet, paper.height() / unit - 2 * _MARGIN)
    return [Leaf(placed([(_MARGIN, _MARGIN, page)]), unit) for page in pages]


def _full_pages(sheet: ChartSheet, height: float) -> list[Strip]:
    title, blocks = line(sheet.title, _INSIDE, 24, bold=True), sheet.blocks()
    height -= title.height
    for setting in _SETTINGS:
        runs = [_facts(sheet, setting), _columns(blocks, setting)]
        runs += _footing(sheet, blocks, setting, _INSIDE)
        if sum(run.whole.height for run in runs) <= height:
            break
    else:
        setting = _OVER_PAGES
        main = [block for block in blocks if block.stage is Stage.MAIN]
        runs = [_facts(sheet, setting), _columns(main, setting)]
        runs += _footing(sheet, blocks, setting, _INSIDE)
        if further := blocks[len(main) :]:
            runs.append(_columns(further, setting))
    return [stacked([title, page]) for page in flowed(runs, height)]


def _facts(sheet: ChartSheet, setting: Setting) -> Run:
    def fact(name: str, text: str) -> Strip:
        label = line(name, _FACT_NAMES - 6, setting.text, ink=GREY)
        lines = stacked(setting.paragraph(text, _INSIDE - _FACT_NAMES))
        return placed([(0, 2, label), (_FACT_NAMES, 2, lines)])

    return Run([], [fact(*each) for each in sheet.facts().items()])


def _columns(blocks: Sequence[Block], setting: Setting) -> Run:
    width = (_INSIDE - _GUTTER) / 2
    strips = [placed([(0, 4, setting.block(block, width).whole)]) for block in blocks]
    ways = (
        placed([(0, 0, stacked(strips[:cut])), (width + _GUTTER, 0, stacked(strips[cut:]))])
        for cut in range(1, len(strips) + 1)
    )
    return Run([], [min(ways, key=lambda way: way.height)])


def _footing(
    sheet: ChartSheet, blocks: Sequence[Block], setting: Setting, width: float
) -> list[Run]:
    notes = (Notes("", sheet.remarks(blocks)), *sheet.notes)
    return [setting.key(key(blocks), width), *(setting.notes(each, width) for each in notes)]


def _panels(sheet: ChartSheet, setting: Setting) -> list[Strip]:
    """Unless it is the usual chart, every panel says which, since any may be the one in view."""
    blocks, width = sheet.blocks(), _PANEL.width() - 2 * _PADDING
    named = sheet.cards_left or sheet.own
    title = line(sheet.title, width, setting.text, bold=sheet.cards_left) if named else gap(0)
    facts = [f"{name}: {text}" for name, text in sheet.facts().items()]
    runs = [setting.block(block, width) for block in blocks]
    runs += [
        *_footing(sheet, blocks, setting, width),
        setting.notes(Notes("The game", facts), width),
    ]
    room = _PANEL.height() - 2 * _PADDING - title.height
    return [stacked([title, panel]) for panel in flowed(runs, room)]


def _cards(sheet: ChartSheet, paper: QSizeF) -> list[Strip]:
    ways = (_panels(sheet, setting) for setting in _ON_A_CARD)
    panels = min(ways, key=lambda way: math.ceil(len(way) / 2))
    across = min(2, max(1, int((paper.width() - 2 * _CARD_MARGIN) // _PANEL.width())))
    most = across * max(1, int((paper.height() - 3 * _CARD_MARGIN) // _PANEL.height()))
    left = (paper.width() - across * _PANEL.width()) / 2
    advice = line(_HOW_TO_FOLD, across * _PANEL.width(), 18, ink=GREY)
    cards = (_card(panels[start : start + most], across) for start in range(0, len(panels), most))
    return [placed([(left, _CARD_MARGIN, advice), (left, 2 * _CARD_MARGIN, it)]) for it in cards]


def _card(panels: Sequence[Strip], across: int) -> Strip:
    across = min(across, len(panels))
    down = math.ceil(len(panels) / across)
    parts = [(0.0, 0.0, Strip(down * _PANEL.height(), partial(_draw_guides, across, down)))]
    for place, panel in enumerate(panels):
        row, column = divmod(place, across)
        parts.append((column * _PANEL.width() + _PADDING, row * _PANEL.height() + _PADDING, panel))
    return placed(parts)


def _draw_guides(across: int, down: int, painter: QPainter) -> None:
    width, height = across * _PANEL.width(), down * _PANEL.height()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(BLACK), 1))
    painter.drawRect(QRectF(0, 0, width, height))
    near, far = _CUT_MARK
    for x, outward in ((0, -1), (width, 1)):
        for y, downward in ((0, -1), (height, 1)):
            painter.drawLine(QLineF(x + near * outward, y, x + far * outward, y))
            painter.drawLine(QLineF(x, y + near * downward, x, y + far * downward))
    painter.setPen(QPen(QColor(GREY), 1, Qt.PenStyle.DashLine))
    for column in range(1, across):
        painter.drawLine(QLineF(column * _PANEL.width(), 0, column * _PANEL.width(), height))
    for row in range(1, down):
        painter.drawLine(QLineF(0, row * _PANEL.height(), width, row * _PANEL.height()))
