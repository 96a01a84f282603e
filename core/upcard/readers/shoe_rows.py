"""Reads a table of shoes as a stream. A bad row is passed on with its fault, and stops nothing."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, BinaryIO, NamedTuple

from upcard.cards import Rank, Value
from upcard.errors import InputError
from upcard.numbers import cell_number, is_number
from upcard.readers.card_names import card_named
from upcard.readers.shoe_columns import (
    NamedColumns,
    PlainColumns,
    columns_of_header,
    columns_of_shoe,
    likely_columns,
    numbers_the_columns,
)
from upcard.readers.table import LONGEST_ROW, Row, Table
from upcard.shoe import MAX_CARDS, Shoe
from upcard.text import UNREADABLE, StreamedLines

_NUMBERS_IN_NO_TITLE = 5
_SHOWN_NAMES = 5
_CELLS_OF_A_SHOE = 8
_LONGEST_CELL = 100
_CACHED = 2**12


class ShoeRow(NamedTuple):
    # From 1, counting neither titles, headers nor empty rows.
    number: int
    label: str
    # A, 2 to 9, ten-valued; empty if there is a fault.
    counts: tuple[int, ...]
    fault: str
    # About how much of the input has been read.
    bytes_read: int


class ShoeReader:
    """Iterate once for the shoes. `note` is told whatever is passed over."""

    def __init__(self, stream: BinaryIO, note: Callable[[str], None]) -> None:
        self._lines = StreamedLines(stream, LONGEST_ROW)
        self._table = Table(
            enumerate(self._lines, 1),
            lambda cell: is_number(cell) or bool(card_named(cell)),
            _CELLS_OF_A_SHOE,
        )
        self._note = note
        self._columns: NamedColumns | PlainColumns | None = None
        self._title: list[str] = []
        # The last header, or the last row that numbered the columns.
        self._header: list[str] | None = None

    @property
    def labelled(self) -> bool:
        """Known once the first shoe has been read."""
        return self._columns is not None and self._columns.labelled

    def __iter__(self) -> Iterator[ShoeRow]:
        number, garbled = 0, False
        for row in self._table:
            if row.cells == self._header or (not self._columns and self._is_above_the_shoes(row)):
                continue
            unnamed = not isinstance(self._columns, NamedColumns)
            if titles := self._table.take_titles():
                order = "; counts start at the ace" if unnamed else ""
                self._note(f"skipped {titles} as a title{order}")
            label, counts, fault = self._read(row)
            # Files that were joined end to end each bring their header.
            if fault and self._adopt_header(row, strict=False):
                continue
            number += 1
            if number == 1 and unnamed and (doubt := doubt_about_order(counts)):
                self._note(f"line {row.line}: {doubt}; for another order, add a header")
            if UNREADABLE in label and not garbled:
                garbled = True
                self._note(f"line {row.line}: a label has unreadable letters: save it as UTF-8")
            yield ShoeRow(number, label, counts, fault, self._lines.bytes_read)
        if not number:
            raise InputError(
                "the input has no shoes: each row needs 10 counts (A, 2 to 9, ten-valued) "
                "or 13 (A to K)"
            )

    def _is_above_the_shoes(self, row: Row) -> bool:
        if self._adopt_header(row, strict=True):
            return True
        try:
            if numbered := numbers_the_columns(row.cells):
                self._header = row.cells
        except InputError as error:
            raise InputError(f"line {row.line}: {error}") from None
        if numbered or (row.cells and not _is_meant_as_a_shoe(row.cells)):
            self._title = row.cells
            self._table.skip_title(row)
            return True
        self._columns = columns_of_shoe(row.cells, self._title)
        if self._columns and " 2 3 4 5 6 7 8 9 " in f" {' '.join(row.cells)} ":
            self._note(
                f"read line {row.line} as a shoe; if it is a header, name the aces' column A"
            )
        return False

    def _adopt_header(self, row: Row, *, strict: bool) -> bool:
        try:
            columns = columns_of_header(row.cells, row.separator)
        except InputError as error:
            if strict:
                raise InputError(f"line {row.line}: {error}") from None
            return False
        if columns is None:
            return False
        if columns.unused and columns != self._columns:
            more = ", ..." if len(columns.unused) > _SHOWN_NAMES else ""
            self._note(f"ignored these columns: {', '.join(columns.unused[:_SHOWN_NAMES])}{more}")
        if all(is_number(row.cells[place]) for place in columns.places):
            self._note(f"read line {row.line} as a header")
        self._columns, self._header = columns, row.cells
        return True

    def _read(self, row: Row) -> tuple[str, tuple[int, ...], str]:
        columns = self._columns or likely_columns(row.cells)
        label = columns.label(row.cells)
        try:
            if row.fault:
                raise InputError(row.fault)
            return label, _shoe(columns.counts(row.cells), row.separator).counts, ""
        except InputError as error:
            return label, (), f"line {row.line}: {error}"


def doubt_about_order(counts: Sequence[int]) -> str:
    """Other tools list the cards from 2 to the ace, or from the tens down. Empty if no doubt."""
    for place, name in ((8, "nines"), (0, "aces"), (1, "twos")) if counts else ():
        *others, tens = (count for at, count in enumerate(counts) if at != place)
        if counts[place] > max(*others, 2 * tens, 2 * sum(others) / len(others)):
            return (
                f"counts run from the ace to the tens, so this shoe has {counts[place]:,} {name} "
                f"and {tens:,} ten-valued"
            )
    return ""


def _is_meant_as_a_shoe(cells: list[str]) -> bool:
    """Skipping a mistyped shoe as a title would put every result beside the wrong one."""
    filled = [cell for cell in cells if cell]
    if is_number(filled[0]) and 2 * sum(map(is_number, filled)) > len(filled):
        return True
    words = " ".join(filled).replace(",", " ").replace(";", " ").split()
    numbers = sum(word.lstrip("[(\"'-")[:1].isdigit() for word in words)
    return numbers >= _NUMBERS_IN_NO_TITLE and 2 * numbers >= len(words)


def _shoe(cells: list[str], separator: str) -> Shoe:
    if len(cells) - 1 in (len(Value), len(Rank)):
        raise InputError(
            f"a shoe needs 10 or 13 counts, not {len(cells)}; if one is an id, "
            "add a header such as id,A,2,3,4,5,6,7,8,9,T"
        )
    # Cut short, so that the cache stays small.
    return Shoe(tuple([_count(cell[:_LONGEST_CELL], separator) for cell in cells]))


@lru_cache(_CACHED)
def _count(cell: str, separator: str) -> Any:
    """What is not a count stays as text, for Shoe to name in its error."""
    count = cell_number(cell, separator, MAX_CARDS)
    return int(count) if count is not None and count % 1 == 0 and 0 <= count <= MAX_CARDS else cell
