"""What Upcard's own exports hold beside their rows, and a name for what has none."""

import csv
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from upcard.errors import InputError
from upcard.names import LONGEST_NAME, tidy_name
from upcard.notation import quoted
from upcard.text import check_size, plain_newlines, read_text

ReadT = TypeVar("ReadT")

NAME, TAGS = "name", "tags"
MOST_LINES = 5000

_COPIED_CONTEXT = re.compile(rf"({NAME}|{TAGS})\t([^\t]+)\t*")


def read_named_file(path: Path, read: Callable[[str, str], ReadT]) -> ReadT:
    """`read` takes the text and a name. Its errors gain the file's."""
    text = read_text(path)
    try:
        return read(text, path.stem)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def fitting_name(*names: object) -> str:
    """The first that is text and not blank, cut to the length of a name."""
    tidy = (tidy_name(name) for name in names if isinstance(name, str))
    return next(filter(None, tidy))[:LONGEST_NAME]


def unguarded(cell: str) -> str:
    """Without the apostrophes that keep a name as text in a spreadsheet."""
    return re.sub("(^|;)'", r"\1", cell)


def lines_and_context(text: str) -> tuple[dict[int, str], dict[str, str]]:
    """The lines by number, less the name and tags that head a copied table."""
    check_size(len(text))
    lines, context = {}, {}
    for number, line in enumerate(plain_newlines(text).split("\n"), 1):
        if found := _COPIED_CONTEXT.fullmatch(line[: csv.field_size_limit()]):
            context[found[1]] = unguarded(next(csv.reader([found[2]], delimiter="\t"))[0])
        elif line.strip(" \t,;"):
            lines[number] = line
        if len(lines) > MOST_LINES:
            raise InputError(f"there are more than {MOST_LINES:,} lines")
    return lines, context


def json_object(text: str) -> dict[str, Any] | None:
    """None if the text does not start as one."""
    text = text.lstrip("\ufeff \t\r\n")
    if not text.startswith("{"):
        return None
    try:
        return dict(json.loads(text, object_pairs_hook=_without_repeats))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON: {error}") from error


def part(content: object, key: str) -> dict[str, Any]:
    """An object within an object; empty if there is none."""
    found = content.get(key) if isinstance(content, dict) else None
    return found if isinstance(found, dict) else {}


def records(content: dict[str, Any], key: str) -> list[dict[str, str]]:
    """A list of objects, with each value as a table's cell would have it."""
    listed = content.get(key)
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise InputError(f'"{key}" must be a list of objects')
    return [{name: "" if it is None else str(it) for name, it in each.items()} for each in listed]


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    content: dict[str, object] = {}
    for key, value in pairs:
        if content.setdefault(key, value) != value:
            raise InputError(f'"{quoted(key)}" is given twice')
    return content
