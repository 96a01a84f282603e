"""The top bar, with one line of undo steps for both the plan and the rules.

The rules belong to the table, but its own steps are mostly cards, which this page does not show.
"""

from PySide6.QtCore import Slot
from PySide6.QtGui import QUndoCommand, QUndoStack

from upcard.blackjack.table import Table
from upcard.blackjack.table.examples import with_game_keeping_cards
from upcard.errors import InputError
from upcard_desktop.history import History
from upcard_desktop.widgets.buttons import UndoButtons
from upcard_desktop.widgets.top_bar import TopBar

_STEP = "rule change"


class RulesBar(TopBar):
    def __init__(self, history: History[Table], stack: QUndoStack) -> None:
        super().__init__(history)
        self._stack = stack
        self._last = history.scenario
        tables_own, self.undo_buttons = self.undo_buttons, UndoButtons(stack)
        self._row.replaceWidget(tables_own, self.undo_buttons)
        tables_own.setParent(None)
        history.changed.connect(self._record)

    def move_to(self, wanted: Table, expected: Table) -> None:
        """If the table has moved on from `expected`, only its decks and rules are changed."""
        table = self._history.scenario
        if table not in (wanted, expected):
            try:
                wanted = with_game_keeping_cards(table, wanted.decks, wanted.rules)
            except InputError:
                wanted = Table.fresh(wanted.decks, wanted.rules)
        self._last = wanted
        self._history.apply(wanted, _STEP)

    @Slot()
    def _record(self) -> None:
        before, after = self._last, self._history.scenario
        self._last = after
        if self.isVisible() and (before.decks, before.rules) != (after.decks, after.rules):
            self._stack.push(_RuleChange(self, before, after))


class _RuleChange(QUndoCommand):
    def __init__(self, bar: RulesBar, before: Table, after: Table) -> None:
        super().__init__(_STEP)
        self._bar, self._before, self._after = bar, before, after

    def redo(self) -> None:
        self._bar.move_to(self._after, self._before)

    def undo(self) -> None:
        self._bar.move_to(self._before, self._after)
