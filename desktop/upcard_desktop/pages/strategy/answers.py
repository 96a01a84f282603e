"""The page's results, worked out one at a time with the most urgent first."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from PySide6.QtWidgets import QWidget

from upcard.blackjack.removal import RemovalAnalysis, value_removal
from upcard.blackjack.rule_changes import RuleChangeAnalysis, value_rule_changes
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.chart import ChartAnalysis, value_chart
from upcard.control import Control
from upcard.counting.plan import Plan
from upcard.shoe import Shoe
from upcard_desktop.asking import AFTER_REDRAW, Answer

if TYPE_CHECKING:
    from upcard.counting.indices import IndexPlay

QuestionT = TypeVar("QuestionT")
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


ChartAnswer = Answer[ShoeGame, ChartAnalysis]


@cached(LRUCache(_CACHED_CHARTS), key=lambda game, *_: game, lock=threading.Lock())
def cached_chart(game: ShoeGame, control: Control, threads: int | None) -> ChartAnalysis:
    return value_chart(game.shoe, game.rules, control, threads)


def _removal(game: ShoeGame, control: Control) -> RemovalAnalysis:
    return value_removal(game.shoe, game.rules, control, 1)


def _rule_changes(game: ShoeGame, control: Control) -> RuleChangeAnalysis:
    return value_rule_changes(game.shoe, game.rules, game.decks, control, 1)


def _indices(asked: tuple[Plan, ShoeGame], control: Control) -> "tuple[IndexPlay, ...]":
    plan, game = asked
    if not plan.indices:
        return ()
    # Imported late, and on the worker's thread: it loads NumPy.
    from upcard.counting.indices import find_indices

    return find_indices(plan.game(game.decks, game.rules), control, 1)


class Answers:
    """Only the chart may use every core."""

    def __init__(self, page: QWidget) -> None:
        self._page = page
        self._in_order: list[Answer[Any, Any]] = []
        self.chart: ChartAnswer = self._then(
            lambda game, control: cached_chart(game, control, None)
        )
        self.full_chart: ChartAnswer = self._then(
            lambda game, control: cached_chart(game, control, 1)
        )
        self.rival_chart: ChartAnswer = self._then(
            lambda game, control: cached_chart(game, control, 1)
        )
        self.removal = self._then(_removal)
        self.rule_changes = self._then(_rule_changes)
        # The indices are only for the chart's sheet.
        self.indices = self._then(_indices)

    @property
    def busy(self) -> bool:
        return any(answer.busy for answer in self._in_order)

    def follow(self, shoe: Shoe, game: Game, rival: Game, plan: Plan) -> None:
        for answer in (self.chart, self.removal, self.rule_changes):
            answer.ask(ShoeGame(shoe, game.rules, game.decks))
        self.full_chart.ask(ShoeGame.full(game))
        self.rival_chart.ask(ShoeGame.full(rival))
        self.indices.ask((plan, ShoeGame.full(game)))

    def _then(self, work: Callable[[QuestionT, Control], ValueT]) -> Answer[QuestionT, ValueT]:
        after, delay = (self._in_order[-1], AFTER_REDRAW) if self._in_order else (None, 0)
        self._in_order.append(
            Answer(work, self._page, view=self._page, after=after, delay_ms=delay)
        )
        return self._in_order[-1]
