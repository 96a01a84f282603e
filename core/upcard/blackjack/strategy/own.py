"""A chart of the user's own. It belongs to no game, and any game makes a `Strategy` of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.instructions import Instruction, total_row
from upcard.blackjack.strategy.plays import PREFERENCE, Play, Strategy
from upcard.blackjack.strategy.rows import CHART_ORDER, ROWS, Row, Section, Stage, chart_shape
from upcard.cards import Value
from upcard.errors import InputError
from upcard.names import checked_name

Place = tuple[Row, Value]

_HIT, _STAND = Instruction((Action.HIT,)), Instruction((Action.STAND,))
_LOWEST_HARD = ROWS[0]


@dataclass(frozen=True, slots=True)
class OwnChart:
    name: str
    # All of ROWS, and any cells of other tables. Never changed in place.
    cells: Mapping[Place, Instruction] = field(hash=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", checked_name(self.name, "a chart"))
        for row in ROWS:
            for up in CHART_ORDER:
                if (row, up) not in self.cells:
                    raise InputError(f"there is no play for {cell_name(row, up)}")

    @classmethod
    def of(cls, name: str, strategy: Strategy) -> "OwnChart":
        """The chart that plays as `strategy` does, in the game that it is for."""
        chart = cls(name, {place: Instruction(*play) for place, play in strategy.plays.items()})
        return replace(chart, cells={place: chart._plainest(*place) for place in chart.cells})

    def at(self, row: Row, up: Value) -> Instruction:
        """Unless the chart says otherwise, a doubled hand stands, and a free one plays as usual."""
        if written := self.cells.get((row, up)):
            return written
        if row.is_doubled:
            return _STAND
        if row.stage is not Stage.MAIN:
            return self.at(total_row(row), up)
        # These two totals are only ever pairs.
        return self.cells[_LOWEST_HARD, up] if row.section is Section.HARD else _HIT

    def with_cell(self, row: Row, up: Value, instruction: Instruction) -> "OwnChart":
        if instruction == self.at(row, up):
            return self
        return OwnChart(self.name, {**self.cells, (row, up): instruction})

    def strategy(self, rules: Rules) -> Strategy:
        rows = chart_shape(rules).longer_plays
        return Strategy({(row, up): self.play(rules, row, up) for row in rows for up in Value})

    def play(self, rules: Rules, row: Row, up: Value) -> Play:
        said = self.at(row, up)
        if row.section is not Section.PAIRS:
            return Play(said.actions, said.stand_below, said.double_below)
        actions = said.actions
        if actions[-1] is Action.SPLIT:
            actions += self.at(total_row(row), up).actions
        if said.only_with_das and not rules.double_after_split:
            actions = tuple(action for action in actions if action is not Action.SPLIT)
        return _pair_play(actions, rulebook.moves_against(rules, _pair(row), up))

    def _plainest(self, row: Row, up: Value) -> Instruction:
        said = self.cells[row, up]
        total = self.at(total_row(row), up).actions
        unsplit = tuple(action for action in total if action is not Action.SURRENDER)
        return said.plain if said.plain.actions + unsplit == said.actions else said


def cell_name(row: Row, up: Value) -> str:
    """As in "hard 16 v T", "8,8 v A" or "doubled soft 18 v 6"."""
    return f"{row.title} v {up.symbol}"


def _pair(row: Row) -> Hand:
    return Hand((Value(row.number),) * 2)


@lru_cache(maxsize=1024)
def _pair_play(actions: tuple[Action, ...], allowed: tuple[Action, ...]) -> Play:
    """A `Play` has one order, so an action that an earlier one always pre-empts is left out."""
    kept: list[Action] = []
    for action in actions[:-1]:
        if action in allowed and (
            not kept or PREFERENCE.index(action) > PREFERENCE.index(kept[-1])
        ):
            kept.append(action)
    return Play((*kept, actions[-1]))
