"""What the record says: the chart as a map, the cost of errors, and what to learn next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import exp
from typing import NamedTuple

from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.rows import Row
from upcard.cards import Value
from upcard.practice.items import Item
from upcard.practice.lessons import Lesson, chart_lessons
from upcard.practice.memory import Knowledge, Memory
from upcard.practice.record import CountDay, Record

_NEXT = 5
# The miss rate that is supposed of a hand never answered.
_UNSEEN_MISSES = 0.2
# In first bets.
_MOST_TEMPTING, _LEAST_STAKE = 0.08, 0.001


class Learning(NamedTuple):
    lesson: Lesson
    memory: Memory
    knowledge: Knowledge

    @property
    def cost(self) -> float:
        """Of the user's errors in it, in first bets a round."""
        return self.lesson.chance * self.memory.loss


class MapCell(NamedTuple):
    # Shaky if any answer is; otherwise as the answer for the fewest cards is.
    knowledge: Knowledge
    # That answer first.
    answers: tuple[Learning, ...]


class ErrorCost(NamedTuple):
    """An estimate, from recent answers in Play and in the drill."""

    # In first bets a round, over the hands that have been answered.
    per_round: float
    # Their share of the choices that come up in play.
    covered: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    # A cell that the chart never leads to is left out.
    cells: dict[tuple[Row, Value], MapCell]
    cost: ErrorCost
    # The cost as each day of practice ended, oldest first.
    trend: dict[date, ErrorCost]
    # Not yet known, and most worth learning first.
    next_up: tuple[Learning, ...]


class CountFigures(NamedTuple):
    answers: int
    accuracy: float
    # The mean for an answer.
    seconds: float
    days: tuple[CountDay, ...]


def chart_progress(record: Record, game: Game, own: OwnChart | None, now: float) -> Progress:
    """Against the user's chart, or else the best. It solves the chart, so it is for a worker."""
    lessons = chart_lessons(game, own)
    learnings = []
    by_cell: dict[tuple[Row, Value], list[Learning]] = {}
    for lesson in lessons:
        memory = record.memories.get(lesson.item, Memory())
        learnings.append(Learning(lesson, memory, memory.knowledge(now)))
        by_cell.setdefault((lesson.row, lesson.up), []).append(learnings[-1])
    chances = {lesson.item: lesson.chance for lesson in lessons}
    trend = {}
    so_far: dict[Item, float] = {}
    for day, losses in record.losses.items():
        if answered := {item: loss for item, loss in losses.items() if item in chances}:
            so_far |= answered
            trend[day] = _cost(chances, so_far)
    unknown = [each for each in learnings if each.knowledge is not Knowledge.KNOWN]
    unknown.sort(
        key=lambda each: (-each.cost, -need(each.lesson.chance, each.lesson.stake, each.memory))
    )
    return Progress(
        cells={place: _cell(answers) for place, answers in by_cell.items()},
        cost=_cost(chances, so_far),
        trend=trend,
        next_up=tuple(unknown[:_NEXT]),
    )


def count_progress(record: Record) -> dict[str, CountFigures]:
    """By kind of drill."""
    figures = {}
    for kind in dict.fromkeys(day.kind for day in record.counts):
        days = tuple(day for day in record.counts if day.kind == kind)
        answers = sum(day.answers for day in days)
        right, seconds = sum(day.right for day in days), sum(day.seconds for day in days)
        figures[kind] = CountFigures(answers, right / answers, seconds / answers, days)
    return figures


def need(chance: float, stake: float, memory: Memory) -> float:
    """What practice could save: the user's own loss, and a guess that fades as answers come."""
    # The dearest slips, such as hitting 20, are too plain to make.
    tempting = stake * exp(-stake / _MOST_TEMPTING) + _LEAST_STAKE
    guessed = _UNSEEN_MISSES / (1 + memory.answers)
    return chance * (memory.loss + tempting * (guessed + memory.miss_rate))


def _cell(answers: Sequence[Learning]) -> MapCell:
    is_shaky = any(each.knowledge is Knowledge.SHAKY for each in answers)
    return MapCell(Knowledge.SHAKY if is_shaky else answers[0].knowledge, tuple(answers))


def _cost(chances: dict[Item, float], losses: dict[Item, float]) -> ErrorCost:
    return ErrorCost(
        sum(chances[item] * loss for item, loss in losses.items()),
        sum(chances[item] for item in losses) / sum(chances.values()),
    )
