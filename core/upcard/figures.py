"""Numbers as users read them: halves round away from zero, and zero has no sign."""

from fractions import Fraction


def fixed(value: float | Fraction, places: int, *, signed: bool = False, minus: str = "-") -> str:
    """`value` with this many decimals; `signed` puts + before a positive figure."""
    exact = Fraction(value)
    units = int(abs(exact) * 10**places + Fraction(1, 2))
    whole, decimals = divmod(units, 10**places)
    digits = f"{whole}.{decimals:0{places}d}" if places else str(whole)
    if units == 0:
        return digits
    if exact < 0:
        return minus + digits
    return "+" + digits if signed else digits


def percent(value: float | Fraction, places: int, *, signed: bool = False, minus: str = "-") -> str:
    return fixed(Fraction(value) * 100, places, signed=signed, minus=minus) + "%"


def duration(seconds: float) -> str:
    if seconds < 0.00005:
        return "under 0.1 ms"
    if seconds < 1:
        return fixed(seconds * 1000, 1 if seconds < 0.1 else 0) + " ms"
    return fixed(seconds, 1) + " s"
