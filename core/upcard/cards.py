"""A card's rank (thirteen of them) and its blackjack value (ten). Suits never matter."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

_SYMBOLS = "A23456789TJQK"


class Value(IntEnum):
    """What a card counts in blackjack, an ace counting 1."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10

    @property
    def symbol(self) -> str:
        """A, 2 to 9 or T, as used for keys in results."""
        return _SYMBOLS[self - 1]


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def symbol(self) -> str:
        """One character, T for the ten."""
        return _SYMBOLS[self - 1]

    @property
    def label(self) -> str:
        """As printed on the card."""
        return "10" if self is Rank.TEN else self.symbol

    @property
    def points(self) -> Value:
        return _POINTS[self - 1]


_POINTS = tuple(Value(min(rank, Value.TEN)) for rank in Rank)


class Total(NamedTuple):
    """A blackjack total; it is soft while an ace counts 11."""

    points: int
    soft: bool


def total_of(cards: Iterable[Rank]) -> Total:
    values = [card.points for card in cards]
    hard = sum(values)
    soft = Value.ACE in values and hard <= 11
    return Total(hard + 10 if soft else hard, soft)
