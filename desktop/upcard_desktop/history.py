"""An immutable scenario with named undo steps."""

from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from upcard.cards import Card, Rank

ScenarioT = TypeVar("ScenarioT")

# Several whole shoes' worth, yet small enough that memory stays flat.
UNDO_LIMIT = 2000


class History(QObject, Generic[ScenarioT]):
    """Pages that show the same scenario share one History, and redraw on `changed`."""

    changed = Signal()

    def __init__(self, scenario: ScenarioT, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._scenario = scenario
        self.stack = QUndoStack(self)
        self.stack.setUndoLimit(UNDO_LIMIT)

    @property
    def scenario(self) -> ScenarioT:
        return self._scenario

    def apply(self, scenario: ScenarioT, step: str, stack: QUndoStack | None = None) -> None:
        """Move to `scenario`. `step` finishes the phrase "Undo ...", as in "the 8" or "shuffle".

        A page that edits two scenarios gives the `stack` that its Undo works on.
        """
        if scenario != self._scenario:
            (self.stack if stack is None else stack).push(_Step(self, scenario, step))

    def reset(self, scenario: ScenarioT) -> None:
        """Start from `scenario`, with nothing to undo."""
        self.stack.clear()
        self._show(scenario)

    def _show(self, scenario: ScenarioT) -> None:
        self._scenario = scenario
        self.changed.emit()


class _Step(QUndoCommand, Generic[ScenarioT]):
    def __init__(self, history: History[ScenarioT], after: ScenarioT, name: str) -> None:
        super().__init__(name)
        self._history = history
        self._before = history.scenario
        self._after = after

    def redo(self) -> None:
        self._history._show(self._after)

    def undo(self) -> None:
        self._history._show(self._before)


def card_step(card: Card | Rank) -> str:
    """The name of the step that deals this card: "Undo 6" would read as six steps."""
    return f"the {card.label}"
