"""Cards as a field of a saved model: written as text, and read from text or a list."""

from collections.abc import Iterable
from typing import Any, Self

from upcard.cards import Card, Rank
from upcard.errors import InputError
from upcard.notation import Numbering, parse_suited
from upcard.shoe import MAX_CARDS

# Room for the largest shoe, spelled out; more would only take long to refuse.
_MOST_CHARS = 20 * MAX_CARDS


class SavedCards:
    _numbering = Numbering.BLACKJACK

    def __init__(self, cards: Iterable[Card | Rank | None] = ()) -> None:
        self.suited = parse_suited(card for card in cards if card is not None)
        self.ranks = tuple(card.rank for card in self.suited)

    def __str__(self) -> str:
        return " ".join(card.label for card in self.suited)

    @classmethod
    def read(cls, value: Any) -> Self:
        if isinstance(value, dict):
            raise InputError('expected cards, such as "A 10 K"')
        if len(str(value)) > _MOST_CHARS:
            raise InputError("there are more cards than the largest shoe holds")
        return cls(() if value is None else parse_suited(value, cls._numbering))


class TurnedCards(SavedCards):
    _numbering = Numbering.HIGHER_LOWER


class UpCard(SavedCards):
    """One card, or none."""

    def __init__(self, cards: Iterable[Card | Rank | None] = ()) -> None:
        super().__init__(cards)
        if len(self.suited) > 1:
            raise InputError(f"expected one card, not {len(self.suited):,}")
        self.card = next(iter(self.suited), None)
