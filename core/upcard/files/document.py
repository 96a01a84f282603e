"""The `.upcard` document: the rules, the shoe and each page's cards."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from upcard.blackjack.table import Table
from upcard.files import json_text
from upcard.files.atomic import WriteError, write_atomically
from upcard.files.fields import Fields
from upcard.files.formats import Format, ReadError
from upcard.files.json_text import Json
from upcard.files.sections import game, higher_lower, table, two_card
from upcard.higher_lower.scenario import Scenario
from upcard.text import MAX_BYTES, MAX_MEGABYTES
from upcard.two_card.scenario import Showdown

SUFFIX = ".upcard"
FORMAT = Format("document")

# The pages besides the Table, each with a `write` and a `read`, and a field in Document.
SECTIONS = {"two_card": two_card, "higher_lower": higher_lower}


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    table: Table = field(default_factory=Table)
    two_card: Showdown = field(default_factory=Showdown)
    higher_lower: Scenario = field(default_factory=Scenario)
    # Sections from a later release, or the user's notes: not shown, but saved again.
    unknown: Json = field(default_factory=dict)


def read_document(path: Path) -> Document:
    return FORMAT.read_file(path, _read)


def write_document(path: Path, document: Document) -> None:
    """Refuses to replace a file that would be refused if opened."""
    document_at(path)
    data = json_text.encode(to_json(document))
    if len(data) > MAX_BYTES:
        raise WriteError(path, f"it would be larger than the limit of {MAX_MEGABYTES} MB")
    write_atomically(path, data)


def document_at(path: Path) -> Document | None:
    """What saving to `path` would replace; WriteError if that is anything but a document."""
    try:
        # Some file dialogs make an empty file for the name chosen.
        if not path.is_file() or path.stat().st_size == 0:
            return None
    except OSError:
        return None  # Writing will name the cause.
    try:
        return read_document(path)
    except ReadError as error:
        cause = f"the file there cannot be opened, so it will not be replaced ({error.cause})"
        raise WriteError(path, cause) from error


def to_json(document: Document) -> Json:
    blackjack = document.table
    return FORMAT.marked(
        {
            "rules": game.write_rules(blackjack.rules),
            "shoe": game.write_shoe(blackjack.decks, blackjack.start),
            "table": table.write(blackjack),
            **{name: codec.write(getattr(document, name)) for name, codec in SECTIONS.items()},
            **document.unknown,
        }
    )


def from_json(value: object) -> Document:
    return FORMAT.read(value, _read)


def _read(fields: Fields) -> Document:
    # First, so that a misspelt section is named before its absence breaks another.
    for name in ("rules", "shoe", "table", *SECTIONS):
        fields.raw(name)
    unknown = fields.take_rest()
    decks, start = fields.part("shoe", game.read_shoe)
    undealt = Table(rules=fields.part("rules", game.read_rules), decks=decks, start=start)
    return Document(
        table=fields.part("table", partial(table.read, undealt)),
        **{name: fields.part(name, codec.read) for name, codec in SECTIONS.items()},
        unknown=unknown,
    )
