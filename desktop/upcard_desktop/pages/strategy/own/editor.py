"""Changing a cell of the user's chart, from its menu or by typing."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal, Slot
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QMenu

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.instructions import Instruction
from upcard.blackjack.strategy.rows import Row
from upcard_desktop.pages.strategy.own.choices import KEYS, card_limits, choices, limited, typed
from upcard_desktop.pages.strategy.own.view import OwnView
from upcard_desktop.pages.strategy.spots import UP_CARDS, Spot

_LIMITS = {Action.DOUBLE: "Double only with fewer than", Action.STAND: "Stand only with fewer than"}
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class Editor(OwnView):
    """While a grid has the keyboard, no key takes a card out of the shoe."""

    # A Spot, and its new Instruction.
    changed = Signal(object, object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__("The chart that you play. It stays yours when the game changes.")
        self.menu = QMenu(self)
        # The cell just typed, which a number may follow.
        self._typed: Spot | None = None
        self.chosen.connect(self._open_menu)
        self.selected.connect(self._forget_typed)
        for grid in self.grids.values():
            grid.installEventFilter(self)

    def point_at(self, spot: Spot) -> None:
        """If a grid has the keyboard, it goes along."""
        had_focus = any(grid.hasFocus() for grid in self.grids.values())
        super().point_at(spot)
        if had_focus:
            self.grids[spot.line.row.section].setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.modifiers() & _COMMANDS:
            return False
        if not event.text().isalnum():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._type(event.text().upper(), shift=shift)
        return True

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        on_grid = any(it.geometry().contains(event.pos()) for it in self.grids.values())
        event.setAccepted(on_grid and self.spot is not None)
        if on_grid and self.spot:
            self._open_menu(self.spot)

    def _type(self, key: str, *, shift: bool) -> None:
        if (spot := self.spot) is None:
            self.refused.emit("select a cell first")
        elif key.isdecimal():
            self._limit(self._typed or spot, int(key))
        elif key not in KEYS:
            self.refused.emit("type H, S, D, P or R here, or press Enter for every play")
        elif said := typed(key, spot.line.row, shift=shift):
            self.changed.emit(spot, said)
            self._move_on(spot)
            self._typed = spot
        else:
            self.refused.emit(f"{key} is not a play for {spot.line.name}")

    def _limit(self, spot: Spot, cards: int) -> None:
        """As in "S4" or "D5": the number limits the cell's double, or else its stand."""
        said, limits = self._said(spot), card_limits(self.rules, spot.line.row)
        action = next((action for action in _LIMITS if action in said.actions), None)
        if not limits:
            self.refused.emit("to take a card out of the shoe, click outside the chart first")
        elif action is None or cards not in limits:
            self.refused.emit(f"only S or D takes a number of cards, from 3 to {limits[-1]}")
        else:
            self.changed.emit(spot, limited(said, action, cards))

    def _move_on(self, spot: Spot) -> None:
        """In reading order, from one block to the next."""
        lines = [line for grid in self.grids.values() for line in grid.cells.lines]
        place = lines.index(spot.line) * len(UP_CARDS) + UP_CARDS.index(spot.up) + 1
        line, column = divmod(place, len(UP_CARDS))
        if line < len(lines):
            self.point_at(Spot(lines[line], UP_CARDS[column]))

    def _said(self, spot: Spot) -> Instruction:
        assert self.chart is not None
        return self.chart.at(spot.line.row, spot.up.points)

    @Slot()
    def _forget_typed(self) -> None:
        self._typed = None

    @Slot(object)
    def _open_menu(self, spot: Spot) -> None:
        row, now = spot.line.row, self._said(spot)
        self.menu.deleteLater()
        self.menu = QMenu(self)
        for said in dict.fromkeys([*choices(row), now.plain]):
            self._add(self.menu, f"{_in_words(said, row)}\t{said.code(row)}", spot, said)
        limits = card_limits(self.rules, row)
        for action, title in _LIMITS.items():
            if limits and action in now.actions:
                submenu = self.menu.addMenu(title)
                for cards in (*limits, None):
                    text = f"{cards} cards" if cards else "No limit"
                    self._add(submenu, text, spot, limited(now, action, cards))
        grid = self.grids[row.section]
        corner = grid.visualRect(grid.currentIndex()).bottomLeft()
        self.menu.popup(grid.viewport().mapToGlobal(corner))

    def _add(self, menu: QMenu, text: str, spot: Spot, said: Instruction) -> None:
        item = menu.addAction(text, partial(self.changed.emit, spot, said))
        item.setCheckable(True)
        item.setChecked(said == self._said(spot).plain)


def _in_words(said: Instruction, row: Row) -> str:
    rescues = said.actions[:2] == (Action.DOUBLE, Action.RESCUE)
    return said.words(row).capitalize() + (", else rescue" if rescues else "")
