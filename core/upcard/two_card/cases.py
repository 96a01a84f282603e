"""Reads the batch format: a deck count, then three cards on one line, until a count of 0."""

import re
from collections.abc import Iterator
from functools import lru_cache

from upcard.cards import Rank
from upcard.control import Control
from upcard.errors import InputError
from upcard.notation import parse_cards, quoted, words_of
from upcard.shoe import MAX_DECKS
from upcard.text import lines_of

# The decks, then the up card and the player's two.
Case = tuple[int, tuple[Rank, ...]]

_CARDS = 3
_THREE_CARDS = "a case needs three cards on one line"
_CHARS_PER_REPORT = 2**14
_LONGEST_WORD = 40
_SHORT_LINE = 60
_CACHED = 2**15
_NUMBER_START = re.compile(r"[-+−–]?\.?\d")
# Spreadsheets may write 4 as 4.0.
_WHOLE_NUMBER = re.compile(r"\+?([0-9]+)(?:\.0*)?")
_BEFORE_A_NUMBER = re.compile(r"[\s,;|](?=[0-9])")


class CaseReader:
    """Iterate once for the cases; `notes` then says what was passed over."""

    def __init__(self, text: str, control: Control) -> None:
        self.notes: list[str] = []
        self.line = 0
        self._text = text
        self._control = control

    def __iter__(self) -> Iterator[Case]:
        try:
            yield from self._cases()
        except InputError as error:
            where = f"line {self.line}: " if self.line else ""
            raise InputError(f"{where}{error}") from None

    def _cases(self) -> Iterator[Case]:
        pieces = self._after_titles(self._pieces())
        decks = count = decks_line = 0
        cards: tuple[Rank, ...] = ()
        for words, ends_line in pieces:
            for position, word in enumerate(words):
                if not decks:
                    decks, decks_line = _deck_count(word), self.line
                    if not decks:
                        self._note_rest(position + 1 < len(words), pieces)
                        return
                    continue
                cards += _cards(word)
                if len(cards) == _CARDS:
                    yield decks, cards
                    decks, cards, count = 0, (), count + 1
                elif len(cards) > _CARDS:
                    raise InputError(f"{_THREE_CARDS}, not {len(cards)}")
            if cards and ends_line:
                raise InputError(f"{_THREE_CARDS}, not {len(cards)}")
        self.line = decks_line
        if decks:
            raise InputError(f"the cards of case {count + 1:,} are missing after its deck count")
        if not count:
            raise InputError("the input has no cases: give a deck count, then three cards")

    def _pieces(self) -> Iterator[tuple[list[str], bool]]:
        """Each line's words, a long line's in several pieces, and whether the line ends there."""
        done = due = 0
        for self.line, line in enumerate(lines_of(self._text), 1):
            if done >= due:
                due = done + _CHARS_PER_REPORT
                self._control.report(done / max(len(self._text), 1))
            if len(line) <= _SHORT_LINE:
                yield _short_line_words(line), True
            else:
                start = 0
                while cut := _BEFORE_A_NUMBER.search(line, start + _CHARS_PER_REPORT):
                    yield _words(line[start : cut.end()]), False
                    start = cut.end()
                    self._control.report((done + start) / len(self._text))
                yield _words(line[start:]), True
            done += len(line) + 1

    def _after_titles(
        self, pieces: Iterator[tuple[list[str], bool]]
    ) -> Iterator[tuple[list[str], bool]]:
        first = last = 0
        for words, ends_line in pieces:
            if not words or self.line == last:
                continue
            if _starts_a_case(words[0]):
                if first:
                    lines = f"line {first}" if first == last else f"lines {first} to {last}"
                    self.notes.append(f"skipped {lines} as a title or header")
                yield words, ends_line
                break
            first, last = first or self.line, self.line
        yield from pieces

    def _note_rest(self, on_this_line: bool, pieces: Iterator[tuple[list[str], bool]]) -> None:
        line = self.line
        if on_this_line or any(words for words, _ in pieces):
            self.notes.append(f"ignored the text after the 0 on line {line}")


def _words(text: str) -> list[str]:
    # Long runs of spaces are slow to search for "of spades".
    return words_of(" ".join(text.replace("|", " ").split()))


_short_line_words = lru_cache(_CACHED)(_words)


def _starts_a_case(word: str) -> bool:
    return bool(_NUMBER_START.match(word)) or _is_cards(word)


def _is_cards(word: str) -> bool:
    try:
        _cards(word)
    except InputError:
        return False
    return True


@lru_cache(_CACHED)
def _deck_count(word: str) -> int:
    number = _WHOLE_NUMBER.fullmatch(word) if len(word) <= _LONGEST_WORD else None
    if number and int(number[1]) <= MAX_DECKS:
        return int(number[1])
    if _NUMBER_START.match(word):
        raise InputError(
            f"the deck count must be a whole number from 1 to {MAX_DECKS:,}, not {quoted(word)}"
        )
    hint = ": each case is a deck count, then three cards" if _is_cards(word) else ""
    raise InputError(f"expected a deck count, not {quoted(word)}{hint}")


@lru_cache(_CACHED)
def _cards(word: str) -> tuple[Rank, ...]:
    if len(word) > _LONGEST_WORD:
        raise InputError(f"{quoted(word)} is not a card")
    number = _WHOLE_NUMBER.fullmatch(word)
    return parse_cards(number[1] if number else word)
