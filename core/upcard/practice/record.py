"""Everything that a store holds, as a value that any thread may read."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from upcard.practice.items import Item
from upcard.practice.memory import Memory


class Day(NamedTuple):
    day: date
    # In Play: the rounds, the choices, those missed, and their cost in first bets.
    rounds: int
    played: int
    played_misses: int
    played_cost: float
    drilled: int
    drilled_misses: int


class CountDay(NamedTuple):
    """One kind of count drill, on one day."""

    day: date
    kind: str
    answers: int
    right: int
    seconds: float


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    """Days are the user's own, oldest first."""

    memories: dict[Item, Memory] = field(default_factory=dict)
    days: tuple[Day, ...] = ()
    counts: tuple[CountDay, ...] = ()
    # For each day, the items answered, each with its `Memory.loss` as the day ended.
    losses: dict[date, dict[Item, float]] = field(default_factory=dict)
