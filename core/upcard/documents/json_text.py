"""JSON that is laid out for people, and read back with nothing dropped or guessed."""

import json
import math
import re
from typing import Any

from upcard.errors import InputError
from upcard.notation import quoted

Json = dict[str, Any]

MAX_DEPTH = 32
_LINE_WIDTH = 140
_TEXT_OR_LITERAL = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(true|false|null)', re.IGNORECASE)
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


def parse(text: str, max_depth: int = MAX_DEPTH) -> object:
    if not text.strip():
        raise InputError("it is empty")
    try:
        value = _load(text)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise InputError(_why_not_json(error)) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("it holds a number with thousands of digits") from None
    _check_depth(value, max_depth)
    return value


def encode(value: Json, *, in_ascii: bool = False) -> bytes:
    text = json.dumps(value, indent=2) if in_ascii else _laid_out(value, "")
    # A name that is not valid Unicode becomes JSON's own escape.
    return (text + "\n").encode(errors="backslashreplace")


def plain_key(key: str) -> str:
    """The same for "hit_soft_17", "Hit Soft 17" and "hit-soft-17"."""
    return "_".join(key.lower().replace("-", " ").split())


def _load(text: str) -> object:
    decoder = json.JSONDecoder(
        object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite
    )
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if not text[error.pos : error.pos + 5].lower().startswith(("true", "false", "null")):
            raise
    # People write True, and spreadsheets TRUE.
    return decoder.decode(_TEXT_OR_LITERAL.sub(lambda it: it[0].lower() if it[1] else it[0], text))


def _object(pairs: list[tuple[str, object]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f'"{quoted(key)}" is given twice')
        found[key] = value
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise InputError(f"{quoted(text)} is not a number that JSON allows")
    return number


def _check_depth(value: object, max_depth: int) -> None:
    level = [value]
    for _ in range(max_depth):
        level = [inner for outer in level for inner in _children(outer) if _is_nested(inner)]
    if level:
        raise InputError(_TOO_DEEP)


def _is_nested(value: object) -> bool:
    return isinstance(value, dict | list | tuple)


def _children(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else []


def _why_not_json(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not error.doc.lstrip().startswith(("{", "/", "#")):
        return "it is not an Upcard file"
    if not rest:
        return "it is damaged: it stops before its end"
    if rest.startswith((",", "}", "]")) and (before.endswith(",") or "trailing" in error.msg):
        fault = "a comma with nothing after it"
    elif rest.startswith(("/", "#")):
        fault = "JSON allows no comments"
    elif rest.startswith(tuple("'“”‘’")):
        fault = 'text needs straight double quotes (")'
    else:
        fault = error.msg.lower().removesuffix(" at").removesuffix(" starting")
    return f"it is damaged at line {error.lineno:,}, column {error.colno:,}: {fault}"


def _laid_out(value: object, indent: str) -> str:
    """One line if it is short and holds nothing nested, and otherwise one item a line."""
    line = json.dumps(value, ensure_ascii=False)
    children = _children(value)
    is_short = len(indent + line) <= _LINE_WIDTH and not any(map(_is_nested, children))
    if not children or (is_short and len(indent) > 2):
        return line
    inner = indent + "  "
    items = [_laid_out(child, inner) for child in children]
    if isinstance(value, dict):
        keys = (json.dumps(key, ensure_ascii=False) for key in value)
        items = [f"{key}: {item}" for key, item in zip(keys, items, strict=True)]
    body = ",\n".join(inner + item for item in items)
    return f"{line[0]}\n{body}\n{indent}{line[-1]}"
