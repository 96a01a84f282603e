"""The page's results, worked out one at a time with the most urgent first."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from PySide6.QtCore import QObject, QTimer, Signal, Slot

from upcard.blackjack.removal import value_removal
from upcard.blackjack.rule_changes import value_rule_changes
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.chart import ChartAnalysis, value_chart
from upcard.control import Control
from upcard.counting.plan import Plan
from upcard.shoe import Shoe
from upcard_desktop.jobs import Job

if TYPE_CHECKING:
    from upcard.counting.indices import IndexPlay

ValueT = TypeVar("ValueT")

_CACHED_CHARTS = 8


class ShoeGame(NamedTuple):
    """What is left of `decks` decks, and the rules."""

    shoe: Shoe
    rules: Rules
    decks: int

    @classmethod
    def full(cls, game: Game) -> "ShoeGame":
        return cls(game.shoe, game.rules, game.decks)


@cached(LRUCache(_CACHED_CHARTS), key=lambda game, *_: game, lock=threading.Lock())
def cached_chart(game: ShoeGame, control: Control, threads: int | None) -> ChartAnalysis:
    return value_chart(game.shoe, game.rules, control, threads)


def _indices(plan: Plan, game: ShoeGame, control: Control) -> "tuple[IndexPlay, ...]":
    if not plan.indices:
        return ()
    # Imported late, and on the worker's thread: it loads NumPy.
    from upcard.counting.indices import find_indices

    return find_indices(plan.game(game.decks, game.rules), control, 1)


class Answer(QObject, Generic[ValueT]):
    """One result for one game. While it is pending, it has neither a value nor an error."""

    changed = Signal()

    def __init__(self, work: Callable[[ShoeGame, Control], ValueT], parent: QObject) -> None:
        super().__init__(parent)
        self.work = work
        self.game: ShoeGame | None = None
        self.value: ValueT | None = None
        self.error = ""

    @property
    def pending(self) -> bool:
        return self.game is not None and self.value is None and not self.error

    def ask(self, game: ShoeGame | None) -> None:
        if game != self.game:
            self.game = game
            self.settle(None)

    def settle(self, value: ValueT | None, error: str = "") -> None:
        self.value, self.error = value, error
        self.changed.emit()


class Answers(QObject):
    """Only the chart may use every core."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.chart = Answer(lambda game, control: cached_chart(game, control, None), self)
        self.full_chart = Answer(lambda game, control: cached_chart(game, control, 1), self)
        self.rival_chart = Answer(self.full_chart.work, self)
        self.removal = Answer(
            lambda game, control: value_removal(game.shoe, game.rules, control, 1), self
        )
        self.rule_changes = Answer(
            lambda game, control: value_rule_changes(game.shoe, game.rules, game.decks, control, 1),
            self,
        )
        # The indices are only for the chart's sheet.
        self.plan = Plan()
        self.indices = Answer(partial(_indices, self.plan), self)
        self.in_order: tuple[Answer[Any], ...] = (
            self.chart,
            self.full_chart,
            self.rival_chart,
            self.removal,
            self.rule_changes,
            self.indices,
        )
        self._running: Answer[Any] = self.chart
        self._job = Job(self)
        self._job.finished.connect(self._on_value)
        self._job.failed.connect(self._on_error)
        # Python runs one thread at a time, so each result is drawn before the next is begun.
        self._after_redraw = QTimer(self, singleShot=True, interval=1)
        self._after_redraw.timeout.connect(self._start_next)

    @property
    def busy(self) -> bool:
        return self._job.busy or self._after_redraw.isActive()

    def follow(self, shoe: Shoe, game: Game, rival: Game, plan: Plan) -> None:
        self.pause()
        for answer in (self.chart, self.removal, self.rule_changes):
            answer.ask(ShoeGame(shoe, game.rules, game.decks))
        self.full_chart.ask(ShoeGame.full(game))
        self.rival_chart.ask(ShoeGame.full(rival))
        if plan != self.plan:
            self.plan, self.indices.work = plan, partial(_indices, plan)
            self.indices.ask(None)
        self.indices.ask(self.full_chart.game)
        self._start_next()

    def pause(self) -> None:
        """Until the next `follow`, which takes up whatever is still pending."""
        self._job.cancel()
        self._after_redraw.stop()

    @Slot()
    def _start_next(self) -> None:
        answer = next((answer for answer in self.in_order if answer.pending), None)
        if answer is not None and (game := answer.game) is not None:
            self._running, work = answer, answer.work
            self._job.request(lambda control: work(game, control))

    @Slot(object)
    def _on_value(self, value: object) -> None:
        self._running.settle(value)
        self._after_redraw.start()

    @Slot(str)
    def _on_error(self, error: str) -> None:
        self._running.settle(None, error)
        self._after_redraw.start()
