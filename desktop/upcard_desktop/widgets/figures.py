"""Figures as the window writes them, with a true minus sign."""

from fractions import Fraction

from upcard import figures
from upcard_desktop.theme import Tone

MINUS = "−"


def signed_percent(value: float | Fraction, places: int = 2) -> str:
    return figures.percent(value, places, signed=True, minus=MINUS)


def card_count(count: int) -> str:
    return "1 card" if count == 1 else f"{count:,} cards"


def tone_of(value: float) -> Tone:
    """Green for a gain and red for a loss; the sign says the same."""
    if value == 0:
        return Tone.TEXT
    return Tone.GOOD if value > 0 else Tone.BAD
