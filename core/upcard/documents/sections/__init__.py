"""How each part of a document is saved: one module for each page.

A model's names and defaults are the file's format: changing one changes what old files mean.
"""

from functools import cache
from importlib import import_module
from typing import Any, Protocol

# The optional sections: each is a key of the document, and a module here that is a Codec.
SECTIONS = ("two_card", "two_card_batch", "higher_lower", "counting", "own_chart", "side_bets")


class Codec(Protocol):
    # What an absent section means.
    BLANK: Any
    # The model that `write` returns and `read` takes.
    Saved: Any

    def write(self, scenario: Any) -> Any: ...

    def read(self, saved: Any) -> Any: ...


@cache
def codec(section: str) -> Codec:
    """Imported on first use, so that a page that is never used costs nothing at the start."""
    return import_module(f"{__name__}.{section}")
