"""Figures that only this page writes."""

from upcard.figures import percent


def small_percent(value: float, places: int) -> str:
    """A positive figure, which never rounds to nothing."""
    least = 0.1 ** (places + 2)
    return "<" + percent(least, places) if value < least / 2 else percent(value, places)
