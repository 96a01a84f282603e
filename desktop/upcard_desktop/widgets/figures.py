"""Figures as the window writes them, with a true minus sign."""

from fractions import Fraction

from upcard import figures
from upcard_desktop.theme import Tone

MINUS = "−"

LARGE_NUMBERS = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))


def signed_percent(value: float | Fraction, places: int = 2) -> str:
    return figures.percent(value, places, signed=True, minus=MINUS)


def card_count(count: int) -> str:
    return "1 card" if count == 1 else f"{count:,} cards"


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
