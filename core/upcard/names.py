"""The names that users give to what they keep: presets, charts, sets of indices."""

import unicodedata

from upcard.errors import InputError

LONGEST_NAME = 80


def tidy_name(name: str) -> str:
    """On one line, with single spaces."""
    shown = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in name)
    return unicodedata.normalize("NFC", " ".join("".join(shown).split()))


def name_key(name: str) -> str:
    """Names with one key are one name."""
    return tidy_name(name).casefold()


def checked_name(name: str, what: str) -> str:
    """`what` is as in "a chart"."""
    tidy = tidy_name(name)
    if not tidy:
        raise InputError(f"{what} needs a name")
    if len(tidy) > LONGEST_NAME:
        raise InputError(f"{what}'s name has at most {LONGEST_NAME} characters")
    return tidy
