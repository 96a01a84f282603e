"""Numbers, tags and bets as people type them on a command line."""

import re
from fractions import Fraction
from typing import Any

from upcard.checks import real_number, whole_number
from upcard.counting.count import Count
from upcard.counting.limits import MOST_INDICES
from upcard.counting.ramp import LARGEST_SPREAD, Ramp
from upcard.errors import InputError
from upcard.notation import described, words_of

# A comma is a thousands mark only before three digits, and never after a lone 0, as in 0,750.
_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:[1-9]\d{0,2}(?:[,_ ]\d{3}){1,9}|\d{0,30})(?:\.\d{0,30})?(?:e[+-]?\d\d?)?)"
    r"(?P<scale>[km]?)",
    re.ASCII,
)
_SCALES = {"": 1, "k": 10**3, "m": 10**6}
_DASHES = str.maketrans("−–", "--")
_BEFORE_A_STEP = re.compile(r"[,;\s](?=[+-]?\d+\s*[:=])")


def number(text: str) -> Any:
    """1e8, 100,000,000 and 100M are one int. Text that is no number stays, for a check to name."""
    exact = _exact(text)
    if exact is None:
        return text
    return int(exact) if exact.denominator == 1 else float(exact)


def parse_penetration(text: str) -> float:
    """As 0.75, 75% or 4.5/6."""
    dealt, _, whole = re.sub(r"%\s*$", "/100", text).partition("/")
    top, bottom = _exact(dealt), _exact(whole or "1")
    if top is None or not bottom or not 0 <= top / bottom <= 1:
        raise InputError(
            "--penetration must be the share of the shoe that is dealt, "
            f"such as 0.75, 75% or 4.5/6, not {described(text)}"
        )
    return float(top / bottom)


def parse_tags(text: str) -> tuple[float, ...]:
    """A system's name, or ten tags."""
    words = words_of(text.strip("[]() "))
    named = not words or words[0][0].isalpha()
    return Count(text if named else map(number, words)).tags


def parse_indices(text: str) -> int:
    named = {"none": 0, "all": MOST_INDICES}.get(text.strip().lower(), number(text))
    return whole_number(named, "--indices, unless it is all,", 0, MOST_INDICES)


def parse_spread(text: str) -> int:
    """As 12, 1-12 or 1:12."""
    largest = re.sub(r"^\s*1\s*(?:[-:]|to)", "", text.translate(_DASHES))
    return whole_number(number(largest), "--spread", 1, LARGEST_SPREAD)


def parse_sum(text: str, flag: str, lowest: float, highest: float) -> float:
    return real_number(number(text.strip("$€£ ")), flag, lowest, highest)


def parse_bets(text: str) -> dict[int, float]:
    """As "1:10,2:50,4:100"."""
    bets: dict[Any, Any] = {}
    steps = (
        step.strip(",; ") for step in _BEFORE_A_STEP.split(text.translate(_DASHES).strip("{}"))
    )
    for step in [step for step in steps if step] or [text]:
        count, *bet = re.split("[:=]", step)
        if len(bet) != 1:
            raise InputError(
                f"--bets must be COUNT:BET pairs, such as 1:10,2:50,4:100, not {described(step)}"
            )
        if number(count) in bets:
            raise InputError(f"--bets has two bets for the count {described(number(count))}")
        bets[number(count)] = number(bet[0].strip("$€£ "))
    return dict(Ramp.of(bets).steps)


def _exact(text: str) -> Fraction | None:
    match = _NUMBER.fullmatch(text.translate(_DASHES).strip().lower())
    try:
        return match and Fraction(re.sub("[,_ ]", "", match["digits"])) * _SCALES[match["scale"]]
    except ValueError:
        return None
