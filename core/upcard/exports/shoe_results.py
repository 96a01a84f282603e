"""The results of many shoes as lines of CSV, and the check that a line is a given shoe's."""

import codecs
import csv
import math
from collections.abc import Iterable

from upcard.blackjack.batch import ShoeValue
from upcard.blackjack.rules import Rules
from upcard.cards import Value
from upcard.exports.run_identity import rules_cell
from upcard.exports.tables import Field, delimited
from upcard.readers.shoe_rows import ShoeRow

NEWLINE = b"\r\n"
_CONTEXT = ("rules", "split_strategy")
_SHOE_COLUMNS = ("row", "label", *(value.symbol for value in Value))
_VALUE_COLUMNS = ("ev", "insurance", "unavailable")


class ResultLines:
    """A line is its shoe, then its values, then the rules: it says all that resuming needs."""

    def __init__(self, rules: Rules, *, labelled: bool) -> None:
        # Excel needs the mark to read UTF-8, and only a label can be anything but ASCII.
        mark = codecs.BOM_UTF8 if labelled else b""
        self.header = mark + _cells([*_SHOE_COLUMNS, *_VALUE_COLUMNS, *_CONTEXT]) + NEWLINE
        self.ending = b"," + _cells([rules_cell(rules), rules.split_strategy.value]) + NEWLINE

    def start(self, row: ShoeRow) -> bytes:
        return _cells([row.number, row.label, *(row.counts or [None] * len(Value))]) + b","

    def line(self, row: ShoeRow, value: ShoeValue) -> bytes:
        figures = (None if math.isnan(each) else each for each in (value.ev, value.insurance))
        reason = value.unavailable.replace("…", "...").encode("ascii", "backslashreplace").decode()
        return self.start(row) + _cells([*figures, reason]) + self.ending


def has_value(values: bytes) -> bool | None:
    """Whether the middle of a line holds an edge or a reason; None if it is damaged."""
    try:
        ev, insurance, reason = next(csv.reader([values.decode("ascii")]))
        figures = [float(figure) for figure in (ev, insurance) if figure]
    except (ValueError, csv.Error):
        return None
    return bool(ev) if bool(ev) != bool(reason) and all(map(math.isfinite, figures)) else None


def _cells(cells: Iterable[Field]) -> bytes:
    return delimited([list(cells)], ",", NEWLINE.decode()).encode().removesuffix(NEWLINE)
