"""The rows of a CSV stream of any size, whichever spreadsheet saved it."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple

from upcard.errors import InputError
from upcard.text import OTHER_FORMATS, SAMPLE_BYTES, SAVE_AS_TEXT, evident_encoding

LONGEST_ROW = 2**16

_SEPARATORS = ",;\t| "
# A line with this many cells of the expected kind is a row of the table, and shows its separator.
_CONVINCING = 8
_MOST_LINES_A_ROW = 50
_BLANK = re.compile(r'[\s,;|"]*|```\w*')  # or the fence around pasted text
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


class Row(NamedTuple):
    line: int
    # Without the spaces around each, or the empty ones at the end.
    cells: list[str]
    separator: str
    # Why the cells could not be read; otherwise empty.
    fault: str = ""


class CsvRows:
    """Iterate once for the rows that are not empty.

    The separator is the one that gives the most cells that `is_expected` accepts.
    """

    def __init__(self, stream: BinaryIO, is_expected: Callable[[str], bool]) -> None:
        self._source = _Source(stream)
        self._is_expected = is_expected
        self._separator = ""
        self._lines = enumerate(_lines(self._source), 1)
        self._ahead: deque[tuple[int, str]] = deque()

    @property
    def bytes_read(self) -> int:
        return self._source.position

    def __iter__(self) -> Iterator[Row]:
        while numbered := (self._ahead.popleft() if self._ahead else next(self._lines, None)):
            number, line = numbered
            if len(line) > LONGEST_ROW:
                yield Row(number, [], "", f"the row is longer than {LONGEST_ROW:,} characters")
            elif not _BLANK.fullmatch(line):
                yield self._row(number, line)

    def _row(self, number: int, line: str) -> Row:
        separator = self._separator
        cells = _split(line, separator) if separator else []
        if len(cells) < _CONVINCING:
            separator, found = self._best_separator(line)
            if found >= _CONVINCING:
                self._separator = separator
            cells = _split(line, separator)
        if '"' in line and _ends_inside_quotes(line, separator):
            whole = self._with_rest_of_cell(line, separator)
            if whole is None:
                return Row(number, cells, separator, "a quotation mark is never closed")
            if not self._separator:
                separator, _ = self._best_separator(whole)
            cells = _split(whole, separator)
        return Row(number, cells, separator)

    def _best_separator(self, text: str) -> tuple[str, int]:
        found = {each: sum(map(self._is_expected, _split(text, each))) for each in _SEPARATORS}
        # The spaces in a title are not separators.
        if found[" "] < min(_CONVINCING, len(text.split())):
            del found[" "]
        return max(found.items(), key=lambda pair: pair[1])

    def _is_a_row(self, text: str) -> bool:
        return self._best_separator(text)[1] >= _CONVINCING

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
            if len(text) > LONGEST_ROW or self._is_a_row(line.partition('"')[0]):
                break
            if not _ends_inside_quotes(text, separator):
                for _ in range(taken + 1):
                    self._ahead.popleft()
                return text
        return None


def _split(text: str, separator: str) -> list[str]:
    try:
        cells = [cell.strip() for cell in next(_reader([text], separator))]
    except csv.Error:  # With the wrong separator, a line break can fall outside its quotes.
        return [text]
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


class _Source(io.RawIOBase):
    """A stream that need not be seekable, whose start can be looked at before it is read."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.start = stream.read(SAMPLE_BYTES)
        self.position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.start[self.position : self.position + len(buffer)]
        # A short start was the whole input, and a terminal would wait for a second Ctrl+D.
        if not data and len(self.start) == SAMPLE_BYTES:
            data = self._stream.read(min(len(buffer), SAMPLE_BYTES))
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


def _lines(source: _Source) -> Iterator[str]:
    """Each line without its ending. Of a line that is too long, only enough to show that."""
    for signatures, kind in OTHER_FORMATS.items():
        if source.start.startswith(signatures):
            raise InputError(f"the input is {kind}: {SAVE_AS_TEXT}")
    encoding = evident_encoding(source.start)
    if "\0" in source.start.decode(encoding or "UTF-8", "replace"):
        raise InputError(f"the input is not text: {SAVE_AS_TEXT}")
    errors = "replace" if encoding else "surrogateescape"
    with io.TextIOWrapper(io.BufferedReader(source), encoding or "UTF-8", errors) as text:
        while line := text.readline(LONGEST_ROW + 1):
            if len(line) > LONGEST_ROW and not line.endswith("\n"):
                yield line
                while line and not line.endswith("\n"):
                    line = text.readline(LONGEST_ROW)
            else:
                yield _plain(line.removesuffix("\n"))


def _plain(line: str) -> str:
    if _NOT_UTF8.search(line):
        line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line.lstrip("\ufeff").removesuffix("\x1a")
