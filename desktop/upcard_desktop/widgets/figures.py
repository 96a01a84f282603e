"""Figures as the window writes them, with a true minus sign."""

from collections.abc import Iterable
from fractions import Fraction

from upcard import figures
from upcard.cards import Rank
from upcard.shoe import Pack
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.rank_row import ACE_HIGH

MINUS = "−"

LARGE_NUMBERS = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))


def signed_percent(value: float | Fraction, places: int = 2) -> str:
    return figures.percent(value, places, signed=True, minus=MINUS)


def money(amount: float, *, signed: bool = False) -> str:
    return figures.dollars(amount, signed=signed, minus=MINUS)


def card_count(count: int) -> str:
    return "1 card" if count == 1 else f"{count:,} cards"


def listed(cards: Iterable[Rank]) -> str:
    return " ".join(card.label for card in cards)


def cards_left(pack: Pack) -> str:
    """As in "49 cards left (2: 4, 3: 4, ...)"."""
    ranks = ", ".join(f"{rank.label}: {pack.count(rank)}" for rank in ACE_HIGH)
    return f"{card_count(pack.size)} left ({ranks})"


def large_number(number: int) -> str:
    """As in "2.5 million"; rounded down, so as never to claim more than was done."""
    for size, name in LARGE_NUMBERS:
        if number >= size:
            return f"{number * 10 // size / 10:g} {name}"
    return f"{number:,}"


def tone_of(value: float) -> Tone:
    """Green for a gain and red for a loss; the sign says the same."""
    if value == 0:
        return Tone.TEXT
    return Tone.GOOD if value > 0 else Tone.BAD
