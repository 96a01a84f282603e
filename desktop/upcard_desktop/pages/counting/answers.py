"""The page's results, and which of them may be worked on."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot

from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.solver import best_strategy
from upcard.control import Control
from upcard.counting.analysis import CountAnalysis, value_count
from upcard.counting.bankroll import BetAnalysis, analyze_bets
from upcard.counting.ceiling import DEFAULT_SHOES, CeilingAnalysis, ceiling_live
from upcard.counting.game import CountedGame
from upcard.counting.indices import best_deviations
from upcard.counting.plan import Plan
from upcard.counting.simulation import Trial, simulate_live
from upcard.counting.tally import Simulation
from upcard.exports.counting_tables import Setting
from upcard_desktop.pages.counting.run import Run


class Question(NamedTuple):
    """All that a simulation depends on, which no bet is part of."""

    game: CountedGame
    indices: int
    seed: int
    seats: int = 1


class Exact(NamedTuple):
    """What is known of a game without dealing."""

    analysis: CountAnalysis
    # The chart's edge off the top, which owes nothing to counting.
    chart_ev: float


class Answers(QObject):
    changed = Signal()

    def __init__(self, game: Game, plan: Plan, parent: QObject) -> None:
        super().__init__(parent)
        self.exact = Run(_value_exactly, lambda _: 1, self)
        self.simulation = Run(_simulate, lambda result: result.rounds, self)
        self.ceiling = Run(_sample, lambda result: len(result.shoes) + result.skipped, self)
        self.bets: BetAnalysis | None = None
        self._bets_from: tuple[Simulation | None, Plan] | None = None
        self._in_view = self._ceiling_in_view = False
        for run in (self.exact, self.simulation, self.ceiling):
            run.changed.connect(self._update)
        self.follow(game, plan)

    @property
    def setting(self) -> Setting:
        return Setting(self.game, self.plan.title, self.plan.indices, self.plan.seats)

    def follow(self, game: Game, plan: Plan) -> None:
        self.plan, self.game = plan, plan.game(game.decks, game.rules)
        question = Question(self.game, plan.indices, plan.seed)
        self.exact.ask(self.game)
        self.simulation.ask(question._replace(seats=plan.seats), plan.rounds)
        if question != self.ceiling.question:
            self.ceiling.ask(question, DEFAULT_SHOES)
        self._update()

    def watch(self, *, page: bool, ceiling: bool) -> None:
        """Only what is in view is worked on; the rest is paused."""
        self._in_view, self._ceiling_in_view = page, ceiling
        self._update()

    def sample(self, shoes: int) -> None:
        if self.ceiling.question is not None:
            self.ceiling.ask(self.ceiling.question, shoes)
            self._update()

    @Slot()
    def _update(self) -> None:
        # The others need the indices, which would otherwise be found twice at once.
        ready = self._in_view and not self.exact.pending
        self.exact.work(self._in_view)
        self.simulation.work(ready)
        self.ceiling.work(ready and self._ceiling_in_view)
        if self._in_view:
            self._judge_bets()
            self.changed.emit()

    def _judge_bets(self) -> None:
        simulation, plan = self.simulation.value, self.plan
        if (simulation, plan) != self._bets_from:
            self._bets_from = simulation, plan
            self.bets = _bets(simulation, plan) if simulation else None


def _bets(simulation: Simulation, plan: Plan) -> BetAnalysis:
    return analyze_bets(
        simulation,
        dict(plan.ramp.steps) if plan.ramp else None,
        bankroll=plan.bankroll,
        spread=plan.spread,
        sit_out=plan.sit_out,
        unit=plan.unit,
        rounds_per_hour=plan.rounds_per_hour,
    )


def _value_exactly(game: CountedGame, _: int, control: Control) -> Iterator[Exact]:
    yield Exact(value_count(game, control), best_strategy(game.shoe, game.rules)[1])


def _simulate(question: Question, rounds: int, control: Control) -> Iterator[Simulation]:
    game, indices, seed, seats = question
    trial = Trial(game, best_deviations(game, indices, control), seats)
    return simulate_live(trial, rounds, seed, control)


def _sample(question: Question, shoes: int, control: Control) -> Iterator[CeilingAnalysis]:
    return ceiling_live(question.game, question.indices, shoes, question.seed, control)
