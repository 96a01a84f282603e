"""Grades and records choices off the window's thread, in turn, and drops none."""

from collections import deque
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.offers import Chosen, Offer
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard.practice.grading import Grade, Judge, Standard
from upcard_desktop.jobs import Job, Work
from upcard_desktop.pages.practice.context import Context


class Terms(NamedTuple):
    """What a choice is held to."""

    standard: Standard
    game: CountedGame
    plan: Plan
    own: OwnChart | None


class Grader(QObject):
    graded = Signal(object, object)  # a Grade, and the number of its round
    failed = Signal(str)
    rested = Signal()

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._waiting: deque[Work] = deque()
        # Only the worker touches it.
        self._judge: tuple[Terms, Judge] | None = None
        self._job = Job(self)
        self._job.finished.connect(self._on_finish)
        self._job.failed.connect(self._on_failure)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def grade(
        self,
        terms: Terms,
        sitting: Sitting,
        offer: Offer,
        chosen: Chosen,
        choices: list[Chosen],
        round_number: int,
    ) -> None:
        store = self._context.store

        def work(control: Control) -> tuple[Grade, int]:
            grade = self._judge_of(terms, control).grade(sitting, offer, chosen, control, choices)
            store.record_grade(grade)
            return grade, round_number

        self._add(work)

    def count_round(self) -> None:
        store = self._context.store
        self._add(lambda _: store.record_round())

    @Slot(bool, float)
    def record_count(self, right: bool, seconds: float) -> None:
        store = self._context.store
        self._add(lambda _: store.record_count("play", right, seconds))

    def _judge_of(self, terms: Terms, control: Control) -> Judge:
        if self._judge is None or self._judge[0] != terms:
            self._judge = terms, Judge.of(*terms, control)
        return self._judge[1]

    def _add(self, work: Work) -> None:
        self._waiting.append(work)
        if not self.busy:
            self._go_on()

    def _go_on(self) -> None:
        if self._waiting:
            self._job.request(self._waiting.popleft())
        else:
            self.rested.emit()

    @Slot(object)
    def _on_finish(self, result: tuple[Grade, int] | None) -> None:
        if result:
            self.graded.emit(*result)
        self._go_on()

    @Slot(str)
    def _on_failure(self, error: str) -> None:
        self.failed.emit(error)
        self._go_on()
