"""The charts that need no file: the best, and two that players fall into."""

from collections.abc import Callable
from typing import NamedTuple

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.instructions import Instruction, total_row
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import ROWS, Row, Section, two_card_hands
from upcard.blackjack.strategy.solver import best_strategy
from upcard.cards import Value
from upcard.shoe import Shoe

BEST_CHART = "Best chart"
_MIMIC, _NEVER_BUST = "Mimic the dealer", "Never bust"
_LOWEST_THAT_CAN_BUST = 12


class NamedChart(NamedTuple):
    title: str
    make: Callable[[Shoe, Rules], OwnChart]


def best_chart(shoe: Shoe, rules: Rules) -> OwnChart:
    return OwnChart.of(BEST_CHART, best_strategy(shoe, rules)[0])


def _mimic_dealer(shoe: Shoe, rules: Rules) -> OwnChart:
    def as_the_dealer(row: Row) -> Instruction:
        # Only a pair of tens makes hard 20.
        cards, *_ = two_card_hands(row) or [(Value.TEN, Value.TEN)]
        draws = rulebook.dealer_draws(rules, Hand(cards))
        return Instruction((Action.HIT if draws else Action.STAND,))

    return OwnChart(_MIMIC, {(row, up): as_the_dealer(row) for row in ROWS for up in Value})


def _never_bust(shoe: Shoe, rules: Rules) -> OwnChart:
    plays = dict(best_strategy(shoe, rules)[0].plays)
    for (row, up), play in plays.items():
        total = total_row(row)
        if total.section is Section.HARD and total.number >= _LOWEST_THAT_CAN_BUST:
            standing = (*play.actions[:-1], Action.STAND)
            plays[row, up] = play._replace(actions=standing, stand_below=None)
    return OwnChart.of(_NEVER_BUST, Strategy(plays))


# The keys are the names that --play takes.
NAMED_CHARTS = {
    "mimic-dealer": NamedChart(_MIMIC, _mimic_dealer),
    "never-bust": NamedChart(_NEVER_BUST, _never_bust),
}
