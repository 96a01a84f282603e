"""Checks on plain arguments, each with an error that names the argument."""

import operator
from collections.abc import Sized
from contextlib import suppress
from enum import StrEnum
from numbers import Real
from typing import Any, SupportsIndex, TypeVar

from upcard.errors import InputError
from upcard.notation import described

ChoiceT = TypeVar("ChoiceT", bound="Choice")


class Choice(StrEnum):
    """An enum that is, and prints as, its text, so that results read well in a console."""

    def __repr__(self) -> str:
        return repr(self.value)


def whole_number(value: object, what: str, lowest: int, highest: int) -> int:
    # The check for the protocol is slow, and every count of every shoe passes through here.
    if type(value) is int or (isinstance(value, SupportsIndex) and not isinstance(value, bool)):
        try:
            if lowest <= (number := operator.index(value)) <= highest:
                return number
        except TypeError:  # every NumPy array claims the protocol
            pass
    raise InputError(
        f"{what} must be a whole number from {lowest:,} to {highest:,}, not {described(value)}"
    )


def int_if_whole(value: object) -> Any:
    """1e8 and 24.0 become ints. Anything else stays, for a check to name."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def real_number(value: object, what: str, lowest: float, highest: float, hint: str = "") -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):
            if lowest <= float(value) <= highest:
                return float(value)
    bounds = f"from {lowest:,} to {highest:,}" + (f" ({hint})" if hint else "")
    raise InputError(f"{what} must be a number {bounds}, not {described(value)}")


def flag(value: object, what: str) -> bool:
    # Text is refused because "false" would count as true, and an array has no one truth.
    if isinstance(value, Sized) or value not in (True, False):
        raise InputError(f"{what} must be True or False, not {described(value)}")
    return bool(value)


def choice(kind: type[ChoiceT], value: object, what: str) -> ChoiceT:
    if isinstance(value, str):
        for member in kind:
            if member.replace("-", "_") == value.strip().lower().replace("-", "_"):
                return member
    raise InputError(f"{what} must be one of {', '.join(kind)}, not {described(value)}")
