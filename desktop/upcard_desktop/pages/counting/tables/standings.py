"""Every table's figures. The tables take turns, so that any number of them need two threads."""

from collections.abc import Iterator
from typing import NamedTuple

from cachetools import LRUCache
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard.control import Control
from upcard.counting.bankroll import BetAnalysis
from upcard.counting.comparison import Candidate, Standing
from upcard.counting.outlook import bets_of
from upcard.counting.plan import Plan
from upcard.counting.simulation import simulate_live
from upcard.counting.tally import Simulation
from upcard_desktop.asking import KEPT, Answer, Estimate
from upcard_desktop.pages.counting.answers import Answers, Question

# What to simulate, and how many rounds. Tables that differ only in limits or pace share one.
Deal = tuple[Question, int]
# Every table gets so many rounds before any gets the rest.
_FIRST_LOOK = 2_000_000


class _Dealt(NamedTuple):
    simulation: Simulation | None = None
    error: str = ""

    @property
    def rounds(self) -> int:
        return self.simulation.rounds if self.simulation else 0


class Standings(QObject):
    changed = Signal()

    def __init__(self, answers: Answers, view: QWidget) -> None:
        """The table in use is not dealt twice: its simulation is the one in `answers`."""
        super().__init__(view)
        self._answers = answers
        self._tables: dict[Candidate, Deal] = {}
        self._dealt: dict[Deal, _Dealt] = {}
        # Finished ones that no table wants now, for Undo.
        self._spare: LRUCache[Deal, _Dealt] = LRUCache(KEPT)
        self._judged: dict[Candidate, Standing] = {}
        self._dealing: Deal | None = None
        self._judging: Candidate | None = None
        self._stopped = self._updating = False
        self.run = Estimate(_simulate, lambda it: it.rounds, self, view=view, after=answers.exact)
        self._bets: Answer[tuple[Simulation, Plan], BetAnalysis] = Answer(
            lambda asked, _: bets_of(*asked), self, view=view
        )
        self.run.changed.connect(self._update)
        self._bets.changed.connect(self._update)

    @property
    def rows(self) -> list[Standing]:
        return [self._standing(table) for table in self._tables]

    @property
    def pending(self) -> bool:
        return self.run.pending or self._answers.simulation.pending or self._bets.pending

    @property
    def unfinished(self) -> list[Deal]:
        return [deal for deal in self._dealt if not self._is_done(deal)]

    @property
    def progress(self) -> float:
        left = sum(1 - self._dealt[deal].rounds / deal[1] for deal in self.unfinished)
        return 1 - left / max(len(self._dealt), 1)

    def follow(self, tables: list[Candidate]) -> None:
        if tables != list(self._tables):
            self._spare.update({it: self._dealt[it] for it in self._dealt if self._is_done(it)})
            known = {**self._spare, **self._dealt}
            self._tables = {
                it: (Question.of(it.game, it.plan, it.chart), it.plan.rounds) for it in tables
            }
            dealt = {deal: known.get(deal, _Dealt()) for deal in self._tables.values()}
            self._stopped = self._stopped and dealt.keys() <= self._dealt.keys()
            self._dealt = dealt
            self._judged = {each: self._judged[each] for each in tables if each in self._judged}
        self._update()

    @Slot()
    def stop(self) -> None:
        self._stopped = True
        self.run.stop()
        self._answers.simulation.stop()

    @Slot()
    def resume(self) -> None:
        self._stopped = False
        self.run.resume()
        self._answers.simulation.resume()

    def _is_done(self, deal: Deal) -> bool:
        dealt = self._dealt[deal]
        return bool(dealt.error) or dealt.rounds >= deal[1]

    def _is_answered_above(self, table: Candidate) -> bool:
        """Then its row takes the page's own figures, so that the two never differ."""
        own = self._answers
        asked = own.simulation.question, own.plan
        return own.bets is not None and asked == (self._tables[table], table.plan)

    def _standing(self, table: Candidate) -> Standing:
        if error := self._dealt[self._tables[table]].error:
            return Standing(table, error=error)
        if self._is_answered_above(table):
            return Standing(table, self._answers.bets, self._answers.simulation.value)
        return self._judged.get(table) or Standing(table)

    @Slot()
    def _update(self) -> None:
        # Asking signals at once, and that comes back here.
        if self._updating:
            return
        self._updating = True
        try:
            self._deal_next()
            self._judge_next()
        finally:
            self._updating = False
        self.changed.emit()

    def _deal_next(self) -> None:
        own, run = self._answers.simulation, self.run
        self._keep(own.question, _Dealt(own.value, own.error))
        while True:
            if run.question:
                self._keep(self._dealing, _Dealt(run.value, run.error))
            waiting = [deal for deal in self.unfinished if deal != own.question]
            if self._dealing in waiting and (run.pending or run.stopped):
                if run.stopped and not self._stopped:
                    run.resume()
                return
            if self._stopped or not waiting:
                run.ask(None)
                return
            unseen = [deal for deal in waiting if not self._dealt[deal].rounds]
            question, rounds = self._dealing = (unseen or waiting)[0]
            # An answer that was kept is there at once, so look again.
            run.ask((question, min(rounds, _FIRST_LOOK) if unseen else rounds))

    def _keep(self, deal: Deal | None, dealt: _Dealt) -> None:
        if deal in self._dealt and (dealt.error or dealt.rounds > self._dealt[deal].rounds):
            self._dealt[deal] = dealt

    def _judge_next(self) -> None:
        bets, table = self._bets, self._judging
        if table in self._tables and bets.question:
            if bets.pending:
                return
            self._judged[table] = Standing(table, bets.value, bets.question[0], bets.error)
        bets.ask(None)
        # The one with the fewest rounds first, so that a growing run holds up no other.
        for each in sorted(self.rows, key=lambda standing: standing.rounds):
            simulation = self._dealt[self._tables[each.table]].simulation
            if (
                simulation
                and simulation.rounds != each.rounds
                and not self._is_answered_above(each.table)
            ):
                self._judging = each.table
                bets.ask((simulation, each.table.plan))
                return


def _simulate(question: Question, rounds: int, control: Control) -> Iterator[Simulation]:
    return simulate_live(question.trial(control), rounds, question.plan.seed, control)
