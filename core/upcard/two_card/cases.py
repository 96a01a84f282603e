"""Reads the batch format: a deck count, then three cards on one line, until a count of 0."""

import re
from collections.abc import Iterator
from fractions import Fraction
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
_LONGEST_LIST = 20_000
_MOST_HEADER_WORDS = 12
_CACHED = 2**15
_NUMBER_START = re.compile(r"[-+−–]?\.?\d")
# Spreadsheets may write 4 as 4.0 or 4.00E+00.
_NUMBER = re.compile(r"\+?[0-9]+(?:\.[0-9]*)?(?:[eE]\+?[0-9]{1,2})?")
_PLAYER_BEFORE_DEALER = re.compile(
    r"deck(?:(?!dealer|up).)*(?:player|first).*\b(?:dealer|up)", re.IGNORECASE
)
_PLAIN_WORD = re.compile(r"[^\W\d]{2,}\W?")
_MARKDOWN_FENCE = "```"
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

    def __iter__(self) -> Iterator[Case]:
        try:
            yield from self._cases()
        except InputError as error:
            raise BatchError(self.line, str(error)) from None

    def _cases(self) -> Iterator[Case]:
        pieces = self._after_titles(self._pieces())
        decks = count = decks_line = 0
        # The last line to hold cards whose deck count stood on an earlier one.
        cards_line = 0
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

    def _pieces(self) -> Iterator[tuple[list[str], bool]]:
        """Each line's words, a long line's in several pieces, and whether the line ends there."""
        done = due = 0
        for line in lines_of(self._text):
            self.line += 1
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
            if _is_data(words):
                if first:
                    lines = f"line {first}" if first == last else f"lines {first} to {last}"
                    self.notes.append(f"skipped {lines} as a title or header")
                yield words, ends_line
                break
            if _PLAYER_BEFORE_DEALER.match(" ".join(words[:_MOST_HEADER_WORDS])):
                raise InputError("the dealer’s up card must be the column after the decks")
            first, last = first or self.line, self.line
        yield from pieces

    def _note_rest(self, on_this_line: bool, pieces: Iterator[tuple[list[str], bool]]) -> None:
        line = self.line
        if on_this_line or any(words for words, _ in pieces):
            self.notes.append(f"ignored the text after the 0 on line {line}")


def looks_like_batch(text: str) -> bool:
    """Whether pasted text is meant as cases, rather than as a list of cards to deal."""
    if len(text) > _LONGEST_LIST:
        return True
    lines = [words for line in text.splitlines() if (words := _words(line))]
    if len(lines) > 1:
        # A column of cards has one on each line.
        return not all(len(words) == 1 and _is_one_card(words[0]) for words in lines)
    return bool(lines) and lines[0][-1] == "0"


def _words(text: str) -> list[str]:
    return words_of(text.removeprefix(_MARKDOWN_FENCE).replace("|", " "))


_short_line_words = lru_cache(_CACHED)(_words)


def _is_data(words: list[str]) -> bool:
    if _NUMBER_START.match(words[0]):
        return True
    # A title may begin with the name of a card, as "Two card cases" does.
    prose = len(words) > 1 and _PLAIN_WORD.fullmatch(words[1]) and not _is_cards(words[1])
    if _is_cards(words[0]) and not prose:
        return True
    # Skipping a row such as "n/a,T,A,J" would put every answer beside the wrong case.
    return len(words) > _CARDS and all(map(_is_cards, words[-_CARDS:]))


def _whole_number(word: str) -> int | None:
    if len(word) > _LONGEST_WORD or not _NUMBER.fullmatch(word):
        return None
    number = Fraction(word)
    return int(number) if number.denominator == 1 else None


def _is_one_card(word: str) -> bool:
    return _is_cards(word) and len(_cards(word)) == 1


def _is_cards(word: str) -> bool:
    try:
        _cards(word)
    except InputError:
        return False
    return True


@lru_cache(_CACHED)
def _deck_count(word: str) -> int:
    number = _whole_number(word)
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
    number = _whole_number(word)
    return parse_cards(word if number is None else str(number))
