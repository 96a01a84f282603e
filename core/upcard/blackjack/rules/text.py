"""A rule's value as one word, as flags, settings and `batch` results hold it."""

import re
from contextlib import suppress
from typing import Any

from upcard.blackjack.rules.rule import Rule
from upcard.errors import InputError
from upcard.notation import described


def as_word(value: object) -> str:
    """Such as "true", "none", "9-11" or "1.5". Files hold these, so they never change."""
    return str(value).lower()


def from_word(rule: Rule, word: str, what: str = "") -> Any:
    """The value that `word` spells, or an InputError that calls the rule `what`."""
    what = what or rule.name
    if rule.odds:
        with suppress(ValueError, ZeroDivisionError):
            win, *stake = map(float, re.split("[:/]|to", word, maxsplit=1))
            return rule.checked(win / stake[0] if stake else win)
        raise InputError(
            f"{what} must be a number from {rule.odds.lowest} to {rule.odds.highest}, "
            f"or odds such as 3:2, not {described(word)}"
        )
    if isinstance(rule.default, str):
        return rule.checked(word, what)
    values = {as_word(value): value for value in rule.settings}
    with suppress(ValueError):
        word = str(int(word))
    if (plain := word.strip().lower()) in values:
        return values[plain]
    raise InputError(f"{what} must be one of {', '.join(values)}, not {described(word)}")
