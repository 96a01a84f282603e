"""Keeps one hand ready behind the one shown, so that the next never waits for the solver."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard.blackjack.strategy.own import OwnChart
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard.practice.drill import Drill
from upcard.practice.grading import Grade, Judge, Standard
from upcard.practice.memory import Memory
from upcard.practice.questions import DrillQuestion, deal_question
from upcard.practice.store import ProgressStore
from upcard.practice.topics import Filter, Topic, topics_of
from upcard_desktop.asking import AFTER_REDRAW, Answer


class Course(NamedTuple):
    only: Filter
    standard: Standard
    game: CountedGame
    plan: Plan
    own: OwnChart | None


@dataclass(frozen=True, slots=True, eq=False)
class _Order:
    judge: Judge
    topic: Topic
    seed: int


class Hands(QObject):
    """`shown` is None while a hand is awaited, or there is an `error`."""

    changed = Signal()

    def __init__(self, store: ProgressStore, view: QWidget) -> None:
        super().__init__(view)
        self.store = store
        self.drill: Drill | None = None
        self.shown: DrillQuestion | None = None
        self._last: DrillQuestion | None = None
        self._course = Answer(_prepare, self, view=view)
        self._next = Answer(_deal, self, view=view, delay_ms=AFTER_REDRAW)
        self._course.changed.connect(self._begin)
        self._next.changed.connect(self._receive)

    @property
    def error(self) -> str:
        if self.drill and not self.drill.topics:
            return "this game’s cards cannot deal any of these hands"
        return self._course.error or ("" if self.shown else self._next.error)

    @property
    def is_next_ready(self) -> bool:
        return self._next.value is not None

    def follow(self, course: Course) -> None:
        self._course.ask(course)
        if self.drill:
            # Play, a reset or another running copy may have changed them.
            self.drill.remember(self.store.memories())

    def note(self, grade: Grade) -> None:
        if self.drill and self.shown:
            self.drill.note(self.shown.item, grade, self.store.clock())
            self.store.record_grade(grade, drilled=True, item=self.shown.item)

    def move_on(self) -> None:
        self.shown = None
        self._receive()

    @Slot()
    def _begin(self) -> None:
        self.drill = self.shown = None
        if prepared := self._course.value:
            self.drill = Drill(prepared[1], self.store.memories(), random.getrandbits(32))
        self._order()
        self.changed.emit()

    def _order(self) -> None:
        order = None
        if self.drill and self.drill.topics and self._course.value:
            last = self._last.item if self._last else None
            order = _Order(self._course.value[0], *self.drill.choose(self.store.clock(), last))
        self._next.ask(order)

    @Slot()
    def _receive(self) -> None:
        order, dealt = self._next.question, self._next.value
        if self.drill and order and dealt == ():
            self.drill.drop(order.topic.item)
            self._order()
        elif self.shown is None:
            if dealt:
                self.shown = self._last = dealt[0]
                self._order()
            self.changed.emit()


def _prepare(course: Course, control: Control) -> tuple[Judge, list[Topic]]:
    judge = Judge.of(course.standard, course.game, course.plan, course.own, control)
    # Loads the scheduler here, and not at the first answer.
    Memory().recall(0)
    return judge, topics_of(judge, course.only)


def _deal(order: _Order, control: Control) -> tuple[DrillQuestion, ...]:
    """Empty if it cannot be dealt."""
    question = deal_question(order.judge, order.topic, order.seed, control)
    return (question,) if question else ()
