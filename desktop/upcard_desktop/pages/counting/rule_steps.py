"""One line of undo steps for both the plan and the rules.

The rules belong to the table, but its own steps are mostly cards, which this page does not show.
"""

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from upcard.blackjack.table import Table
from upcard.blackjack.table.examples import with_game_keeping_cards
from upcard.errors import InputError
from upcard_desktop.history import History

_STEP = "rule change"


class RuleSteps(QObject):
    """Adds to `stack` each change of rules that is made while `page` is in view."""

    def __init__(self, history: History[Table], stack: QUndoStack, page: QWidget) -> None:
        super().__init__(page)
        self._history, self._stack, self._page = history, stack, page
        self._last = history.scenario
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
        if self._page.isVisible() and (before.decks, before.rules) != (after.decks, after.rules):
            self._stack.push(_RuleChange(self, before, after))


class _RuleChange(QUndoCommand):
    def __init__(self, steps: RuleSteps, before: Table, after: Table) -> None:
        super().__init__(_STEP)
        self._steps, self._before, self._after = steps, before, after

    def redo(self) -> None:
        self._steps.move_to(self._after, self._before)

    def undo(self) -> None:
        self._steps.move_to(self._before, self._after)
