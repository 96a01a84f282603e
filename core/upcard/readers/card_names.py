"""The card that a heading names, and values that are listed by card."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from upcard.cards import Rank, Value
from upcard.errors import InputError
from upcard.notation import Numbering, parse_cards, quoted, words_of
from upcard.numbers import cell_number

_LONGEST_NAME = 40
_FILLER = re.compile(
    r"\b(?:counts?|n|no|num|number|of|rank|cards?|left|remaining|valued?|and|faces)\b"
    r"|^(?:count|num|rank|card)(?=\w)|^[cnrvx](?=(?:\d+|[atjqk]|aces?|tens?)$)"
)
_PLURAL = re.compile(r"(?<=x)es$|\s*s$")
_NAMING = re.compile(r"\s*[=:]\s*")
_TEN_VALUED = [rank for rank in Rank if rank >= Rank.TEN]


def card_named(cell: str) -> Rank | None:
    """The card of a heading such as "A", "tens", "n_7" or "10/J/Q/K". 11 is a jack."""
    if len(cell) > _LONGEST_NAME:
        return None
    if (number := cell_number(cell, ",", 0)) is not None:
        if number.denominator > 1 or not 1 <= number <= len(Rank) + 1:
            return None
        cell = str(number)
    words = " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).lower()))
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


def from_the_ace(names: Mapping[int, str], what: str) -> tuple[int, ...]:
    """The places of the names of cards, from the ace up. Each of 10 or 13 must be there once."""
    cards = {place: card for place, name in names.items() if (card := card_named(name))}
    if Rank.ACE not in cards.values():
        cards |= {place: Rank.ACE for place in cards if re.search(r"(?<!\d)11", names[place])}
    tens = [place for place in cards if cards[place] is Rank.TEN]
    if len(tens) == len(_TEN_VALUED) and max(cards.values()) is Rank.TEN:
        cards |= dict(zip(tens, _TEN_VALUED, strict=True))
    times = Counter(cards.values())
    for rank in list(Rank)[: len(Rank) if max(times) > Rank.TEN else len(Value)]:
        if times[rank] != 1:
            raise InputError(
                f"there are {times[rank] or 'no'} {what} for {rank.label}: name one each "
                "A, 2 to 9 and T, and J, Q and K too if they are counted apart"
            )
    return tuple(sorted(cards, key=cards.__getitem__))


def is_named(text: str) -> bool:
    return bool(_NAMING.search(text))


def listed_by_card(text: str, what: str) -> list[str]:
    """The values of "4,4,..." as they stand, or those of "2=4,...,A=4" from the ace up."""
    words = words_of(_NAMING.sub("=", re.sub("[\"']", "", text.strip("[](){} "))))
    if not is_named(text):
        return words
    pairs = [word.partition("=") for word in words]
    for word, (name, sign, _) in zip(words, pairs, strict=True):
        if not sign or not card_named(name):
            raise InputError(f"named {what} are pairs such as A=1,2=1, not {quoted(word)}")
    places = from_the_ace(dict(enumerate(name for name, _, _ in pairs)), what)
    return [pairs[place][2] for place in places]
