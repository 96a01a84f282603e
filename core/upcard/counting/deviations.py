"""Plays that change with the count."""

from dataclasses import dataclass

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.plays import PREFERENCE, Play, Strategy
from upcard.blackjack.strategy.rows import Row
from upcard.cards import Value


@dataclass(frozen=True, slots=True)
class Index:
    """Stand, double, split or surrender on one side of a count, and not on the other.

    Where the chart stands or doubles only up to some number of cards, an index is for the hands
    within that limit. One for the `longer` hands lifts the limit wherever it takes the action.
    """

    row: Row
    up: Value
    action: Action
    count: int
    # The action is taken at or above the count; or, if this is false, below it.
    at_or_above: bool = True
    longer: bool = False

    def applied(self, play: Play, count: int) -> Play:
        taken = (count >= self.count) == self.at_or_above
        actions = play.actions
        if self.longer:
            if not taken:
                return play
            if self.action is Action.STAND:
                return play._replace(stand_below=None)
            return play._replace(double_below=None)
        if self.action is Action.STAND:
            last = Action.STAND if taken else Action.HIT
            return Play(
                (*actions[:-1], last), play.stand_below if taken else None, play.double_below
            )
        first = (each for each in PREFERENCE if (taken if each is self.action else each in actions))
        return play._replace(actions=(*first, actions[-1]))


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
