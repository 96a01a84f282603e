"""The sheet for what has been chosen. Nothing is worked out until a choice needs it."""

from dataclasses import replace
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from upcard.blackjack.strategy.chart import value_chart
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy, value_played
from upcard.blackjack.table.question import ShoeGame
from upcard.control import Control
from upcard.counting.deviations import IndexSet
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.exports.strategy_tables import ChartedGame
from upcard_desktop.asking import KEPT, Answer
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.exports.index_notes import with_bets, with_count, with_indices
from upcard_desktop.session import Session

if TYPE_CHECKING:
    from upcard_desktop.pages.counting.answers import Answers as CountingAnswers


class Chart(Enum):
    BEST = "best"
    OWN = "own"
    HANDS = "hands"


class Choices(NamedTuple):
    chart: Chart = Chart.BEST
    cards_left: bool = False
    pocket: bool = False
    indices: bool = False
    bets: bool = False

    @property
    def may_count(self) -> bool:
        """Indices and bets go with the full shoe's chart by total."""
        return not self.cards_left and self.chart is not Chart.HANDS


class _Question(NamedTuple):
    game: ShoeGame
    view: View
    own: OwnChart | None
    # Given if its count is to be stated.
    plan: Plan | None
    indices: bool


class SheetAnswers(QObject):
    changed = Signal()

    def __init__(self, session: Session, dialog: QWidget) -> None:
        super().__init__(dialog)
        self._game = game = session.game.value
        self.plan: Plan = session.history("counting").scenario
        self.own: OwnChart | None = session.history("own_chart").scenario
        self.full = ShoeGame.full(game).quick
        self.left = ShoeGame(session.table.scenario.next_shoe, game.rules, game.decks).quick
        self._extras = session.extras
        self._choices = Choices()
        self._chart: Answer[_Question, ChartSheet] = Answer(_value_sheet, self, kept=KEPT)
        self._chart.changed.connect(self.changed)
        self._counting: CountingAnswers | None = None
        # The simulation runs only while this is shown.
        self._betting = QWidget(dialog)
        self._betting.setFixedSize(0, 0)
        self._betting.hide()

    def follow(self, choices: Choices) -> None:
        if not choices.may_count:
            choices = choices._replace(indices=False, bets=False)
        self._choices = choices
        if self._simulates and self._counting is None:
            self._counting = self._ask_as_the_counting_page_does()
        self._betting.setVisible(self._simulates)
        self._chart.ask(
            _Question(
                self.left if choices.cards_left else self.full,
                View.HANDS if choices.chart is Chart.HANDS else View.TOTALS,
                self.own if choices.chart is Chart.OWN else None,
                self.plan if choices.indices or choices.bets else None,
                choices.indices,
            )
        )
        self.changed.emit()

    @property
    def sheet(self) -> ChartSheet | None:
        """None until all of it is known."""
        sheet, choices = self._chart.value, self._choices
        if sheet is None or any(answer.pending or answer.error for answer in self._needed):
            return None
        ramp = self.plan.ramp
        if self._simulates and self._counting and self._counting.bets:
            ramp = Ramp.of(self._counting.bets.bets)
        if choices.bets:
            if ramp is None:
                return None
            sheet = with_bets(sheet, ramp, self.plan)
        return replace(sheet, cards_left=choices.cards_left, pocket=choices.pocket)

    @property
    def error(self) -> str:
        return next((answer.error for answer in self._needed if answer.error), "")

    @property
    def progress(self) -> float | None:
        """Of the simulation, while the bets wait for it."""
        if self._simulates and self._counting and self._counting.simulation.pending:
            return self._counting.simulation.progress
        return None

    def close(self) -> None:
        for answer in self.findChildren(Answer) + self._betting.findChildren(Answer):
            answer.close()

    @property
    def _simulates(self) -> bool:
        return self._choices.bets and self.plan.ramp is None

    @property
    def _needed(self) -> list[Answer[Any, Any]]:
        if self._simulates and self._counting:
            return [self._chart, self._counting.simulation]
        return [self._chart]

    def _ask_as_the_counting_page_does(self) -> "CountingAnswers":
        # Imported late: it loads NumPy.
        from upcard_desktop.pages.counting.answers import Answers

        answers = Answers(self._game, self.plan, self.own, self._extras, self._betting)
        answers.ceiling.ask(None)
        answers.changed.connect(self.changed)
        return answers


def _value_sheet(question: _Question, control: Control) -> ChartSheet:
    game, view, own, plan, indices = question
    shoe, rules = game.shoe, game.rules
    charted = ChartedGame(value_chart(shoe, rules, control), shoe, rules)
    sheet = ChartSheet(charted, view, value_played(shoe, rules, own, control) if own else None)
    if plan is None:
        return sheet
    counted = plan.game(game.decks, rules)
    sheet = with_count(sheet, plan, counted)
    if not indices:
        return sheet
    # Imported late, and on the worker's thread: it loads NumPy.
    from upcard.counting.indices import chosen_indices

    chosen = chosen_indices(counted, plan.indices, control)
    name = chosen.name if isinstance(plan.indices, IndexSet) else ""
    return with_indices(sheet, chosen, played_strategy(shoe, rules, own), name)
