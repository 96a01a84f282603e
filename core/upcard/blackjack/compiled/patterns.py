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


class Pattern(NamedTuple):
    # The first that was found, lowest card first.
    example: Cards
    # The number of the pattern after each card; empty for a bust.
    after: tuple[int, ...]


@cache
def patterns(counted: int, named: tuple[Cards, ...]) -> tuple[Pattern, ...]:
    """The empty hand comes first. The arguments are the rulebook's."""
    examples: list[Cards] = [()]
    numbers = {_likeness((), counted, named): 0}
    found = []
    for example in examples:
        after = []
        for card in Value if Hand(example).total < _HIGHEST_TOTAL else ():
            cards = tuple(sorted((*example, card)))
            after.append(numbers.setdefault(_likeness(cards, counted, named), len(examples)))
            if after[-1] == len(examples):
                examples.append(cards)
        found.append(Pattern(example, tuple(after)))
    return tuple(found)


def pattern_of(cards: Iterable[Value], among: tuple[Pattern, ...]) -> int:
    number = 0
    for card in cards:
        number = among[number].after[card - 1]
    return number


def _likeness(cards: Cards, counted: int, named: tuple[Cards, ...]) -> Hashable:
    hand = Hand(cards)
    if hand.total >= _HIGHEST_TOTAL:
        return min(hand.total, _HIGHEST_TOTAL + 1)
    if any(len(cards) <= len(each) and Counter(cards) <= Counter(each) for each in named):
        return "named", cards
    return hand.total, hand.soft, hand.is_pair, min(len(cards), counted)
