"""The game that the blackjack pages share, and the one way to change it."""

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QUndoCommand, QUndoStack

from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Loss, Sitting
from upcard_desktop.history import History

_STEP = "rule change"


class SharedGame(QObject):
    """A new game may cost the table its cards, so the two change, and change back, together."""

    changed = Signal()

    def __init__(self, table: History[Sitting], parent: QObject) -> None:
        super().__init__(parent)
        self._table = table
        self._announced = self.value
        table.changed.connect(self._announce)

    @property
    def value(self) -> Game:
        return self._table.scenario.game

    def cost_of(self, game: Game) -> tuple[Loss | None, str]:
        """What the table would lose by a change to `game`, and why."""
        carried = self._table.scenario.carried_to(game)
        return carried.loss, carried.reason

    def change(self, game: Game, stack: QUndoStack) -> None:
        """One step, on the `stack` of the page where it is made."""
        if game == self.value:
            return
        before = self._table.scenario
        after, loss, _ = before.carried_to(game)
        step = f"{_STEP} and shuffle" if loss is Loss.SHOE else _STEP
        if stack is self._table.stack:
            self._table.apply(after, step)
        else:
            stack.push(_ChangeElsewhere(self._table, before, after, step))

    @Slot()
    def _announce(self) -> None:
        if self.value != self._announced:
            self._announced = self.value
            self.changed.emit()


class _ChangeElsewhere(QUndoCommand):
    """Made on a page that shows no cards: undoing it keeps any that have been dealt since."""

    def __init__(self, table: History[Sitting], before: Sitting, after: Sitting, step: str) -> None:
        super().__init__(step)
        self._table, self._before, self._after = table, before, after

    def redo(self) -> None:
        self._move(self._before, self._after)

    def undo(self) -> None:
        self._move(self._after, self._before)

    def _move(self, expected: Sitting, wanted: Sitting) -> None:
        now = self._table.scenario
        moved = wanted if now == expected else now.carried_to(wanted.game).sitting
        self._table.apply(moved, self.text())
