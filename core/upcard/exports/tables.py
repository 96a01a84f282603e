"""A table to keep, and its three forms: CSV, JSON and tab-separated text, at full precision."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

# None is an empty cell.
Field = str | int | float | bool | None

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_PLAIN_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# Text that a spreadsheet would take for a number, date, time or truth value.
_LOOKS_LIKE_A_VALUE = re.compile(
    rf"true|false|(?=.*\d)(?:[\d\s.,:/%$€£()-]|{_MONTH}|(?<=\d)(?:e\+?|t)(?=[\d-]))+"
    r"(?:(?<= )[ap]|[ap]m)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Described:
    """Context with parts, such as the rules: words for a spreadsheet, and `data` for JSON."""

    text: str
    data: object


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportTable:
    """Columns and context are named in snake_case, and no name may be in both."""

    title: str
    # What holds for every row: the rules, the shoe, the split strategy.
    context: Mapping[str, Field | Described]
    columns: Sequence[str]
    rows: Sequence[Sequence[Field]]


def as_csv(table: ExportTable) -> bytes:
    """One rectangle under one header, so that it sorts and loads: every row ends in the context."""
    context = [in_words(value) for value in table.context.values()]
    # A table with no rows still says what it is about.
    rows = table.rows or [[None] * len(table.columns)]
    header = [*table.columns, *table.context]
    text = delimited([header, *([*row, *context] for row in rows)], ",", "\r\n")
    # Without the mark, Excel reads UTF-8 in the local code page.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def as_json(table: ExportTable) -> bytes:
    content = {
        "title": table.title,
        "context": {
            name: value.data if isinstance(value, Described) else value
            for name, value in table.context.items()
        },
        "columns": list(table.columns),
        "rows": [dict(zip(table.columns, row, strict=True)) for row in table.rows],
    }
    return (json.dumps(content, indent=2, allow_nan=False) + "\n").encode("ascii")


def as_text(table: ExportTable) -> str:
    """For the clipboard: the title and context, a blank line, then the table, with tabs."""
    context = [[name, in_words(value)] for name, value in table.context.items()]
    return delimited([[table.title], *context, [], table.columns, *table.rows], "\t", "\n")


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it or change it."""
    bare = text.strip()
    if _PLAIN_WHOLE_NUMBER.fullmatch(text):
        return text
    if bare.startswith(_FORMULA_SIGNS) or _LOOKS_LIKE_A_VALUE.fullmatch(bare):
        return "'" + text
    return text


def in_words(value: Field | Described) -> Field:
    return value.text if isinstance(value, Described) else value


def delimited(lines: Iterable[Sequence[Field]], delimiter: str, newline: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=newline)
    writer.writerows(map(_cell, line) for line in lines)
    return text.getvalue()


def _cell(value: Field) -> Field:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        # Some spreadsheets also start a new cell after these, whatever the file's own separator.
        parts = re.split(r"([;\t\r\n])", value)
        later = ("'" + p if p.lstrip(' "').startswith(_FORMULA_SIGNS) else p for p in parts[1:])
        return guarded(parts[0]) + "".join(later)
    return value
