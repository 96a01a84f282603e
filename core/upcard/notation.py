"""The one parser for cards as people type them."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import SupportsIndex

from upcard.cards import Card, Rank, Suit
from upcard.errors import InputError

_OneCard = Card | Rank | str | int
Cards = _OneCard | Iterable[_OneCard]


class Numbering(Enum):
    """What the numbers outside 2 to 10 mean."""

    BLACKJACK = auto()  # a lone 1 is an ace
    HIGHER_LOWER = auto()  # 11 to 14 are J, Q, K, A


_NAMES = {rank.name.lower(): rank for rank in Rank} | {"deuce": Rank.TWO}
_MARKS = {rank.symbol.lower(): rank for rank in Rank} | {"10": Rank.TEN}
_COURT_NUMBERS = {"11": Rank.JACK, "12": Rank.QUEEN, "13": Rank.KING, "14": Rank.ACE}
_RANKS = _NAMES | _MARKS | _COURT_NUMBERS
_UNSUITED = {rank: Card(rank) for rank in Rank}

_NAME = "|".join(_NAMES)
_SUITS = {
    mark: suit
    for suit, hollow in zip(Suit, "♤♡♢♧", strict=True)
    for mark in (suit.value, hollow, suit.name[0].lower())
}
_SUIT_SIGN = "[♠♥♦♣♤♡♢♧]"
# A letter suit follows only a mark: "eights" is not the eight of spades.
_SUIT = f"(?:{_SUIT_SIGN}|(?!{_NAME})[shdc])"
_CARD = {
    numbering: re.compile(
        f"({_SUIT_SIGN})?(?:({_NAME})({_SUIT_SIGN})?|({numbers}|[2-9tjqka])({_SUIT})?)"
    )
    for numbering, numbers in ((Numbering.BLACKJACK, "10"), (Numbering.HIGHER_LOWER, "1[0-4]"))
}
_LONE_ONE = re.compile(f"1({_SUIT})?")
# Tried only where a run of spaces starts, or a long run would take quadratic time.
_SPELLED_SUIT = re.compile(r"(?<!\s)\s+of\s+(spade|heart|diamond|club)s?\b", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200d\ufe0e\ufe0f]")
_WORD = re.compile(r"[^\s,;\"'“”‘’]+")
_LONGEST_QUOTE = 24


def parse_cards(cards: Cards, numbering: Numbering = Numbering.BLACKJACK) -> tuple[Rank, ...]:
    """As `parse_suited`, for the ranks alone."""
    return tuple(card.rank for card in parse_suited(cards, numbering))


def parse_suited(cards: Cards, numbering: Numbering = Numbering.BLACKJACK) -> tuple[Card, ...]:
    """Read text such as "A 10♠ jack" or "TAJ", or a sequence of such texts and numbers."""
    if isinstance(cards, Iterable) and not isinstance(cards, str | bytes | Card):
        return tuple(card for each in cards for card in _read(each, numbering))
    return tuple(_read(cards, numbering))


def parse_card(card: Cards, what: str, numbering: Numbering = Numbering.BLACKJACK) -> Rank:
    """Read exactly one card; `what` names it in the error."""
    return parse_suited_card(card, what, numbering).rank


def parse_suited_card(card: Cards, what: str, numbering: Numbering = Numbering.BLACKJACK) -> Card:
    cards = parse_suited(card, numbering)
    if len(cards) != 1:
        raise InputError(f"{what} must be one card, not {len(cards)}")
    return cards[0]


def words_of(text: str) -> list[str]:
    """Split text at the separators allowed between cards."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return _WORD.findall(_SPELLED_SUIT.sub(lambda name: _SUITS[name[1][0].lower()].value, plain))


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


def _read(card: object, numbering: Numbering) -> Iterator[Card]:
    if isinstance(card, Rank):
        yield _UNSUITED[card]
    elif isinstance(card, Card):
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


def _read_word(word: str, numbering: Numbering) -> Iterator[Card]:
    text = word.lower()
    if one := _LONE_ONE.fullmatch(text):
        if numbering is Numbering.HIGHER_LOWER:
            raise InputError("1 is not a card here: type A or 14 for an ace")
        yield Card(Rank.ACE, _SUITS.get(one[1]))
        return
    position = 0
    while position < len(text):
        match = _CARD[numbering].match(text, position)
        if match is None:
            raise InputError(_why_not_a_card(word, text[position:], numbering))
        before, rank, after = match[1], _RANKS[match[2] or match[4]], match[3] or match[5]
        yield Card(rank, _SUITS[before or after]) if before or after else _UNSUITED[rank]
        position = match.end()
        # In "♠A♥K", the second sign is the next card's.
        if before and after and not after.isalpha() and position < len(text):
            position -= 1


def _why_not_a_card(word: str, rest: str, numbering: Numbering) -> str:
    if word == "11":
        return "11 is ambiguous: an ace in blackjack, a jack in Card Sharks; type A or J"
    if numbering is Numbering.BLACKJACK and rest.startswith("1"):
        return f"{quoted(word)} is not a card: give each card, not a total, and A for an ace"
    return f"{quoted(word)} is not a card: use 2 to 10, T, J, Q, K or A"
