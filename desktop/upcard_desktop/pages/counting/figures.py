"""Money, counts and estimates as this page writes and reads them."""

import math

from upcard import numbers
from upcard.counting import wording
from upcard.counting.count import LARGEST_COUNT
from upcard.errors import InputError
from upcard.figures import fixed
from upcard.notation import quoted
from upcard_desktop.widgets.figures import LARGE_NUMBERS, MINUS, money

_MILLION = 10**6


def short_money(amount: float) -> str:
    """As `money`, but "$2.5 million" where that loses nothing."""
    for size, name in LARGE_NUMBERS:
        if size <= amount < 1000 * size and amount % (size // 1000) == 0:
            return f"${amount / size:g} {name}"
    return money(amount)


def read_money(text: str) -> float:
    amount = numbers.money(text)
    if not isinstance(amount, str) and amount >= 0 and amount == round(amount, 2):
        return float(amount)
    raise InputError(f'"{quoted(text)}" is not a bet: type a sum such as 25 or 7.50, or 0')


def parts(
    value: float, error: float | None, *, percent: bool = False, signed: bool = False
) -> tuple[str, str]:
    return wording.estimate_parts(value, error, percent=percent, signed=signed, minus=MINUS)


def estimate(
    value: float, error: float | None, *, percent: bool = False, signed: bool = False
) -> str:
    return wording.estimate_text(value, error, percent=percent, signed=signed, minus=MINUS)


def money_parts(value: float, error: float, *, signed: bool = False) -> tuple[str, str]:
    if not error:
        return money(value), "$0"
    figure, margin = parts(value, error, signed=signed)
    # Sums are not written with one decimal.
    if len(margin.partition(".")[2]) == 1:
        if error >= 1:
            figure, margin = parts(value, 2, signed=signed)[0], fixed(error, 0)
        else:
            figure, margin = figure + "0", margin + "0"
    digits = figure.lstrip("+" + MINUS)
    return f"{figure.removesuffix(digits)}${digits}", f"${margin}"


def rough_money(value: float, error: float, digits: int = 3) -> str:
    """To this many digits at most, and fewer if the error is larger."""
    text = money_parts(value, max(error, _error_leaving(digits, value)))[0] if value else "$0"
    return short_money(read_money(text)) if value >= _MILLION else text


def rounded_up(amount: float) -> float:
    """To two digits, for a sum that must be enough."""
    places = 1 - math.floor(math.log10(amount))
    return round(math.ceil(amount * 10.0**places) / 10.0**places, places)


def share_text(share: float) -> str:
    """One that is known exactly, such as the risk that is accepted."""
    return f"{100 * share:.4g}%"


def two_digits(value: float, *, percent: bool = False) -> str:
    return parts(value, _error_leaving(2, value), percent=percent)[0] if value else "0"


def _error_leaving(digits: int, value: float) -> float:
    return 5 * 10.0 ** (math.floor(math.log10(abs(value))) + 1 - digits)


def column_parts(
    value: float, error: float | None, *, percent: bool = False, signed: bool = False
) -> tuple[str, str]:
    """For a table: two decimals at most, and no error that is less than the last of them."""
    step = 0.0001 if percent else 0.01
    if error is None or error >= 2 * step:
        figure, margin = parts(value, error, percent=percent, signed=signed)
        return figure, "± " + margin.removesuffix("%")
    figure = parts(value, 5 * step, percent=percent, signed=signed)[0]
    return figure, f"± {fixed(error / step / 100, 2)}" if error >= step else ""


def count_text(count: float) -> str:
    return wording.count_text(count, minus=MINUS)


def pooled_count(count: int) -> str:
    """The last count either way stands for all those beyond it."""
    return {-LARGEST_COUNT: "≤ ", LARGEST_COUNT: "≥ "}.get(count, "") + count_text(count)
