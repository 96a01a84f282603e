"""The one reader of tables: lines as rows of cells, whichever spreadsheet or editor saved them."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

LONGEST_ROW = 2**16

_SEPARATORS = ",;\t| "
_MOST_LINES_A_ROW = 50
_SHORT_LINE = 60
_CACHED = 2**15
_BLANK = re.compile(r'[\s,;|"]*|```\w*')  # or the fence around pasted text


# Neither frozen nor a tuple, since a batch makes millions and those are slower to make.
@dataclass(slots=True)
class Row:
    line: int
    # Without the spaces around each, or the empty ones at the end.
    cells: list[str]
    # Empty if the row has one cell, and so shows none.
    separator: str
    # Why the cells could not be read; otherwise empty.
    fault: str = ""


class Table:
    """Iterate once for the rows that are not empty, from lines with their numbers.

    The separator is the one that gives the most cells that `is_expected` accepts. A line with
    `convincing` of them is surely a row, and its separator is tried first from then on.
    """

    def __init__(
        self, lines: Iterable[tuple[int, str]], is_expected: Callable[[str], bool], convincing: int
    ) -> None:
        self._lines = iter(lines)
        self._is_expected = is_expected
        self._convincing = convincing
        self._separator = ""
        self._ahead: deque[tuple[int, str]] = deque()
        self._titles: tuple[int, int] | None = None
        # A long list of short lines repeats them.
        self._parse_short = lru_cache(_CACHED)(self._parse)

    def __iter__(self) -> Iterator[Row]:
        while numbered := (self._ahead.popleft() if self._ahead else next(self._lines, None)):
            number, line = numbered
            if len(line) > LONGEST_ROW:
                yield Row(number, [], "", f"the row is longer than {LONGEST_ROW:,} characters")
                continue
            parse = self._parse_short if len(line) <= _SHORT_LINE else self._parse
            line, cells, separator, self._separator = parse(line, self._separator)
            if '"' in line and _ends_inside_quotes(line, separator):
                yield self._row_of_several_lines(number, line, cells, separator)
            elif line:
                yield Row(number, cells, separator if len(cells) > 1 else "")

    def skip_title(self, row: Row) -> None:
        self._titles = (self._titles or (row.line,))[0], row.line

    def take_titles(self) -> str:
        """Those skipped since it was last asked, such as "lines 1 to 2"; empty if none."""
        if self._titles is None:
            return ""
        (first, last), self._titles = self._titles, None
        return f"line {first}" if first == last else f"lines {first} to {last}"

    def _parse(self, line: str, usual: str) -> tuple[str, list[str], str, str]:
        """The line, or "" for a blank one; its cells; their separator; and the one to try next."""
        # Files that were joined end to end keep their marks of start and end.
        line = line.strip("\ufeff\x1a")
        if _BLANK.fullmatch(line):
            return "", [], "", usual
        if usual and len(cells := split_cells(line, usual)) >= self._convincing:
            return line, cells, usual, usual
        best, found = self._best_separator(line)
        return line, split_cells(line, best), best, best if found >= self._convincing else usual

    def _row_of_several_lines(
        self, number: int, line: str, cells: list[str], separator: str
    ) -> Row:
        whole = self._with_rest_of_cell(line, separator)
        if whole is None:
            return Row(number, cells, separator, "a quotation mark is never closed")
        if not self._separator:
            separator, _ = self._best_separator(whole)
        cells = split_cells(whole, separator)
        return Row(number, cells, separator if len(cells) > 1 else "")

    def _best_separator(self, text: str) -> tuple[str, int]:
        found = {each: sum(map(self._is_expected, split_cells(text, each))) for each in _SEPARATORS}
        # The spaces in a title are not separators.
        if found[" "] < min(self._convincing, len(text.split())):
            del found[" "]
        return max(found.items(), key=lambda pair: pair[1])

    def _is_a_row(self, text: str) -> bool:
        return self._best_separator(text)[1] >= self._convincing

    def _with_rest_of_cell(self, text: str, separator: str) -> str | None:
        """A quoted cell may span lines, but a stray quote must not swallow the rows after it."""
        if self._is_a_row(text.rpartition('"')[2]):
            return None
        for taken in range(_MOST_LINES_A_ROW):
            if taken == len(self._ahead):
                if (numbered := next(self._lines, None)) is None:
                    break
                self._ahead.append(numbered)
            line = self._ahead[taken][1]
            text += "\n" + line
            before, _, after = line.partition('"')
            opens_a_cell = not before and after[:1] not in _SEPARATORS + '"'
            if len(text) > LONGEST_ROW or opens_a_cell or self._is_a_row(before):
                break
            if not _ends_inside_quotes(text, separator):
                for _ in range(taken + 1):
                    self._ahead.popleft()
                return text
        return None


def split_cells(text: str, separator: str) -> list[str]:
    if '"' not in text:  # most rows, and much quicker
        parts = text.split(separator) if separator != " " else [*filter(None, text.split(" "))]
    else:
        try:
            parts = next(_reader([text], separator))
        except csv.Error:  # With the wrong separator, a line break can fall outside its quotes.
            return [text]
    cells = [part.strip() for part in parts]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _ends_inside_quotes(text: str, separator: str) -> bool:
    # The reader takes a second line only to finish a quoted cell.
    try:
        return len(list(_reader([text, ""], separator))) == 1
    except csv.Error:
        return False


def _reader(lines: list[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)
