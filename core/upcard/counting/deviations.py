"""Plays that change with the count."""

from dataclasses import dataclass

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy import Play, Row, Strategy
from upcard.cards import Value

_PREFERENCE = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE)


@dataclass(frozen=True, slots=True)
class Index:
    """Stand, double, split or surrender on one side of a count, and not on the other."""

    row: Row
    up: Value
    action: Action
    count: int
    # The action is taken at or above the count; or, if this is false, below it.
    at_or_above: bool = True

    def applied(self, play: Play, count: int) -> Play:
        taken = (count >= self.count) == self.at_or_above
        if self.action is Action.STAND:
            return (*play[:-1], Action.STAND if taken else Action.HIT)
        first = (each for each in _PREFERENCE if (taken if each is self.action else each in play))
        return (*first, play[-1])


@dataclass(frozen=True, slots=True)
class Deviations:
    indices: tuple[Index, ...] = ()
    # The counts at which to insure.
    insurance: range = range(0)

    def strategy_at(self, chart: Strategy, count: int) -> Strategy:
        return Strategy({**chart.plays, **self.plays_at(chart, count)})

    def plays_at(self, chart: Strategy, count: int) -> dict[tuple[Row, Value], Play]:
        """The play in each cell that has an index."""
        plays: dict[tuple[Row, Value], Play] = {}
        for index in self.indices:
            cell = (index.row, index.up)
            plays[cell] = index.applied(plays.get(cell, chart.plays[cell]), count)
        return plays
