"""Dealing from a small shoe, for the oracle.

A card is its value, 1 to 10, and a shoe is ten counts. Every order of the shoe is equally likely,
so the oracle counts orders, and a chance is one such count over another.
"""

from collections import Counter
from fractions import Fraction
from math import ceil, factorial
from typing import NamedTuple

ACE, TEN = 1, 10
SUITS = "shdc"
SPADES = "s"


class OutOfCardsError(Exception):
    """Somebody needed a card and the shoe was empty."""


def without(shoe, *cards):
    left = list(shoe)
    for card in cards:
        left[card - 1] -= 1
    assert min(left) >= 0, "these cards are not in the shoe"
    return tuple(left)


def draws(shoe):
    """Each value that could come next, how many of it there are, and the shoe afterwards."""
    if not any(shoe):
        raise OutOfCardsError
    return [(card, count, without(shoe, card)) for card, count in enumerate(shoe, 1) if count]


def pips(shoe):
    return sum(card * count for card, count in enumerate(shoe, 1))


def orders(shoe):
    return factorial(sum(shoe))


def weighted_sum(parts):
    """Add up (weight, tally) pairs, where a tally maps names to exact numbers."""
    tally = Counter()
    for weight, part in parts:
        for name, count in part.items():
            tally[name] = tally.get(name, 0) + weight * count
    return tally


class Origin(NamedTuple):
    """The full decks that a shoe came from, and each (card, suit) that was seen to leave it."""

    decks: int
    noted: tuple = ()

    @classmethod
    def fewest_decks(cls, shoe):
        return cls(max(ceil(max(shoe[:9]) / 4), ceil(shoe[9] / 16)))

    def noting(self, *suited_cards):
        return Origin(self.decks, self.noted + suited_cards)

    def suit_chance(self, card, suit):
        """That the next such card, not a ten, is of this suit.

        The cards that left unnoted were any of the other copies, so they favour no suit.
        """
        copies = {each: self.decks - self.noted.count((card, each)) for each in SUITS}
        return Fraction(copies[suit], sum(copies.values()))
