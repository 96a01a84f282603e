"""A list of indices as lines, whether it came as lines, as a table or as JSON."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from upcard.errors import InputError
from upcard.readers import exported
from upcard.readers.exported import NAME, TAGS
from upcard.readers.headings import COUNT, HAND, PLAY, SECTION, UP, heading, named_cells
from upcard.readers.strategy_words import plain, play_code, rows_named, up_card
from upcard.readers.table import Table, split_cells

_AT_OR_ABOVE = "at or above"
_CONVINCING = 8
_BULLET = re.compile(r"^[\s|]*(?:[•◦▪·‣●]\s*|[-*–—+]\s+|\(?#?\d{1,3}(?:\)|\.(?!\d))\s*|#\d+:?\s+)")
_NUMBERED = re.compile(r"[\s|,;]*(\d{1,3})[\s,;|:]+")
_DIRECTION = re.compile(r"[<>≤≥]=?|(?:at )?(?:or )?(?:above|below|higher|lower|more|less)")
_SIDE = re.compile(rf"(?:(?:play|action|if|tc|count) )*({_DIRECTION.pattern})(?: index)?")
_COUNT_AND_SIDE = re.compile(rf"(?:(\w+) )?(?:(?:if|when|at|tc|count) )*({_DIRECTION.pattern})")
_SIGNS = {"+": "or above", "-": "or below"}


class Line(NamedTuple):
    number: int
    written: str
    # In the words of a list; empty for a table's header.
    text: str
    # A table's row is a play, however it looks.
    is_row: bool = False
    # As in `Said`.
    alone: bool = False


def json_lines(content: dict[str, Any]) -> tuple[list[Line], dict[str, str]]:
    """An exported table, a saved set or `upcard count --json`; and its name and tags."""
    key = "indices" if "indices" in content else "rows"
    lines = []
    for number, record in enumerate(exported.records(content, key), 1):
        named = {heading(name): cell for name, cell in record.items()}
        if content.get("upcard"):
            more = " (more cards)" * (named.get("longer") == "True")
            named[HAND] = named.get("cell", "") + more
            named[_AT_OR_ABOVE] = str(named.get("below") != "True")
        text, alone = _in_words(named)
        lines.append(Line(number, text, text, is_row=True, alone=alone))
    context = exported.part(content, "context") or content
    tags = context.get(TAGS) or ()
    if isinstance(tags, dict):
        tags = [f"{card}={tag}" for card, tag in tags.items()]
    listed = ",".join(map(str, tags)) if isinstance(tags, list) else ""
    return lines, {NAME: str(context.get(NAME) or ""), TAGS: listed}


def text_lines(text: str) -> tuple[list[Line], dict[str, str]]:
    numbered, context = exported.lines_and_context(text)
    lines = [*_table_lines(numbered, context)]
    # Bare numbers that count the lines up from 1 are not hands.
    starts = {it.number: found for it in lines if (found := _NUMBERED.match(it.text))}
    if len(starts) > 1 and [int(it[1]) for it in starts.values()] == [*range(1, len(starts) + 1)]:
        lines = [
            it._replace(text=it.text[starts[it.number].end() :]) if it.number in starts else it
            for it in lines
        ]
    return lines, context


def _table_lines(numbered: Mapping[int, str], context: dict[str, str]) -> Iterator[Line]:
    names: list[str] = []
    separator = ""
    for number, line in numbered.items():
        written = " ".join(line.split())
        if not re.search(r"\w", line):
            continue
        row = next(iter(Table([(number, line)], _is_expected, _CONVINCING)), None)
        if row and _is_header(found := [*map(_heading, row.cells)]):
            # Cells such as "16 v 10" have spaces of their own.
            names, separator = found if row.separator != " " else [], row.separator
            yield Line(number, written, "")
            continue
        cells = split_cells(line, separator) if names else []
        if len(cells) < 2 or (sum(map(bool, cells)) < 2 and NAME not in names):
            yield Line(number, written, _BULLET.sub("", line))
            continue
        record = named_cells(names, cells, _fits) if separator == "," else {}
        record = record or dict(zip(names, cells, strict=False))
        for key in (NAME, TAGS):
            if record.get(key):
                context.setdefault(key, exported.unguarded(record[key]))
        if any(record.get(key) for key in (HAND, UP, PLAY, COUNT)):
            text, alone = _in_words(record)
            yield Line(number, written, text, is_row=True, alone=alone)


def _heading(cell: str) -> str:
    """A column of counts may have its play and its direction in its heading."""
    text = plain(cell).replace("_", " ")
    return text if _SIDE.fullmatch(text) or _COUNT_AND_SIDE.fullmatch(text) else heading(cell)


def _is_header(names: list[str]) -> bool:
    has_count = COUNT in names or any(map(_COUNT_AND_SIDE.fullmatch, names))
    return has_count and (HAND in names or PLAY in names)


def _is_expected(cell: str) -> bool:
    name = heading(cell)
    return name in (SECTION, HAND, UP, PLAY, COUNT) or bool(_COUNT_AND_SIDE.fullmatch(plain(cell)))


def _fits(record: dict[str, str]) -> bool:
    has_count = COUNT not in record or re.search(r"\d", record[COUNT])
    has_play = PLAY not in record or not re.fullmatch(r"[\d+-]*", record[PLAY])
    return bool(has_count and has_play and (UP not in record or up_card(record[UP])))


def _in_words(record: Mapping[str, str]) -> tuple[str, bool]:
    """And whether the row is one of Upcard's own."""
    hand, up, play, count = (plain(record.get(key, "")) for key in (HAND, UP, PLAY, COUNT))
    side, otherwise, alone = "", plain(record.get("otherwise", "")), False
    for name, written in record.items():
        cell = plain(written)
        if name == _AT_OR_ABOVE and cell in ("true", "false"):
            side, alone = _AT_OR_ABOVE if cell == "true" else "below", True
        elif (found := _SIDE.fullmatch(name)) and play_code(cell):
            if play:
                otherwise = cell
            else:
                play, side = cell, found[1]
        elif (found := _COUNT_AND_SIDE.fullmatch(name)) and re.fullmatch(r"[+-]?\d+", cell):
            if count:
                raise InputError(f"{hand or play} has two counts: give each a row")
            count, side = cell, found[2]
            play = play or (found[1] if found[1] and play_code(found[1]) else "")
        elif name not in (HAND, UP, PLAY, COUNT, NAME) and _SIDE.fullmatch(cell):
            side = cell
        elif name in ("direction", "sign", "condition", "when", "operator") and cell:
            side = _SIGNS.get(cell, cell)
    kind = plain(record.get(SECTION, ""))
    if rows_named(f"{kind} {hand}"):
        hand = f"{kind} {hand}".strip()
    elif play_code(kind):
        play = play or kind
    against = f"{hand} v {up}" if up and "ins" not in hand + play else hand
    ending = f"; otherwise {otherwise}" if otherwise else ""
    return " ".join(f"{against} {play} {side} {count}{ending}".split()), alone
