"""The indices that a written line stands for, beside the chart that it departs from."""

from collections.abc import Callable
from dataclasses import dataclass

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import Place
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import Row, Section
from upcard.counting.deviations import INDEXED, Decision, Index, IndexSet
from upcard.errors import InputError
from upcard.readers.index_lines import Said

# Each action, and whether it is taken where the line's play is made.
_Choices = list[tuple[Action, bool]]

_LAST = (Action.STAND, Action.HIT)
_HIGHEST_HARD_DOUBLE = 11
_FIVES = Row(Section.PAIRS, 5)


@dataclass(frozen=True, slots=True)
class Meaning:
    chart: Strategy
    rules: Rules
    # Every index that Upcard finds. That is slow, so it is asked only where a line leaves doubt.
    found: Callable[[], IndexSet]

    def indices(self, said: Said) -> list[Index]:
        if not said.places:
            return [Index(None, said.at, said.upper is None or said.upper != said.declined)]
        return [index for place in said.places for index in self._in_cell(said, place)]

    def _in_cell(self, said: Said, place: Place) -> list[Index]:
        choices = self._choices(said, place)
        if Action.SPLIT in dict(choices) and place[0].section is not Section.PAIRS:
            raise InputError(f"{place[0].title} is not a pair, and cannot be split")
        upper = said.upper
        if upper is None:
            action, taken = choices[0]
            found = self.found().find(Decision(*place, action, said.longer))
            upper = taken == (found is None or found.at_or_above)
        return [
            Index(Decision(*place, action, said.longer), said.at, taken == upper)
            for action, taken in choices
        ]

    def _choices(self, said: Said, place: Place) -> _Choices:
        named = said.action or usual_play(place[0])
        if said.declined:
            return [(named, False)]
        if said.alone or {named, said.otherwise} == {*_LAST}:
            return [_as_decision(named)]
        *firsts, last = self.chart.plays[place].actions
        firsts = [action for action in firsts if Decision(*place, action).is_open(self.rules)]
        if said.otherwise:
            earlier = min(named, said.otherwise, key=(*INDEXED, Action.HIT).index)
            if earlier is named:
                return [(named, True)]
            changes_last = named in _LAST and named is not last
            return [(earlier, False), *[_as_decision(named)] * changes_last]
        if firsts[:1] == [Action.SURRENDER] and named is (*firsts, last)[1]:
            return [(Action.SURRENDER, False)]
        if named is Action.DOUBLE and Action.SPLIT in firsts:
            return [(named, True), (Action.SPLIT, False)]
        if named not in _LAST:
            return [(named, True)]
        ahead: _Choices = [(action, False) for action in firsts if action is not Action.SURRENDER]
        if ahead:
            return ahead if named is last else [*ahead, _as_decision(named)]
        if named is last and (other := self._other_side(place)) is not Action.STAND:
            return [(other, False)]
        return [_as_decision(named)]

    def _other_side(self, place: Place) -> Action:
        """For a line that names the chart's own play: "11 v A hit below 1" does not stand above."""
        row, _ = place
        if row.section is Section.HARD:
            return usual_play(row)
        decisions = (index.decision for index in self.found().indices if index.decision)
        actions = (it.action for it in decisions if (it.row, it.up) == place)
        likeliest = next((it for it in actions if it is not Action.SURRENDER), None)
        if likeliest is None:
            raise InputError('that is the chart\'s own play: add the other, as in "otherwise hit"')
        return likeliest


def usual_play(row: Row) -> Action:
    """The play that an index is for, in the published lists that name none."""
    if row.section is Section.SOFT:
        raise InputError("it names no play")
    if row.section is Section.PAIRS:
        return Action.DOUBLE if row == _FIVES else Action.SPLIT
    return Action.DOUBLE if row.number <= _HIGHEST_HARD_DOUBLE else Action.STAND


def _as_decision(action: Action) -> tuple[Action, bool]:
    return (Action.STAND, False) if action is Action.HIT else (action, True)
