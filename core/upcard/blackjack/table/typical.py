"""The hand that stands for a chart's cell: a likely one, whose own best play is the cell's."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.strategy.chart import Cell, ChartAnalysis, hand_name
from upcard.blackjack.strategy.rows import Row, Section, Stage
from upcard.blackjack.table.examples import Cards, likely_hands, with_example
from upcard.blackjack.table.later_examples import later_examples
from upcard.blackjack.table.offers import Offer, price
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Rank
from upcard.control import Control
from upcard.errors import InputError

# A click waits for the search. These bound the hands valued, and the rounds played to find them.
_MOST_HANDS = 24
_MOST_ROUNDS = 200
# Only 2,2 and A,A make these totals.
_ONE_HAND_ROWS = ((Section.HARD, 4), (Section.SOFT, 12))


class Example(NamedTuple):
    sitting: Sitting
    cards: Cards
    # The best play for these exact cards; None if it has no value.
    best: Action | None


def typical_example(
    sitting: Sitting, chart: ChartAnalysis, row: Row, up: Rank, cell: Cell
) -> Example:
    """If no hand agrees with `cell`, the likeliest. `chart` is for the sitting's next round."""
    found = _main(sitting, chart, row, up) if row.stage is Stage.MAIN else _later(sitting, row, up)
    first, limit = None, cell.fewer_than.get(cell.action)
    for example in islice(found, _MOST_HANDS):
        if example.best is cell.action and (limit is None or len(example.cards) < limit):
            return example
        first = first or example
    if first is None:
        raise InputError("the shoe cannot deal that hand")
    return first


def exceptions(
    sitting: Sitting, chart: ChartAnalysis, row: Row, up: Rank, cell: Cell
) -> dict[Cards, Action]:
    """The row's two-card hands that have a better play than the cell's, likeliest first."""
    hands = likely_hands(sitting.table.next_shoe, row, up) if row.stage is Stage.MAIN else []
    plays = {cards: _charted_play(chart, cards, up) for cards in hands}
    return {cards: play for cards, play in plays.items() if play and play is not cell.action}


def _main(sitting: Sitting, chart: ChartAnalysis, row: Row, up: Rank) -> Iterator[Example]:
    for cards in likely_hands(sitting.table.next_shoe, row, up):
        dealt = with_example(sitting, cards, up)
        if dealt.actions:
            yield Example(dealt, cards, _charted_play(chart, cards, up) or _best_play(dealt))


def _later(sitting: Sitting, row: Row, up: Rank) -> Iterator[Example]:
    seen = set()
    rounds = 1 if (row.section, row.number) in _ONE_HAND_ROWS else _MOST_ROUNDS
    for dealt in islice(later_examples(sitting, row, up), rounds):
        cards = tuple(card.rank for card in dealt.table.hands[dealt.active or 0].cards)
        if cards not in seen:
            seen.add(cards)
            yield Example(dealt, cards, _best_play(dealt))


def _charted_play(chart: ChartAnalysis, cards: Cards, up: Rank) -> Action | None:
    cell = chart.hands.get(hand_name(cards), {}).get(up.symbol)
    return cell.action if cell else None


def _best_play(dealt: Sitting) -> Action | None:
    quick = Sitting(replace(dealt.game, rules=quick_rules(dealt.rules)), dealt.table)
    # Where there is no early surrender, this prices the plays.
    priced = price(quick, Offer.EARLY_SURRENDER, Control())
    if priced.best is Action.SURRENDER:
        return Action.SURRENDER
    return priced.analysis.best if priced.analysis else None
