"""How each part of a document is written and read: one module for each page.

Keys and defaults are spelled out here, not taken from the classes, so that renaming a field or
changing a default cannot change what an old file means. The rules are the exception: their names
and defaults are public, and never change.
"""

from functools import cache
from importlib import import_module
from typing import Any, Protocol

from upcard.documents.fields import Fields
from upcard.documents.json_text import Json

# The optional sections: each is a key of the document, and a module here that is a Codec.
SECTIONS = ("two_card", "two_card_batch", "higher_lower", "counting")


class Codec(Protocol):
    # What an absent section means.
    BLANK: Any

    def write(self, scenario: Any) -> Json: ...

    def read(self, fields: Fields) -> Any: ...


@cache
def codec(section: str) -> Codec:
    """Imported on first use, so that a page that is never used costs nothing at the start."""
    return import_module(f"{__name__}.{section}")
