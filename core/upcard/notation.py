"""The one parser for cards as people type them."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import SupportsIndex

from upcard.cards import Rank
from upcard.errors import InputError

Card = Rank | str | int
Cards = Card | Iterable[Card]


class Numbering(Enum):
    """What the numbers outside 2 to 10 mean."""

    BLACKJACK = auto()  # a lone 1 is an ace
    HIGHER_LOWER = auto()  # 11 to 14 are J, Q, K, A


_NAMES = {rank.name.lower(): rank for rank in Rank} | {"deuce": Rank.TWO}
_MARKS = {rank.symbol.lower(): rank for rank in Rank} | {"10": Rank.TEN}
_COURT_NUMBERS = {"11": Rank.JACK, "12": Rank.QUEEN, "13": Rank.KING, "14": Rank.ACE}
_RANKS = _NAMES | _MARKS | _COURT_NUMBERS

_NAME = "|".join(_NAMES)
_SUIT_SIGN = "[♠♥♦♣♤♡♢♧]"
# A letter suit follows only a mark: "eights" is not the eight of spades.
_SUIT = f"(?:{_SUIT_SIGN}|(?!{_NAME})[shdc])"
_CARD = {
    numbering: re.compile(f"{_SUIT_SIGN}?(?:({_NAME}){_SUIT_SIGN}?|({numbers}|[2-9tjqka]){_SUIT}?)")
    for numbering, numbers in ((Numbering.BLACKJACK, "10"), (Numbering.HIGHER_LOWER, "1[0-4]"))
}
_LONE_ONE = re.compile(f"1{_SUIT}?")
# Tried only where a run of spaces starts, or a long run would take quadratic time.
_SPELLED_SUIT = re.compile(r"(?<!\s)\s+of\s+(?:spade|heart|diamond|club)s?\b", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200d\ufe0e\ufe0f]")
_WORD = re.compile(r"[^\s,;\"'“”‘’]+")
_LONGEST_QUOTE = 24


def parse_cards(cards: Cards, numbering: Numbering = Numbering.BLACKJACK) -> tuple[Rank, ...]:
    """Read text such as "A 10♠ jack" or "TAJ", or a sequence of such texts and numbers."""
    if isinstance(cards, Iterable) and not isinstance(cards, str | bytes):
        return tuple(rank for card in cards for rank in _read(card, numbering))
    return tuple(_read(cards, numbering))


def parse_card(card: Cards, what: str, numbering: Numbering = Numbering.BLACKJACK) -> Rank:
    """Read exactly one card; `what` names it in the error."""
    ranks = parse_cards(card, numbering)
    if len(ranks) != 1:
        raise InputError(f"{what} must be one card, not {len(ranks)}")
    return ranks[0]


def words_of(text: str) -> list[str]:
    """Split text at the separators allowed between cards."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return _WORD.findall(_SPELLED_SUIT.sub("", plain))


def quoted(word: str) -> str:
    """A user's word, made short and printable for an error message."""
    shown = "".join(char if char.isprintable() else "?" for char in word[:_LONGEST_QUOTE])
    return shown + "…" if len(word) > _LONGEST_QUOTE else shown


def described(value: object) -> str:
    """A caller's value of any type, as `quoted` shows a word."""
    try:
        return quoted(repr(value))
    except ValueError:  # Python refuses to print a number with thousands of digits.
        return "a huge number"


def _read(card: object, numbering: Numbering) -> Iterator[Rank]:
    if isinstance(card, Rank):
        yield card
    elif isinstance(card, str):
        for word in words_of(card):
            yield from _read_word(word, numbering)
    elif isinstance(card, SupportsIndex) and not isinstance(card, bool):
        number = operator.index(card)
        # As text, 23 would be a two and a three.
        if not 1 <= number <= 14:
            raise InputError(f"{described(number)} is not a card")
        yield from _read_word(str(number), numbering)
    else:
        raise InputError(f"{described(card)} is not a card")


def _read_word(word: str, numbering: Numbering) -> Iterator[Rank]:
    text = word.lower()
    if _LONE_ONE.fullmatch(text):
        if numbering is Numbering.HIGHER_LOWER:
            raise InputError("1 is not a card here: type A or 14 for an ace")
        yield Rank.ACE
        return
    position = 0
    while position < len(text):
        match = _CARD[numbering].match(text, position)
        if match is None:
            raise InputError(_why_not_a_card(word, text[position:], numbering))
        yield _RANKS[match[1] or match[2]]
        position = match.end()


def _why_not_a_card(word: str, rest: str, numbering: Numbering) -> str:
    if word == "11":
        return "11 is ambiguous: an ace in blackjack, a jack in Card Sharks; type A or J"
    if numbering is Numbering.BLACKJACK and rest.startswith("1"):
        return f"{quoted(word)} is not a card: give each card, not a total, and A for an ace"
    return f"{quoted(word)} is not a card: use 2 to 10, T, J, Q, K or A"
