"""Reads the batch format: a deck count, then three cards on one line, until a count of 0."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from upcard.cards import Rank
from upcard.control import Control
from upcard.errors import InputError
from upcard.notation import parse_cards, quoted, words_of
from upcard.numbers import cell_number, is_number
from upcard.readers.table import LONGEST_ROW, Row, Table
from upcard.shoe import MAX_DECKS

# The decks, then the up card and the player's two.
Case = tuple[int, tuple[Rank, ...]]

_CARDS = 3
_THREE_CARDS = "a case needs three cards on one line"
_CHARS_PER_REPORT = 2**14
_LONGEST_WORD = 40
_LONGEST_LIST = 20_000
_MOST_HEADER_WORDS = 12
_CACHED = 2**15
_NUMBER_START = re.compile(r"[-+−–]?\.?\d")
# No card starts with 0, so 4,0 and 1 000 are each one number, where 1,234 is a case.
_ONE_NUMBER = re.compile(r"\d\d?,0+(?:[eE]\+?\d\d?)?|1[,\s'’]000(?:[.,]0+)?")
_PLAYER_BEFORE_DEALER = re.compile(
    r"deck(?:(?!dealer|up).)*(?:player|first).*\b(?:dealer|up)", re.IGNORECASE
)
_PLAIN_WORD = re.compile(r"[^\W\d]{2,}\W?")
_BLOCK_OF_LINES = re.compile(rf"(?s:.{{1,{_CHARS_PER_REPORT}}}).*\n?")
_BEFORE_A_NUMBER = re.compile(r"[\s,;|](?=[0-9])")


class BatchError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        """`line` is 0 when no one line is at fault."""
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line = line


class CaseReader:
    """Iterate once for the cases; `notes` then says what was passed over."""

    def __init__(self, text: str, control: Control) -> None:
        self.notes: list[str] = []
        self.line = 0
        self._text = text
        self._control = control
        self._table = Table(self._pieces(), _is_expected, _CARDS)
        # The line last given to the table, if more of it is to come.
        self._unfinished = 0

    def __iter__(self) -> Iterator[Case]:
        try:
            yield from self._cases()
        except InputError as error:
            raise BatchError(self.line, str(error)) from None

    def _cases(self) -> Iterator[Case]:
        rows = self._after_titles(iter(self._table))
        decks = count = decks_line = 0
        # The last line to hold cards whose deck count stood on an earlier one.
        cards_line = 0
        cards: tuple[Rank, ...] = ()
        for row in rows:
            words, self.line = _words(row.cells), row.line
            if row.fault and not words:
                raise InputError(row.fault)
            ends_line = row.line != self._unfinished
            separator = row.separator if len(words) == len(row.cells) else ""
            for position, word in enumerate(words):
                if not decks:
                    decks, decks_line = _deck_count(word, separator), self.line
                    if not decks:
                        if words[position + 1 :] or any(_words(rest.cells) for rest in rows):
                            self.notes.append(f"ignored the text after the 0 on line {self.line}")
                        return
                    continue
                if not cards and word.startswith("000"):
                    raise InputError(
                        f"{decks},000 is ambiguous: write the deck count without a comma or space"
                    )
                cards += _cards(word)
                if len(cards) == _CARDS:
                    yield decks, cards
                    if decks_line < self.line:
                        cards_line = self.line
                    decks, cards, count = 0, (), count + 1
                elif len(cards) > _CARDS:
                    raise InputError(f"{_THREE_CARDS}, not {len(cards)}")
            if cards and ends_line:
                raise InputError(f"{_THREE_CARDS}, not {len(cards)}")
            # In "2 3 4 5", the 5 is far likelier to be a fourth card than the next deck count.
            if decks and ends_line and cards_line == self.line:
                raise InputError(f"{_THREE_CARDS}, and {decks} is one too many")
        self.line = decks_line
        if decks:
            raise InputError(f"the cards of case {count + 1:,} are missing after its deck count")
        if not count:
            raise InputError("the input has no cases: give a deck count, then three cards")

    def _pieces(self) -> Iterator[tuple[int, str]]:
        """Each line with its number. A long one comes in pieces, so that the work can stop."""
        number = 0
        for block in _BLOCK_OF_LINES.finditer(self._text):
            self._control.report(block.start() / len(self._text))
            # Only the last can be long.
            *lines, last = block[0].removesuffix("\n").split("\n")
            yield from enumerate(lines, number + 1)
            number += len(lines) + 1
            start = 0
            while cut := _BEFORE_A_NUMBER.search(last, start + _CHARS_PER_REPORT):
                self._unfinished = number
                yield number, _unpadded(last[start : cut.end()])
                start = cut.end()
                self._control.report((block.start() + start) / len(self._text))
            self._unfinished = 0
            yield number, _unpadded(last[start:])

    def _after_titles(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            words = _words(row.cells)
            if row.fault and not words:
                return chain([row], rows)
            if not words or row.line == self.line:
                continue
            self.line = row.line
            if _is_data(words):
                if titles := self._table.take_titles():
                    self.notes.append(f"skipped {titles} as a title or header")
                return chain([row], rows)
            if _PLAYER_BEFORE_DEALER.match(" ".join(words[:_MOST_HEADER_WORDS])):
                raise InputError("the dealer’s up card must be the column after the decks")
            self._table.skip_title(row)
        return rows


def looks_like_batch(text: str) -> bool:
    """Whether pasted text is meant as cases, rather than as a list of cards to deal."""
    if len(text) > _LONGEST_LIST:
        return True
    lines = [words for line in text.splitlines() if (words := _words([line]))]
    if len(lines) > 1:
        # A column of cards has one on each line.
        return not all(len(words) == 1 and _is_one_card(words[0]) for words in lines)
    return bool(lines) and lines[0][-1] == "0"


def _unpadded(piece: str) -> str:
    return piece if len(piece) <= LONGEST_ROW else " ".join(piece.split())


def _words(cells: list[str]) -> list[str]:
    """A cell may hold several cards, or a whole case, and a card's name may span cells."""
    text = "\n".join(cells)
    return _short_text_words(text) if len(text) <= _LONGEST_WORD else _text_words(text)


def _text_words(text: str) -> list[str]:
    cells = text.split("\n")
    if not any(map(_ONE_NUMBER.fullmatch, cells)):
        return words_of(" ".join(cells).removeprefix("```").replace("|", " "))
    each = ([cell] if _ONE_NUMBER.fullmatch(cell) else _text_words(cell) for cell in cells)
    return list(chain.from_iterable(each))


_short_text_words = lru_cache(_CACHED)(_text_words)


@lru_cache(_CACHED)
def _is_expected(cell: str) -> bool:
    """A number or a card, alone in its cell."""
    words = _words([cell])
    return len(words) == 1 and not cell.startswith("00") and (is_number(cell) or _is_cards(cell))


def _is_data(words: list[str]) -> bool:
    if _NUMBER_START.match(words[0]):
        return True
    # A title may begin with the name of a card, as "Two card cases" does.
    prose = len(words) > 1 and _PLAIN_WORD.fullmatch(words[1]) and not _is_cards(words[1])
    if _is_cards(words[0]) and not prose:
        return True
    # Skipping a row such as "n/a,T,A,J" would put every answer beside the wrong case.
    return len(words) > _CARDS and all(map(_is_cards, words[-_CARDS:]))


def _whole_number(word: str, separator: str, highest: int) -> int | None:
    number = cell_number(word, separator, highest)
    return int(number) if number is not None and number >= 0 and number % 1 == 0 else None


def _is_one_card(word: str) -> bool:
    return _is_cards(word) and len(_cards(word)) == 1


def _is_cards(word: str) -> bool:
    try:
        _cards(word)
    except InputError:
        return False
    return True


@lru_cache(_CACHED)
def _deck_count(word: str, separator: str) -> int:
    number = _whole_number(word, separator, MAX_DECKS)
    if number is not None and number <= MAX_DECKS:
        return number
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
    number = _whole_number(word, "", 0)
    return parse_cards(word if number is None else str(number))
