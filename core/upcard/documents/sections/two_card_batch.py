"""The text in the Two cards page's batch box."""

from typing import Any

from msgspec import Struct

from upcard.errors import InputError
from upcard.text import plain_newlines

BLANK = ""


class Saved(Struct):
    lines: tuple[Any, ...] = ()


def write(text: str) -> Saved:
    return Saved(tuple(text.split("\n")))


def read(saved: Saved) -> str:
    if not all(type(line) in (str, int) for line in saved.lines):
        raise InputError("each of the lines must be text in quotes")
    return plain_newlines("\n".join(map(str, saved.lines)))
