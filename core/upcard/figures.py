"""Numbers as users read them: halves round away from zero, and zero has no sign."""

from fractions import Fraction

# A float this close to a half, in units of the last place shown, is a half with rounding error.
_FLOAT_SLACK = Fraction(1, 10**9)


def fixed(value: float | Fraction, places: int, *, signed: bool = False, minus: str = "-") -> str:
    """`value` with this many decimals; `signed` puts + before a positive figure."""
    exact = Fraction(value)
    slack = _FLOAT_SLACK if isinstance(value, float) else 0
    units = int(abs(exact) * 10**places + Fraction(1, 2) + slack)
    whole, decimals = divmod(units, 10**places)
    digits = f"{whole}.{decimals:0{places}d}" if places else str(whole)
    if units == 0:
        return digits
    if exact < 0:
        return minus + digits
    return "+" + digits if signed else digits


def percent(value: float | Fraction, places: int, *, signed: bool = False, minus: str = "-") -> str:
    return fixed(value * 100, places, signed=signed, minus=minus) + "%"


def duration(seconds: float) -> str:
    if seconds < 0.00005:
        return "under 0.1 ms"
    if seconds < 0.9995:
        return fixed(seconds * 1000, 1 if seconds < 0.09995 else 0) + " ms"
    return fixed(seconds, 1) + " s"
