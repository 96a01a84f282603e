"""Tries a hand from the chart at the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb, prod

from upcard.blackjack.strategy.rows import Row, Section
from upcard.blackjack.table.layout import Box
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Card, Rank, Value, total_of
from upcard.shoe import Shoe

Cards = tuple[Rank, ...]


def likely_hands(shoe: Shoe, row: Row, up: Rank) -> list[Cards]:
    """The row's hands in this shoe: the fewest cards first, and then the most often dealt."""
    counts = shoe.without([up]).counts
    pips = {Section.HARD: row.number, Section.SOFT: row.number - 10, Section.PAIRS: 2 * row.number}
    ways = {
        cards: prod(comb(counts[card - 1], copies) for card, copies in Counter(cards).items())
        for cards in _hands(pips[row.section], Value.TEN)
        if len(cards) > 1 and Row.of(cards) == row
    }
    hands = sorted(filter(ways.__getitem__, ways), key=lambda cards: (len(cards), -ways[cards]))
    return [_in_order(cards) for cards in hands]


def _in_order(cards: Cards) -> Cards:
    """Aces first, as in the rows' own names, unless the hand would then stop at 21."""
    aces_first = tuple(sorted(cards, key=lambda card: card is not Rank.ACE))
    stops = any(total_of(aces_first[:size]).points == 21 for size in range(len(cards)))
    return cards if stops else aces_first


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
