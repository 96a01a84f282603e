"""The one parser for numbers, as people type them and as spreadsheets save them."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from upcard.errors import InputError
from upcard.notation import described, quoted

_LONGEST = 60
_UNGROUPED = re.compile(r"[-+]?(?:\d+[.,]?|[.,]\d|\d+[.,]\d)\d{0,40}(?:e[-+]?\d\d?)?", re.ASCII)
# A mark groups thousands only before three digits, and never after a lone 0, as in 0,750.
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?", re.ASCII)
# 4.000 is four in one country and four thousand in another.
_EITHER = re.compile(r"([-+]?[1-9]\d{0,2})([.,])(\d{3})")
_SIGNS = str.maketrans("−–’", "--'")
_SCALES = {"k": 10**3, "m": 10**6}


def number(text: str, highest: float = 0) -> Any:
    """A typed number: 1e8, 100,000,000 and 100M are one int.

    Text that is no number stays, for a check to name. Where only whole numbers will do, give the
    `highest`: 1.000 is refused if 1000 is within it. Elsewhere the point is always decimal.
    """
    exact = _typed(text, highest)
    if exact is None:
        return text
    return int(exact) if exact.denominator == 1 else float(exact)


def money(text: str) -> Any:
    """As `number`, with or without a currency's sign."""
    return number(text.strip("$€£ "))


def spread(text: str, highest: int) -> Any:
    """As `number`, for the larger end of 12, 1-12, 1:12 or 1 to 12."""
    return number(re.sub(r"^\s*1\s*(?:[-−–:]|to)", "", text), highest)


def odds(text: str) -> Any:
    """As `number`, for what 3:2, 3/2, 3 to 2 or 1.5 pays on a stake of 1."""
    win, stake, *_ = *(_typed(part, 0) for part in re.split("[:/]|to", text, maxsplit=1)), 1
    return float(win) / float(stake) if win is not None and stake else text


def share(text: str, what: str, examples: str = "0.75, 75% or 4.5/6") -> float:
    """A part of a whole, as 0.75, 75% or 4.5/6; `what` names it in the error."""
    part, _, whole = re.sub(r"%\s*$", "/100", text).partition("/")
    top, bottom = _typed(part, 0), _typed(whole or "1", 0)
    if top is None or not bottom or not 0 <= top / bottom <= 1:
        raise InputError(f"{what} must be a share such as {examples}, not {described(text)}")
    return float(top / bottom)


def is_number(cell: str) -> bool:
    """Whether `cell_number` would find a number in it, or find it ambiguous."""
    return _exact(_plain(cell), "", 0) is not None


def cell_number(cell: str, separator: str, highest: float) -> Fraction | None:
    """A number in a file, whose decimal sign may be a comma unless commas separate its cells.

    1.000 and 1,000 are refused if that leaves them open, and 1000 is within `highest`.
    """
    return _exact(_plain(cell), "." if separator == "," else "", highest)


def _typed(text: str, highest: float) -> Fraction | None:
    text = _plain(text).replace("_", ",")
    scale = _SCALES.get(text[-1:], 1)
    text = text[:-1] if scale > 1 else text
    # What is typed has a decimal point, so 1,5 is more likely a slip or a list than a number.
    if "," in text and not re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        return None
    # Only a round 10.000 is in doubt: a script may well pass 12.345.
    exact = _exact(text, "" if text.endswith(".000") else ".", highest / scale)
    return None if exact is None else exact * scale


def _exact(text: str, decimal_sign: str, highest: float) -> Fraction | None:
    if len(text) > _LONGEST:
        return None
    if either := _EITHER.fullmatch(text):
        whole, mark, rest = either.groups()
        if not decimal_sign and abs(int(whole + rest)) <= highest:
            small = f"{whole}.{rest}".rstrip("0").rstrip(".")
            raise InputError(
                f"{quoted(text)} is ambiguous, since it could have decimals or thousands: "
                f"write {small} or {whole}{rest}"
            )
        if decimal_sign and mark != decimal_sign:
            text = whole + rest
    elif grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    return Fraction(text.replace(",", ".")) if _UNGROUPED.fullmatch(text) else None


def _plain(text: str) -> str:
    """Without invisible characters, or the marks that keep a number as text: '24 and ="24"."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return text.strip().removeprefix("=").strip("'\" ").lower()
