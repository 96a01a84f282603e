"""Reads a table of shoes as a stream. A bad row is passed on with its fault, and stops nothing."""

from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple

from upcard.cards import Rank, Value
from upcard.errors import InputError
from upcard.readers.csv_rows import CsvRows, Row
from upcard.readers.shoe_cells import card_named, is_number, read_count
from upcard.readers.shoe_columns import (
    NamedColumns,
    PlainColumns,
    columns_of_header,
    columns_of_shoe,
    likely_columns,
)
from upcard.shoe import Shoe

_NUMBERS_IN_NO_TITLE = 5
_SHOWN_NAMES = 5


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
        self._rows = CsvRows(stream, lambda cell: is_number(cell) or bool(card_named(cell)))
        self._note = note
        self._columns: NamedColumns | PlainColumns | None = None
        self._title: list[str] = []
        self._title_lines: tuple[int, int] | None = None

    @property
    def labelled(self) -> bool:
        """Known once the first shoe has been read."""
        return self._columns is not None and self._columns.labelled

    def __iter__(self) -> Iterator[ShoeRow]:
        number = 0
        for row in self._rows:
            if self._columns is None and self._is_above_the_shoes(row):
                continue
            self._note_titles()
            label, counts, fault = self._read(row)
            # Files that were joined end to end each bring their header.
            if fault and self._adopt_header(row, strict=False):
                continue
            number += 1
            yield ShoeRow(number, label, counts, fault, self._rows.bytes_read)
        if not number:
            raise InputError(
                "the input has no shoes: each row needs 10 counts (A, 2 to 9, ten-valued) "
                "or 13 (A to K)"
            )

    def _is_above_the_shoes(self, row: Row) -> bool:
        if self._adopt_header(row, strict=True):
            return True
        if row.cells and not _is_meant_as_a_shoe(row.cells):
            self._title = row.cells
            self._title_lines = (self._title_lines or (row.line,))[0], row.line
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
        self._columns = columns
        return True

    def _note_titles(self) -> None:
        if self._title_lines:
            first, last = self._title_lines
            lines = f"line {first}" if first == last else f"lines {first} to {last}"
            unnamed = "" if isinstance(self._columns, NamedColumns) else "; counts start at the ace"
            self._note(f"skipped {lines} as a title{unnamed}")
            self._title_lines = None

    def _read(self, row: Row) -> tuple[str, tuple[int, ...], str]:
        columns = self._columns or likely_columns(row.cells)
        label = columns.label(row.cells)
        try:
            if row.fault:
                raise InputError(row.fault)
            return label, _shoe(columns.counts(row.cells), row.separator).counts, ""
        except InputError as error:
            return label, (), f"line {row.line}: {error}"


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
    # What is not a count stays as text, for Shoe to name in its error.
    counts: list[Any] = [
        cell if (count := read_count(cell, separator)) is None else count for cell in cells
    ]
    return Shoe(tuple(counts))
