"""The words of a shoe's log, as people type them. It knows no rules."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table.replay import Call
from upcard.blackjack.table.sitting import checked_bet
from upcard.cards import Card
from upcard.checks import Choice
from upcard.errors import InputError
from upcard.notation import parse_suited, quoted, words_of
from upcard.numbers import money
from upcard.readers.table import LONGEST_ROW
from upcard.text import plain_newlines


class Mark(Choice):
    """The words that are no play."""

    DEALER = "dealer"
    OTHERS = "others"
    LATER = "later"
    THEN = "then"
    SHUFFLE = "shuffle"


Word = Action | Call | Mark


class Run(NamedTuple):
    """A word, and the cards up to the next. Cards that start a line come under THEN."""

    word: Word
    cards: list[Card]


_ALSO: dict[Word, str] = {
    Action.STAND: "stands stood stay stays stick",
    Action.HIT: "hits",
    Action.DOUBLE: "doubles doubled dbl dd redouble",
    Action.SPLIT: "splits resplit",
    Action.SURRENDER: "surrenders surrendered surr sur",
    Action.RESCUE: "rescues",
    Call.INSURE: "insures insured insurance ins",
    Call.DECLINE: "declines declined",
    Mark.DEALER: "",
    Mark.OTHERS: "other",
    Mark.LATER: "",
    Mark.THEN: "",
    Mark.SHUFFLE: "shuffled reshuffle",
}
_WORDS = {name: word for word, also in _ALSO.items() for name in (word.value, *also.split())}
_PHRASES: dict[str, Word] = {
    r"\bdouble[sd]?[ -]?down\b": Action.DOUBLE,
    r"\b(?:no|declined?) insurance\b": Call.DECLINE,
    r"\beven money\b": Call.INSURE,
    r"\bnew shoe\b": Mark.SHUFFLE,
}
_GAP = r"[\s,;|\"]*"
# A comment, the fence around pasted text, or a spreadsheet's note of its separator.
_IGNORED = re.compile(r"#.*|^```\w*|^\"?sep=.*|[\ufeff\x1a]")
_LABEL = re.compile(rf"^{_GAP}(?:round\s*\d+[.):]?|\d+[.)](?!\d))", re.IGNORECASE)
_LEADING_NUMBER = re.compile(rf"^{_GAP}(\d+)(:|(?=[\s,;|\"]))")
# A comma stays in the sum where it groups thousands, or could be meant as a decimal sign.
_BET = re.compile(
    rf"^{_GAP}(?:bet(?![a-z]):?{_GAP}|(?=[$€£]))"
    r"([$€£]? ?(?:\d+(?:,\d{3})+(?:\.\d+)?|\d+,\d\d?(?=[\s;\"]|$)|[^\s,;|:\"]*)(?: ?[$€£])?)",
    re.IGNORECASE,
)
# Fewer lines that start 1, 2 could well be an ace and a two.
_SURELY_NUMBERED = 3


def has_log_words(text: str) -> bool:
    words = "|".join([*_WORDS, *_PHRASES, "bet"])
    return re.search(rf"\b(?:{words})\b", text, re.IGNORECASE) is not None


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that say something, without their comments or the rounds' own numbers."""
    text = unicodedata.normalize("NFKC", text)
    lines = {
        number: said
        for number, line in enumerate(plain_newlines(text).split("\n"), 1)
        if words_of(said := _LABEL.sub("", _IGNORED.sub("", line)))
    }
    is_numbered = _count_up(lines.values())
    for number, line in lines.items():
        yield number, _LEADING_NUMBER.sub("", line) if is_numbered else line


def _count_up(lines: Iterable[str]) -> bool:
    """Whether every round starts with its number, which may go back to 1 after a shuffle."""
    last, is_sure, may_restart = 0, False, True
    for line in lines:
        if start := _LEADING_NUMBER.match(line):
            if start[1] != str(last + 1) and not (may_restart and start[1] == "1"):
                return False
            last, may_restart = int(start[1]), False
            is_sure |= last >= _SURELY_NUMBERED or bool(start[2])
        elif words := words_of(_BET.sub("", line, count=1)):
            if _WORDS.get(words[0].lower()) is not Mark.SHUFFLE:
                return False
            may_restart = True
    return is_sure


def bet_and_runs(line: str) -> tuple[float | None, list[Run]]:
    if len(line) > LONGEST_ROW:
        raise InputError(f"it is longer than {LONGEST_ROW:,} characters: give a round a line")
    bet = None
    if said := _BET.match(line):
        bet, line = checked_bet(money(said[1])), line[said.end() :]
    for phrase, word in _PHRASES.items():
        line = re.sub(phrase, word, line, flags=re.IGNORECASE)
    runs: list[Run] = []
    for typed in words_of(re.sub(r"[|:]|\.\s*$", " ", line)):
        if known := _WORDS.get(typed.lower()):
            runs.append(Run(known, []))
            continue
        runs = runs or [Run(Mark.THEN, [])]
        runs[-1].cards.extend(_cards(typed))
    return bet, runs


def _cards(typed: str) -> tuple[Card, ...]:
    if typed.lower() == "bet":
        raise InputError("a bet comes at the start of its line")
    try:
        return parse_suited(typed.removesuffix(".0"))
    except InputError:
        if not typed.isalpha():
            raise
    raise InputError(
        f"{quoted(typed)} is not a card or a play: "
        "write hit, stand, double, split, surrender or insure in full"
    )
