"""The page's results, worked out one at a time with the most urgent first."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import LRUCache, cached
from PySide6.QtWidgets import QWidget

from upcard.blackjack.evening import Evening, value_evening
from upcard.blackjack.removal import RemovalAnalysis, value_removal
from upcard.blackjack.rule_changes import RuleChangeAnalysis, value_rule_changes
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.chart import ChartAnalysis, value_chart
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import PlayedChart, value_played
from upcard.blackjack.table.question import ShoeGame
from upcard.control import Control
from upcard.shoe import Shoe
from upcard_desktop.asking import AFTER_REDRAW, KEPT, Answer
from upcard_desktop.pages.strategy.refined import Refined

if TYPE_CHECKING:
    from upcard.blackjack.variance import VarianceAnalysis

QuestionT = TypeVar("QuestionT")
ValueT = TypeVar("ValueT")

_CACHED_CHARTS = 8


ChartAnswer = Answer[ShoeGame, ChartAnalysis]


@cached(LRUCache(_CACHED_CHARTS), key=lambda game, *_, **__: game, lock=threading.Lock())
def cached_chart(game: ShoeGame, control: Control, threads: int | None) -> ChartAnalysis:
    return value_chart(game.shoe, game.rules, control, threads)


def value_own(asked: tuple[ShoeGame, OwnChart], control: Control) -> PlayedChart:
    game, chart = asked
    return value_played(game.shoe, game.rules, chart, control)


def _removal(game: ShoeGame, control: Control) -> RemovalAnalysis:
    return value_removal(game.shoe, game.quick.rules, control, 1)


def _rule_changes(asked: tuple[ShoeGame, bool], control: Control) -> RuleChangeAnalysis:
    game, rarer = asked
    return value_rule_changes(game.shoe, game.rules, game.decks, control, 1, rarer=rarer)


def _variance(game: ShoeGame, control: Control) -> "VarianceAnalysis":
    # Imported late, and on the worker's thread: it loads NumPy.
    from upcard.blackjack.variance import value_variance

    return value_variance(game.shoe, game.rules, control)


def _evening(asked: tuple["VarianceAnalysis", Rules, int], _: Control) -> Evening:
    return value_evening(*asked)


class Answers:
    """Only the chart and the variance may use every core."""

    def __init__(self, page: QWidget) -> None:
        self._page = page
        self._all: list[Answer[Any, Any]] = []
        on_every_core = partial(cached_chart, threads=None)
        on_one = partial(cached_chart, threads=1)
        quick_chart = self._add(on_every_core, None)
        self.played = self._add(value_own, quick_chart)
        self.full_chart = self._add(on_one, quick_chart)
        self.rival_chart = self._add(on_one, self.full_chart)
        self.removal = self._add(_removal, self.rival_chart)
        self.rule_changes = self._add(_rule_changes, self.removal)
        # Perfect splits hold up nothing quick, and never take their memory twice at once.
        self.chart = Refined(quick_chart, self._add(on_every_core, self.rival_chart, kept=KEPT))
        self.variance = Refined(
            self._add(_variance, quick_chart, kept=KEPT),
            self._add(_variance, self.chart.perfect, kept=KEPT),
        )
        self.evening = self._add(_evening, None)

    def watch(self, swings: QWidget) -> None:
        """The variance is worked on only while `swings` is shown, and the rest with the page."""
        slow = (self.variance.quick, self.variance.perfect, self.evening)
        for answer in self._all:
            answer.watch(swings if answer in slow else self._page)

    @property
    def busy(self) -> bool:
        return any(answer.busy for answer in self._all)

    @property
    def cards_left(self) -> Shoe | None:
        """The chart's shoe, unless that is the full one."""
        left, full = self.chart.shown.question, self.full_chart.question
        return left.shoe if left and full and left.shoe != full.shoe else None

    def follow(self, shoe: Shoe, game: Game, rival: Game, *, rarer: bool, removal: bool) -> None:
        left, full = ShoeGame(shoe, game.rules, game.decks), ShoeGame.full(game).quick
        self.chart.ask(left)
        self.removal.ask(left if removal else None)
        self.rule_changes.ask((left, rarer))
        self.full_chart.ask(full)
        self.rival_chart.ask(ShoeGame.full(rival).quick)
        self.variance.ask(left)

    def _add(
        self,
        work: Callable[[QuestionT, Control], ValueT],
        after: Answer[Any, Any] | None,
        kept: int = 0,
    ) -> Answer[QuestionT, ValueT]:
        delay = AFTER_REDRAW if after else 0
        self._all.append(Answer(work, self._page, after=after, delay_ms=delay, kept=kept))
        return self._all[-1]
