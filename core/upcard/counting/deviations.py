"""Plays that change with the count."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.instructions import total_row
from upcard.blackjack.strategy.plays import PREFERENCE, Play, Strategy
from upcard.blackjack.strategy.rows import ROWS, Row, Section, chart_shape
from upcard.cards import Value
from upcard.checks import whole_number
from upcard.counting.count import COUNTS, LARGEST_COUNT
from upcard.errors import InputError
from upcard.names import checked_name

# Each is chosen ahead of those after it. A hand that takes none of them hits.
INDEXED = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)
UNNAMED = "My indices"

_PAIR_OF = {total_row(row): row for row in ROWS if row.section is Section.PAIRS}


class Decision(NamedTuple):
    """Whether to take one of INDEXED in one cell of the chart's main table."""

    row: Row
    up: Value
    action: Action
    # Where the chart stands or doubles only with fewer cards than some number, the hands under
    # that limit are one decision, and the `longer` ones another, which lifts the limit.
    longer: bool = False

    def is_open(self, rules: Rules) -> bool:
        """Whether the rules let any hand in the cell take the action."""
        shape = chart_shape(rules)
        plays = shape.longer_plays[self.row]
        if not self.longer:
            plays |= shape.first_plays[self.row]
        return self.action in plays and self.action not in rulebook.forbidden_against(
            rules, self.up
        )

    def limit(self, chart: Strategy) -> int | None:
        play = chart.plays[self.row, self.up]
        return {Action.STAND: play.stand_below, Action.DOUBLE: play.double_below}.get(self.action)

    def made(self, play: Play, taken: bool) -> Play:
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


class Index(NamedTuple):
    """A decision that is taken on one side of a count, and not on the other."""

    # None for insurance.
    decision: Decision | None
    at: int
    # It is taken at or above the count; or, if this is false, below it.
    at_or_above: bool = True

    def takes(self, count: int) -> bool:
        return (count >= self.at) == self.at_or_above


@dataclass(frozen=True, slots=True)
class IndexSet:
    """At most one index for each decision.

    A total's index holds for its pair too, as 10's does for 5,5, unless the pair has its own or the
    chart plays the two differently.
    """

    indices: tuple[Index, ...] = ()
    name: str = UNNAMED
    # Those of the count that it was made for, if that is known.
    tags: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", checked_name(self.name, "a set of indices"))
        for decision, at, _ in self.indices:
            whole_number(at, "an index", -LARGEST_COUNT, LARGEST_COUNT)
            if decision and (decision.row not in ROWS or decision.action not in INDEXED):
                raise InputError(f"{decision.row.title} can have no index to {decision.action}")
        if len({index.decision for index in self.indices}) < len(self.indices):
            raise InputError("one play has two indices")

    @property
    def insurance(self) -> range:
        """The counts at which to insure."""
        if (index := self.find(None)) is None:
            return range(0)
        return range(index.at, COUNTS.stop) if index.at_or_above else range(COUNTS.start, index.at)

    def find(self, decision: Decision | None) -> Index | None:
        return next((index for index in self.indices if index.decision == decision), None)

    def with_index(self, index: Index) -> "IndexSet":
        """In place of the decision's present index, or else last."""
        by_decision = {each.decision: each for each in (*self.indices, index)}
        return replace(self, indices=tuple(by_decision.values()))

    def without(self, decision: Decision | None) -> "IndexSet":
        return self._only(each for each in self.indices if each.decision != decision)

    def open_in(self, rules: Rules) -> "IndexSet":
        """Less those for plays that the rules forbid, which change nothing."""
        return self._only(
            it for it in self.indices if not it.decision or it.decision.is_open(rules)
        )

    def by_cell(self, chart: Strategy) -> dict[tuple[Row, Value], list[tuple[Decision, Index]]]:
        """Every index that bears on each cell, a total's among its pair's."""
        found = {index.decision: index for index in self.indices if index.decision}
        for decision, index in list(found.items()):
            row, up, action, longer = decision
            if (pair := _PAIR_OF.get(row)) and not longer:
                charted = [action in chart.plays[each, up].actions for each in (row, pair)]
                splits = (
                    action is Action.SURRENDER and Action.SPLIT in chart.plays[pair, up].actions
                )
                if charted[0] == charted[1] and not splits:
                    found.setdefault(Decision(pair, up, action), index)
        cells: dict[tuple[Row, Value], list[tuple[Decision, Index]]] = {}
        for decision, index in found.items():
            cells.setdefault((decision.row, decision.up), []).append((decision, index))
        return cells

    def strategies(self, chart: Strategy, counts: Iterable[int]) -> list[Strategy]:
        """The chart as it is played at each of these counts."""
        cells = self.by_cell(chart).items()
        return [
            Strategy(
                {**chart.plays, **{at: play_at(chart.plays[at], each, count) for at, each in cells}}
            )
            for count in counts
        ]

    def strategy_at(self, chart: Strategy, count: int) -> Strategy:
        return self.strategies(chart, [count])[0]

    def _only(self, indices: Iterable[Index]) -> "IndexSet":
        return replace(self, indices=tuple(indices))


def play_at(play: Play, indices: Iterable[tuple[Decision, Index]], count: int) -> Play:
    for decision, index in indices:
        play = decision.made(play, index.takes(count))
    return play
