"""A rule's value as one word, as flags, settings and `batch` results hold it."""

from contextlib import suppress
from typing import Any

from upcard.blackjack.rules.rule import Rule
from upcard.errors import InputError
from upcard.notation import described
from upcard.numbers import number, odds


def as_word(value: object) -> str:
    """Such as "true", "none", "9-11" or "1.5". Files hold these, so they never change."""
    return str(value).lower()


def from_word(rule: Rule, word: str, what: str = "") -> Any:
    """The value that `word` spells, or an InputError that calls the rule `what`."""
    what = what or rule.name
    if rule.odds:
        with suppress(InputError):
            return rule.checked(odds(word))
        raise InputError(
            f"{what} must be a number from {rule.odds.lowest} to {rule.odds.highest}, "
            f"or odds such as 3:2, not {described(word)}"
        )
    if isinstance(rule.default, str):
        return rule.checked(word, what)
    values = {as_word(value): value for value in rule.settings}
    if (plain := as_word(number(word)).strip()) in values:
        return values[plain]
    raise InputError(f"{what} must be one of {', '.join(values)}, not {described(word)}")
