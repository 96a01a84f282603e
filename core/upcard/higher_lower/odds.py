"""The chance that the next card is higher, lower or the same."""

from dataclasses import dataclass
from fractions import Fraction

from upcard.cards import Rank
from upcard.higher_lower.deck import Call, Deck
from upcard.notation import Cards


@dataclass(frozen=True, slots=True)
class Odds:
    """With `card` face up. The chances are None once the deck is finished."""

    card: str
    higher: Fraction | None
    lower: Fraction | None
    same: Fraction | None
    # The likelier side; None when the two are level.
    best: Call | None
    used: int


def analyze_higher_lower(cards: Cards, *, decks: int = 1, aces_low: bool = False) -> list[Odds]:
    """The exact odds of the next card, after each of these cards in turn."""
    return odds_after_each(Deck.read(cards, decks=decks, aces_low=aces_low))


def odds_after_each(deck: Deck) -> list[Odds]:
    # A running count, as a Deck for each card would take time in the square of their number.
    order = deck.order
    left = Deck(decks=deck.decks).ladder
    history = []
    for used, card in enumerate(deck.seen, 1):
        place = order.index(card)
        left[place] -= 1
        history.append(_odds(card, sum(left[place + 1 :]), sum(left[:place]), left[place], used))
    return history


def likelier_call(higher: int, lower: int) -> Call | None:
    if higher == lower:
        return None
    return Call.HIGHER if higher > lower else Call.LOWER


def _odds(card: Rank, higher: int, lower: int, same: int, used: int) -> Odds:
    left = higher + lower + same
    above, below, level = (Fraction(n, left) if left else None for n in (higher, lower, same))
    return Odds(card.symbol, above, below, level, likelier_call(higher, lower), used)
