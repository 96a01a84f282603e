"""A fixed way of playing, by total or pair against each up card, and its exact value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from upcard.blackjack._kernel.chart import Chart
from upcard.blackjack.engine import kernel_game, workspaces
from upcard.blackjack.round import check_round_can_finish
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action
from upcard.cards import Rank, Value, total_of
from upcard.checks import Choice
from upcard.shoe import Shoe

# The order of a chart's columns and of its pairs.
CHART_ORDER = (*list(Value)[1:], Value.ACE)


class Section(Choice):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"


class Row(NamedTuple):
    section: Section
    # The total, or the value of the pair's cards.
    number: int

    @classmethod
    def of(cls, cards: Sequence[Rank]) -> "Row":
        if len(cards) == 2 and cards[0].points is cards[1].points:
            return cls(Section.PAIRS, cards[0].points)
        total = total_of(cards)
        return cls(Section.SOFT if total.soft else Section.HARD, total.points)

    @property
    def name(self) -> str:
        """As in "16", or "8,8" for a pair."""
        if self.section is Section.PAIRS:
            return ",".join([Value(self.number).symbol] * 2)
        return str(self.number)

    @property
    def kernel_index(self) -> int:
        """As laid out in strategy.pxd."""
        return self.number + {Section.HARD: 0, Section.SOFT: 10, Section.PAIRS: 31}[self.section]


ROWS = (
    *(Row(Section.HARD, total) for total in range(5, 21)),
    *(Row(Section.SOFT, total) for total in range(13, 21)),
    *(Row(Section.PAIRS, pair) for pair in CHART_ORDER),
)
KERNEL_ROWS = 42
# In order of preference.
_KERNEL_NAMES = {
    Action.SURRENDER: "surrenders",
    Action.SPLIT: "splits",
    Action.DOUBLE: "doubles",
    Action.HIT: "hits",
}

# The actions to try in turn until one is allowed. The last is hit or stand.
Play = tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Strategy:
    """A play for every one of ROWS against every up card."""

    plays: Mapping[tuple[Row, Value], Play]

    @classmethod
    def from_kernel(cls, masks: Mapping[str, Sequence[int]]) -> "Strategy":
        plays = {}
        for row in ROWS:
            chosen = [
                (action, masks[name][row.kernel_index]) for action, name in _KERNEL_NAMES.items()
            ]
            for up in Value:
                play = tuple(action for action, ups in chosen if ups >> (up - 1) & 1)
                plays[row, up] = play if Action.HIT in play else (*play, Action.STAND)
        return cls(plays)

    def for_kernel(self) -> dict[str, list[int]]:
        masks = {name: [0] * KERNEL_ROWS for name in _KERNEL_NAMES.values()}
        for (row, up), play in self.plays.items():
            for action in play:
                if action is not Action.STAND:
                    masks[_KERNEL_NAMES[action]][row.kernel_index] |= 1 << (up - 1)
        return masks

    def action(self, cards: Sequence[Rank], up: Value, allowed: Sequence[Action]) -> Action:
        play = self.plays.get((Row.of(cards), up), ())
        return next((action for action in play if action in allowed), Action.STAND)


def best_strategy(shoe: Shoe, rules: Rules) -> tuple[Strategy, float]:
    """The total-dependent chart alone, with its edge."""
    check_game(shoe, rules)
    check_round_can_finish(shoe, rules)
    masks, edge = open_chart(shoe, rules).search()
    return Strategy.from_kernel(masks), edge


def value_strategy(shoe: Shoe, rules: Rules, strategy: Strategy) -> float:
    """The exact edge. Split hands follow the strategy too, and resplit whenever they may."""
    check_game(shoe, rules)
    check_round_can_finish(shoe, rules)
    return open_chart(shoe, rules).follow(strategy.for_kernel())


def open_chart(shoe: Shoe, rules: Rules) -> Chart:
    """It works in this thread's workspaces, so finish with it before asking anything else."""
    return Chart(workspaces.unsplit, workspaces.scratch, kernel_game(rules), shoe.counts)
