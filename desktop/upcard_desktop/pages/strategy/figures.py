"""Figures that only this page writes."""

from upcard.figures import dollars, fixed, percent, to_the_cent


def small_percent(value: float, places: int) -> str:
    """A positive figure, which never rounds to nothing."""
    least = 0.1 ** (places + 2)
    return "<" + percent(least, places) if value < least / 2 else percent(value, places)


def one_in(chance: float, places: int = 0) -> str:
    return f"{1 / chance:,.{places}f}" if chance > 1e-7 else ">10 million"


def sum_of_money(amount: float, sign: str) -> str:
    """With cents while they matter."""
    size = abs(amount)
    return sign + (to_the_cent(size) if size < 100 else dollars(int(fixed(size, 0))))
