"""The page's results, which are worked on only while they are in view."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.quick import quick_note, quick_rules
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.solver import best_strategy
from upcard.control import Control
from upcard.counting.analysis import CountAnalysis, value_count
from upcard.counting.bankroll import BetAnalysis
from upcard.counting.ceiling import CeilingAnalysis, ceiling_live
from upcard.counting.game import CountedGame
from upcard.counting.indices import SetWorth, WantedIndices, value_set
from upcard.counting.limits import DEFAULT_ROUNDS, DEFAULT_SHOES
from upcard.counting.outlook import bets_of, trial_of
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.counting.simulation import Trial, simulate_live
from upcard.counting.tally import Simulation
from upcard.errors import InputError, NoValueError
from upcard.exports.counting_tables import Setting
from upcard_desktop.asking import KEPT, Answer, Estimate
from upcard_desktop.extras import Extras
from upcard_desktop.pages.counting.index_lines import Listing, list_indices

# So that a run of ticks is valued once, after the last.
_PAUSE_MS = 200
# The worths are found again when a run has this many times the rounds that gave their bets.
_GROWTH = 3


@dataclass(frozen=True, slots=True)
class Question:
    """A plan at a game. Two are equal if they are dealt alike, which no bet is part of."""

    game: Game = field(compare=False)
    plan: Plan = field(compare=False)
    chart: OwnChart | None
    dealing: Hashable

    @classmethod
    def of(cls, game: Game, plan: Plan, chart: OwnChart | None) -> "Question":
        counted = plan.game(game.decks, quick_rules(game.rules))
        dealing = counted, plan.indices, plan.seed, plan.seats, plan.habits
        return cls(game, plan, chart if plan.own_chart else None, dealing)

    def trial(self, control: Control) -> Trial:
        return trial_of(self.game, self.plan, self.chart, control)


class Sampled(NamedTuple):
    game: CountedGame
    indices: WantedIndices
    seed: int


class Exact(NamedTuple):
    """What is known of a game without dealing."""

    analysis: CountAnalysis
    # The chart's edge off the top, which owes nothing to counting.
    chart_ev: float


class SetAsked(NamedTuple):
    game: CountedGame
    indices: WantedIndices
    ramp: Ramp
    chart: OwnChart | None


class Answers(QObject):
    changed = Signal()

    def __init__(
        self, game: Game, plan: Plan, chart: OwnChart | None, extras: Extras, page: QWidget
    ) -> None:
        super().__init__(page)
        self.extras = extras
        self.exact: Answer[CountedGame, Exact] = Answer(
            _value_exactly, self, view=page, background=True, kept=KEPT
        )
        # The others need the indices, which would otherwise be found twice at once.
        self.simulation = Estimate(
            _simulate, lambda result: result.rounds, self, view=page, after=self.exact
        )
        self.ceiling = Estimate(
            _sample, lambda result: len(result.shoes) + result.skipped, self, after=self.exact
        )
        self.listing: Answer[tuple[CountedGame, OwnChart | None], Listing] = Answer(
            list_indices, self, view=page, after=self.exact, kept=KEPT
        )
        self.worths: Answer[SetAsked, SetWorth] = Answer(
            _value_set, self, after=self.listing, delay_ms=_PAUSE_MS, kept=KEPT
        )
        # The best bets that the worths go by, and the settings that they were found for.
        self._held: tuple[Ramp | None, object] = None, None
        self._held_rounds = 0
        # Whether they are from a run that had not ended.
        self.ramp_is_early = False
        self.bets: BetAnalysis | None = None
        # Why a simulation has no bets.
        self.bets_error = ""
        self._bets_from: tuple[Simulation | None, Plan] | None = None
        for answer in (self.exact, self.simulation, self.ceiling, self.listing, self.worths):
            answer.changed.connect(self._update)
        self.follow(game, plan, chart)

    @property
    def setting(self) -> Setting:
        plan = self.plan
        return Setting(self.game, plan.title, plan.indices, plan.seats, self.played, plan.habits)

    @property
    def played(self) -> OwnChart | None:
        """The user's chart, if the counter plays it."""
        return self.chart if self.plan.own_chart else None

    def follow(self, game: Game, plan: Plan, chart: OwnChart | None) -> None:
        self.chart = chart
        self.plan, self.game = plan, plan.game(game.decks, quick_rules(game.rules))
        self.split_note = quick_note(game.rules, self.extras.quick_splits)
        self.question = Question.of(game, plan, chart)
        # Nothing is drawn while some answers are for the old game and some for the new.
        self._asking = True
        self.exact.ask(self.game)
        self.listing.ask((self.game, self.played))
        self.simulation.ask((self.question, plan.rounds))
        sampled, question = self.ceiling.question, Sampled(self.game, plan.indices, plan.seed)
        self.ceiling.ask(
            sampled if sampled and sampled[0] == question else (question, DEFAULT_SHOES)
        )
        self._asking = False
        self._update()

    def sample(self, shoes: int) -> None:
        if self.ceiling.question is not None:
            self.ceiling.ask((self.ceiling.question[0], shoes))

    @Slot()
    def _update(self) -> None:
        if self._asking:
            return
        simulation, plan = self.simulation.value, self.plan
        if (simulation, plan) != self._bets_from:
            self._bets_from = simulation, plan
            try:
                self.bets, self.bets_error = bets_of(simulation, plan) if simulation else None, ""
            except (InputError, NoValueError) as error:
                self.bets, self.bets_error = None, str(error)
        ramp = plan.ramp or self._best_ramp()
        asked = SetAsked(self.game, plan.indices, ramp, self.played) if ramp else None
        if asked == self.worths.question:
            self.changed.emit()
        else:
            # Its signal comes back here.
            self.worths.ask(asked)

    def _best_ramp(self) -> Ramp | None:
        """One that a running simulation finds stands until the sample is a good deal larger."""
        settings = self.game, replace(self.plan, indices=0, seed=0, rounds=DEFAULT_ROUNDS)
        if self.bets and (run := self.simulation.value):
            has_grown = run.rounds >= _GROWTH * self._held_rounds
            if settings != self._held[1] or has_grown or not self.simulation.pending:
                self._held, self._held_rounds = (Ramp.of(self.bets.bets), settings), run.rounds
                self.ramp_is_early = self.simulation.pending
        return self._held[0] if settings == self._held[1] else None


def _value_set(asked: SetAsked, control: Control) -> SetWorth:
    return value_set(asked.game, asked.indices, control, asked.ramp, asked.chart)


def _value_exactly(game: CountedGame, control: Control) -> Exact:
    return Exact(value_count(game, control), best_strategy(game.shoe, game.rules)[1])


def _simulate(question: Question, rounds: int, control: Control) -> Iterator[Simulation]:
    return simulate_live(question.trial(control), rounds, question.plan.seed, control)


def _sample(asked: Sampled, shoes: int, control: Control) -> Iterator[CeilingAnalysis]:
    return ceiling_live(asked.game, asked.indices, shoes, asked.seed, control)
