"""Keeps the answer and the history in step with the scenario."""

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard.control import Control
from upcard.higher_lower.deck import Call, Deck
from upcard.higher_lower.money import MoneyAnalysis, kept_solver, value_money
from upcard.higher_lower.money_game import MoneyGame, Move
from upcard.higher_lower.money_rules import Position
from upcard.higher_lower.odds import likelier_call
from upcard.higher_lower.row import RowAnalysis, value_row
from upcard.higher_lower.row_game import RowQuestion
from upcard.higher_lower.scenario import Game, Scenario
from upcard.higher_lower.wording import best_of_each_call
from upcard_desktop.asking import Answer
from upcard_desktop.jobs import Job
from upcard_desktop.pages.higher_lower import views, wording
from upcard_desktop.pages.higher_lower.log import Log, LogPanel
from upcard_desktop.pages.higher_lower.verdict import VerdictPanel

Question = RowQuestion | Position
Analysis = RowAnalysis | MoneyAnalysis


class Answers(QObject):
    # The solver has answered, failed or been stopped.
    settled = Signal()

    def __init__(self, panel: VerdictPanel, log: LogPanel, page: QWidget) -> None:
        super().__init__(page)
        self._panel = panel
        self._scenario = Scenario()
        self.solver: Answer[Question, Analysis] = Answer(_solve, self, view=page)
        self.solver.changed.connect(self._draw)
        self.solver.progressed.connect(self._on_progress)
        self._lister: Answer[Deck | MoneyGame, Log] = Answer(lambda game, _: views.log(game), self)
        self._lister.draw_with(log.show_log, lambda _: log.mark_stale(), log.mark_stale)
        self._freeing = Job(self, background=True)
        panel.progress.stopped.connect(self.solver.stop)
        panel.resume_button.clicked.connect(self.solver.resume)

    @property
    def analysis(self) -> Analysis | None:
        return self.solver.value

    @property
    def busy(self) -> bool:
        return self.solver.busy or self._lister.busy or self._freeing.busy

    @property
    def advice(self) -> Move | None:
        analysis = self.analysis
        call = analysis.call if isinstance(analysis, MoneyAnalysis) else analysis and analysis.best
        return self._at_best_bet(call) if call else None

    @property
    def side(self) -> Call:
        """The call that a bet goes on: the player's own, or else the better one."""
        for move in (self._scenario.chosen, self.advice):
            if move is not None and move.call is not Call.CHANGE:
                return move.call
        if isinstance(self.analysis, MoneyAnalysis):
            best = best_of_each_call(self.analysis)
            return max((Call.HIGHER, Call.LOWER), key=lambda call: best[call].value)
        return likelier_call(*self._scenario.deck.sides()[:2]) or Call.HIGHER

    def move_for(self, call: Call) -> Move:
        """This call with the bet that the player has set, or else the best bet for it."""
        chosen = self._scenario.chosen
        if chosen and chosen.bet and call is not Call.CHANGE:
            set_by_player = chosen != self._at_best_bet(chosen.call)
            if set_by_player:
                return Move(call, chosen.bet)
        return self._at_best_bet(call)

    def follow(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.solver.ask(_question(scenario))
        if self.solver.question is None or self.analysis is not None:
            self._panel.show_verdict(wording.verdict(scenario, self.analysis))
        self._lister.ask(scenario.money if scenario.game is Game.MONEY_CARDS else scenario.deck)

    def free_memory(self) -> None:
        """The answer on show stays, but the next step is solved afresh."""
        self._freeing.request(lambda _: kept_solver.forget())

    def _at_best_bet(self, call: Call) -> Move:
        if self._scenario.game is not Game.MONEY_CARDS or call is Call.CHANGE:
            return Move(call)
        if isinstance(self.analysis, MoneyAnalysis):
            return Move(call, best_of_each_call(self.analysis)[call].bet or 0)
        return Move(call, self._scenario.money.position.bets[0])

    @Slot(float)
    def _on_progress(self, done: float) -> None:
        if self._panel.progress.isHidden():
            self._panel.show_verdict(wording.solving(self._scenario))
        self._panel.progress.show_progress(done)

    @Slot()
    def _draw(self) -> None:
        solver, scenario = self.solver, self._scenario
        if solver.pending or solver.question is None:
            self._panel.mark_stale()
            return
        if solver.stopped:
            self._panel.show_verdict(wording.stopped(scenario))
            self._panel.resume_button.show()
        elif solver.error:
            self._panel.show_verdict(wording.failure(scenario, solver.error))
        else:
            self._panel.show_verdict(wording.verdict(scenario, solver.value))
        self.settled.emit()


def _question(scenario: Scenario) -> Question | None:
    if scenario.game is Game.MONEY_CARDS and not scenario.money.position.over:
        return scenario.money.position
    return scenario.row.question if scenario.game is Game.ROW else None


def _solve(question: Question, control: Control) -> Analysis:
    if isinstance(question, Position):
        return value_money(question, control)
    # A long row needs the room.
    kept_solver.forget()
    return value_row(*question, control)
