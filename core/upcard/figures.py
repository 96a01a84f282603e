"""Numbers as users read them: halves round away from zero, and zero has no sign."""

from fractions import Fraction

# A float within _SLACK / _STEPS of a half, in the last place shown, is a half with rounding error.
_SLACK = 1
_STEPS = 10**9


def fixed(value: float | Fraction, places: int, *, signed: bool = False, minus: str = "-") -> str:
    """`value` with this many decimals; `signed` puts + before a positive figure."""
    # In whole numbers: Fraction's arithmetic is too slow for a page of figures at every click.
    exact, slack = (value, _SLACK) if isinstance(value, float) else (Fraction(value), 0)
    top, bottom = map(int, exact.as_integer_ratio())
    units = (abs(top) * 10**places * _STEPS // bottom + _STEPS // 2 + slack) // _STEPS
    whole, decimals = divmod(units, 10**places)
    digits = f"{whole}.{decimals:0{places}d}" if places else str(whole)
    if units == 0:
        return digits
    if top < 0:
        return minus + digits
    return "+" + digits if signed else digits


def percent(value: float | Fraction, places: int, *, signed: bool = False, minus: str = "-") -> str:
    return fixed(value * 100, places, signed=signed, minus=minus) + "%"


def dollars(amount: float, *, signed: bool = False, minus: str = "-") -> str:
    """With cents only where there are some."""
    whole, _, cents = fixed(abs(amount), 2).partition(".")
    sign = "" if (whole, cents) == ("0", "00") else minus if amount < 0 else "+" * signed
    return f"{sign}${int(whole):,}" + (f".{cents}" if cents != "00" else "")


def per_hundred(ev: float) -> str:
    """As in "You lose $4.10 of every $100"."""
    size = dollars(abs(100 * ev))
    if size == dollars(0):
        return "You break even, to the cent, on every $100"
    return f"You win {size} for every $100" if ev > 0 else f"You lose {size} of every $100"


def to_the_cent(amount: float) -> str:
    """An average, which keeps its ".00" so that a column of them lines up."""
    text = dollars(amount)
    return text if "." in text else f"{text}.00"


def duration(seconds: float) -> str:
    if seconds < 0.00005:
        return "under 0.1 ms"
    if seconds < 0.9995:
        return fixed(seconds * 1000, 1 if seconds < 0.09995 else 0) + " ms"
    return fixed(seconds, 1) + " s"
