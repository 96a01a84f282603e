"""The few classes into which any cards fall, once what the rules ignore is set aside."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache
from typing import NamedTuple

from upcard.blackjack.rules.hands import Hand
from upcard.cards import Value

Cards = tuple[Value, ...]

# Past this, no rule tells one bust from another.
_HIGHEST_TOTAL = 22


class Patterns(NamedTuple):
    """The empty hand is the first."""

    # For each, the first cards that were found, lowest first.
    examples: tuple[Cards, ...]
    # For each, the pattern after each card; empty for a bust.
    after: tuple[tuple[int, ...], ...]
    # The one for every total that no rule tells from another.
    bust: int

    def number_of(self, cards: Iterable[Value]) -> int:
        number = 0
        for card in cards:
            number = self.after[number][card - 1]
        return number


@cache
def patterns(counted: int, named: tuple[Cards, ...]) -> Patterns:
    """The arguments are the rulebook's."""
    examples: list[Cards] = [()]
    numbers = {_likeness((), counted, named): 0}
    steps = []
    for example in examples:
        after = []
        for card in Value if sum(example) < _HIGHEST_TOTAL else ():
            cards = tuple(sorted((*example, card)))
            after.append(numbers.setdefault(_likeness(cards, counted, named), len(examples)))
            if after[-1] == len(examples):
                examples.append(cards)
        steps.append(tuple(after))
    return Patterns(tuple(examples), tuple(steps), numbers[_HIGHEST_TOTAL + 1])


def _likeness(cards: Cards, counted: int, named: tuple[Cards, ...]) -> Hashable:
    hand = Hand(cards)
    if hand.total >= _HIGHEST_TOTAL:
        return min(hand.total, _HIGHEST_TOTAL + 1)
    if any(len(cards) <= len(each) and Counter(cards) <= Counter(each) for each in named):
        return "named", cards
    return hand.total, hand.soft, hand.is_pair, min(len(cards), counted)
