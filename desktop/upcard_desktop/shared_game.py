"""The game that the blackjack pages share, and the one way to change it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QUndoCommand, QUndoStack

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import Conditions
from upcard.blackjack.table import Loss, Sitting
from upcard.blackjack.table.replay import shoe_is_edited
from upcard.counting.conditions import at_table, conditions_of
from upcard.counting.plan import Plan
from upcard_desktop.history import History

ScenarioT = TypeVar("ScenarioT")

_STEP = "rule change"
_TABLE_STEP = "new table"


class SharedGame(QObject):
    """A new game may cost the table its cards, so the two change, and change back, together."""

    changed = Signal()
    # The user may have saved or deleted a preset.
    presets_changed = Signal()

    def __init__(
        self, table: History[Sitting], plan: Callable[[], History[Plan]], parent: QObject
    ) -> None:
        """`plan` gives the Counting page's History, which holds the table's conditions."""
        super().__init__(parent)
        self._table, self._plan = table, plan
        self._announced = self.value
        table.changed.connect(self._announce)

    @property
    def value(self) -> Game:
        return self._table.scenario.game

    @property
    def conditions(self) -> Conditions:
        return conditions_of(self._plan().scenario)

    @property
    def shoe_is_edited(self) -> bool:
        return shoe_is_edited(self._table.scenario)

    def cost_of(self, game: Game) -> tuple[Loss | None, str]:
        """What the table would lose by a change to `game`, and why."""
        carried = self._table.scenario.carried_to(game)
        return carried.loss, carried.reason

    def change(self, game: Game, stack: QUndoStack, conditions: Conditions | None = None) -> None:
        """One step, on the `stack` of the page where it is made. No `conditions` leaves them."""
        after, loss, _ = self._table.scenario.carried_to(game)
        shuffle = " and shuffle" if loss is Loss.SHOE and game != self.value else ""
        if conditions is None or conditions == self.conditions:
            if game != self.value:
                _move(self._table, after, _STEP + shuffle, stack, _with_game)
            return
        step, plan = _TABLE_STEP + shuffle, self._plan()
        moved = at_table(plan.scenario, conditions)
        stack.beginMacro(step)
        if game != self.value:
            _move(self._table, after, step, stack, _with_game)
        _move(plan, moved, step, stack, _with_conditions)
        stack.endMacro()

    @Slot()
    def _announce(self) -> None:
        if self.value != self._announced:
            self._announced = self.value
            self.changed.emit()


def _with_game(now: Sitting, wanted: Sitting) -> Sitting:
    return now.carried_to(wanted.game).sitting


def _with_conditions(now: Plan, wanted: Plan) -> Plan:
    moved = at_table(now, conditions_of(wanted))
    # Own bets that were left behind come back, unless they were for another count.
    ramp = moved.ramp or (wanted.ramp if wanted.count == now.count else None)
    return replace(moved, unit=wanted.unit, chip=moved.chip or wanted.chip, ramp=ramp)


def _move(
    history: History[ScenarioT],
    after: ScenarioT,
    step: str,
    stack: QUndoStack,
    carry: Callable[[ScenarioT, ScenarioT], ScenarioT],
) -> None:
    if stack is history.stack:
        history.apply(after, step)
    else:
        stack.push(_ChangeElsewhere(history, after, step, carry))


class _ChangeElsewhere(QUndoCommand, Generic[ScenarioT]):
    """Made on another page: undoing it keeps what has been done since, such as cards dealt."""

    def __init__(
        self,
        history: History[ScenarioT],
        after: ScenarioT,
        step: str,
        carry: Callable[[ScenarioT, ScenarioT], ScenarioT],
    ) -> None:
        super().__init__(step)
        self._history, self._before, self._after = history, history.scenario, after
        self._carry = carry

    def redo(self) -> None:
        self._move(self._before, self._after)

    def undo(self) -> None:
        self._move(self._after, self._before)

    def _move(self, expected: ScenarioT, wanted: ScenarioT) -> None:
        now = self._history.scenario
        self._history.apply(wanted if now == expected else self._carry(now, wanted), self.text())
