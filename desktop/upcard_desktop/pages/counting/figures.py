"""Money, counts and estimates as this page writes and reads them."""

import math
import re

from upcard.counting import wording
from upcard.counting.count import LARGEST_COUNT
from upcard.errors import InputError
from upcard.notation import quoted
from upcard_desktop.widgets.figures import MINUS

_SUM = re.compile(r"\$?\s*((?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d{0,2})?|\.\d\d?)")
_LARGE_NUMBERS = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))


def money(amount: float) -> str:
    """A sum that is known exactly, such as a bet."""
    return f"${amount:,.2f}".removesuffix(".00")


def read_money(text: str) -> float:
    if match := _SUM.fullmatch(text.strip()):
        return float(match[1].replace(",", ""))
    raise InputError(f'"{quoted(text)}" is not a bet: type a sum such as 25 or 7.50, or 0')


def parts(
    value: float, error: float | None, *, percent: bool = False, signed: bool = False
) -> tuple[str, str]:
    return wording.estimate_parts(value, error, percent=percent, signed=signed, minus=MINUS)


def estimate(
    value: float, error: float | None, *, percent: bool = False, signed: bool = False
) -> str:
    return " ± ".join(parts(value, error, percent=percent, signed=signed))


def money_parts(value: float, error: float, *, signed: bool = False) -> tuple[str, str]:
    if not error:
        return "$0" if not value else money(value), "$0"
    figure, margin = parts(value, error, signed=signed)
    digits = figure.lstrip("+" + MINUS)
    return f"{figure.removesuffix(digits)}${digits}", f"${margin}"


def rough_money(value: float, error: float, digits: int = 3) -> str:
    """To this many digits at most, and fewer if the error is larger."""
    return money_parts(value, max(error, _error_leaving(digits, value)))[0] if value else "$0"


def two_digits(value: float, *, percent: bool = False) -> str:
    return parts(value, _error_leaving(2, value), percent=percent)[0] if value else "0"


def _error_leaving(digits: int, value: float) -> float:
    return 5 * 10.0 ** (math.floor(math.log10(abs(value))) + 1 - digits)


def column_parts(
    value: float, error: float | None, *, percent: bool = False, signed: bool = False
) -> tuple[str, str]:
    """For a table: two decimals at most, with a smaller error rounded up to the last of them."""
    step = 0.0001 if percent else 0.01
    figure, margin = parts(value, error and max(error, 2 * step), percent=percent, signed=signed)
    if error and error < 1.5 * step:
        margin = "0.01"
    return figure, "± " + margin.removesuffix("%")


def large_number(number: int) -> str:
    """As in "2.5 million"; rounded down, so as never to claim more than was done."""
    for size, name in _LARGE_NUMBERS:
        if number >= size:
            return f"{number * 10 // size / 10:g} {name}"
    return f"{number:,}"


def count_text(count: float) -> str:
    return wording.count_text(count, minus=MINUS)


def pooled_count(count: int) -> str:
    """The last count either way stands for all those beyond it."""
    return {-LARGEST_COUNT: "≤ ", LARGEST_COUNT: "≥ "}.get(count, "") + count_text(count)
