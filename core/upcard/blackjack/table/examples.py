"""Tries a hand from the chart at the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb, prod

from upcard.blackjack.strategy.rows import Row, Section
from upcard.blackjack.table.layout import Box
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Card, Rank, Value
from upcard.errors import InputError
from upcard.shoe import Shoe

Cards = tuple[Rank, ...]


def likeliest_hand(shoe: Shoe, row: Row, up: Rank) -> Cards:
    """Of the row's hands with the fewest cards, the one that this shoe deals most often."""
    counts = shoe.without([up]).counts
    pips = {Section.HARD: row.number, Section.SOFT: row.number - 10, Section.PAIRS: 2 * row.number}
    ways = {
        cards: prod(comb(counts[card - 1], copies) for card, copies in Counter(cards).items())
        for cards in _hands(pips[row.section], Value.TEN)
        if len(cards) > 1 and Row.of(cards) == row
    }
    if not any(ways.values()):
        raise InputError("the shoe cannot deal that hand")
    return max(filter(ways.__getitem__, ways), key=lambda cards: (-len(cards), ways[cards]))


def with_example(sitting: Sitting, hand: Sequence[Rank], up: Rank) -> Sitting:
    """The next round, with these values dealt. Every card seen so far stays out of the shoe."""
    left = sitting.table.left
    dealt = []
    for card in (up, *hand):
        rank = max((rank for rank in Rank if rank.points is card.points), key=left.count)
        left = left.without([rank])
        dealt.append(Card(rank))
    table = replace(sitting.table.cleared(), up=dealt[0], hands=(Box(tuple(dealt[1:])),))
    return Sitting(sitting.game, table, sitting.next_round().log)


def _hands(pips: int, highest: int) -> Iterator[Cards]:
    if pips == 0:
        yield ()
    for first in range(min(pips, highest), 0, -1):
        for rest in _hands(pips - first, first):
            yield (Rank(first), *rest)
