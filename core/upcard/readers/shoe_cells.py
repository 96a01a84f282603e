"""What one cell of a table of shoes says: a count, or the card that its column counts."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from upcard.cards import Rank
from upcard.errors import InputError
from upcard.notation import Numbering, parse_cards, quoted
from upcard.shoe import MAX_CARDS

_LONGEST_CELL = 40
_CACHED = 2**12
_NUMBER = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")
# 4.000 is four in one country and four thousand in another.
_DECIMAL_OR_THOUSANDS = re.compile(r"[1-9][0-9]?([.,])[0-9]{3}")
_GROUPED = re.compile(r"([1-9][0-9]?)[ '’.,]([0-9]{3})(?:[.,]0+)?")
_FILLER = re.compile(
    r"\b(?:counts?|n|no|num|number|of|rank|cards?|left|remaining|valued?|and|faces)\b"
    r"|^(?:count|num|rank|card)(?=\w)|^[cnrvx](?=(?:\d+|[atjqk]|aces?|tens?)$)"
)
_PLURAL = re.compile(r"(?<=x)es$|\s*s$")


def is_number(cell: str) -> bool:
    text = _plain(cell)
    return bool(_NUMBER.fullmatch(text) or _GROUPED.fullmatch(text))


def read_count(cell: str, separator: str) -> int | None:
    """The whole number that a cell holds, as any spreadsheet writes it, if a shoe has room."""
    return _count(cell, separator) if len(cell) <= _LONGEST_CELL else None


def card_named(cell: str) -> Rank | None:
    """The card of a heading such as "A", "tens", "n_7" or "10/J/Q/K". 11 is a jack."""
    if len(cell) > _LONGEST_CELL:
        return None
    if _NUMBER.fullmatch(cell):
        cell = str(_count(cell, ","))
    words = " ".join(re.findall(r"[^\W_]+", _plain(cell).lower()))
    name = _PLURAL.sub("", _FILLER.sub("", words).strip())
    if name == "1":
        return Rank.ACE
    try:
        ranks = parse_cards(name, Numbering.HIGHER_LOWER)
    except InputError:
        return None
    if len(ranks) > 1:
        return Rank.TEN if ranks[0] is Rank.TEN and ranks[-1] is Rank.KING else None
    return ranks[0] if ranks else None


def _plain(cell: str) -> str:
    """Without invisible characters, or the marks that keep a number as text: '24 and ="24"."""
    text = unicodedata.normalize("NFKC", cell)
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return text.removeprefix("=").strip("'\" ")


@lru_cache(_CACHED)
def _count(cell: str, separator: str) -> int | None:
    text = _plain(cell)
    if either := _DECIMAL_OR_THOUSANDS.fullmatch(text):
        if separator == ",":
            # Where commas separate cells, the decimal sign is a point.
            text = text.replace(",", "")
        elif int(text.replace(either[1], "")) <= MAX_CARDS:
            raise InputError(
                f"{quoted(text)} could have decimals or thousands: save counts as plain numbers"
            )
    elif not _NUMBER.fullmatch(text) and (grouped := _GROUPED.fullmatch(text)):
        text = grouped[1] + grouped[2]
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", ".").replace("−", "-"))
    return int(number) if 0 <= number <= MAX_CARDS and number == int(number) else None
