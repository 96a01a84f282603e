"""A card's rank (thirteen of them), its blackjack value (ten), and its suit if that is known."""

from collections.abc import Iterable
from enum import Enum, IntEnum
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


class Suit(Enum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"


class Card(NamedTuple):
    rank: Rank
    # None if nobody noted it.
    suit: Suit | None = None

    @property
    def points(self) -> Value:
        return self.rank.points

    @property
    def label(self) -> str:
        """As in "10", or "7♠"."""
        return self.rank.label + (self.suit.value if self.suit else "")


def shared_suit(cards: Iterable[Card]) -> Suit | None:
    """The suit that all these cards are known to have."""
    suits = {card.suit for card in cards}
    return suits.pop() if len(suits) == 1 else None


class Total(NamedTuple):
    """A blackjack total; it is soft while an ace counts 11."""

    points: int
    soft: bool


def total_of(cards: Iterable[Rank]) -> Total:
    values = [card.points for card in cards]
    hard = sum(values)
    soft = Value.ACE in values and hard <= 11
    return Total(hard + 10 if soft else hard, soft)
