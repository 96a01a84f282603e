"""The key under a chart. It explains numbers, free bets and doubled hands only where they are."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.chart import Cell
from upcard.blackjack.strategy.layout import UNREACHED, counts_cards
from upcard_desktop.pages.strategy.cell_art import Tiles
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.panel import Label

_SWATCH_HEIGHT = 19
_TOP, _SPACING = 6, 2


class _Entry(NamedTuple):
    codes: str
    action: Action | None
    meaning: str
    marked: bool = False
    free: bool = False
    struck: bool = False


_STAND = _Entry("S", Action.STAND, "Stand")
_DIFFERS = _Entry("", Action.HIT, "Differs from a full shoe", marked=True)
_SURRENDER = _Entry("Rh Rs Rp", Action.SURRENDER, "Surrender, else hit, stand or split")
_USUAL = (
    (
        _STAND,
        _Entry("H", Action.HIT, "Hit"),
        _Entry("P", Action.SPLIT, "Split"),
        _Entry("Dh Ds", Action.DOUBLE, "Double, else hit or stand"),
    ),
    (_SURRENDER, _DIFFERS),
)
_COUNTED = (
    _Entry("S4", Action.STAND, "Stand, but hit with 4 cards or more"),
    _Entry("D5", Action.DOUBLE, "Double only with fewer than 5 cards"),
)
_FREE = (
    _Entry("P", Action.SPLIT, "Underlined: free, with two cards", free=True),
    _Entry("Dp", Action.DOUBLE, "Double, else split"),
)
_RESCUE = _Entry("R", Action.RESCUE, "Rescue: give up half the stake")
_REDOUBLE = _Entry("D", Action.DOUBLE, "Double again")
_UNREACHED = (_Entry("", None, UNREACHED.capitalize()), _DIFFERS)
_COSTS = _Entry("", Action.HIT, "Costs you", marked=True)
_FORBIDDEN = _Entry("Rh", Action.HIT, "Not allowed here, so it falls back", struck=True)
_WITH_DAS = _Entry("Ph", Action.SPLIT, "Split only with DAS")


class _Swatch(QWidget):
    def __init__(self, code: str, entry: _Entry) -> None:
        super().__init__()
        self._code, self._entry = code, entry
        self.setAccessibleName(code or ("Marked corner" if entry.marked else "Empty cell"))
        self.setFixedSize(24, _SWATCH_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        entry = self._entry
        with QPainter(self) as painter:
            tiles = Tiles(painter, self.width(), self.height())
            tile = tiles.of(
                self._code, entry.action, marked=entry.marked, free=entry.free, struck=entry.struck
            )
            painter.drawPixmap(0, 0, tile)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Legend")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, _TOP, 0, 0)
        layout.setSpacing(_SPACING)
        self._lines = layout
        self._shown: list[tuple[_Entry, ...]] = []
        self.explain([], doubled=False, free=False)

    def explain(self, cells: Sequence[Cell], *, doubled: bool, free: bool) -> None:
        """`cells` has one of each code on show."""
        shown = [*_USUAL, *[_COUNTED] * any(map(counts_cards, cells)), *[_FREE] * free]
        if doubled:
            actions = {cell.action for cell in cells}
            plays = tuple(each for each in (_STAND, _REDOUBLE, _RESCUE) if each.action in actions)
            shown = [plays, _UNREACHED]
        self._show(shown)

    def explain_own(self, *, doubled: bool, counted: bool, free: bool) -> None:
        usual = [_USUAL[0], (_SURRENDER, _WITH_DAS), *[_COUNTED] * counted, *[_FREE] * free]
        self._show([*([(_STAND, _REDOUBLE, _RESCUE)] if doubled else usual), (_COSTS, _FORBIDDEN)])

    def _show(self, shown: list[tuple[_Entry, ...]]) -> None:
        if shown == self._shown:
            return
        self._shown = shown
        for old in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.hide()
            old.deleteLater()
        for entries in shown:
            self._lines.addWidget(_line(entries))
        self.setFixedHeight(_TOP + len(shown) * (_SWATCH_HEIGHT + _SPACING) - _SPACING)


def _line(entries: tuple[_Entry, ...]) -> QWidget:
    line = QWidget()
    layout = QHBoxLayout(line)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    for entry in entries:
        for code in entry.codes.split(" "):
            layout.addWidget(_Swatch(code, entry))
        layout.addWidget(Label(entry.meaning, tone=Tone.MUTED, size=Size.SMALL))
        layout.addSpacing(10)
    layout.addStretch()
    return line
