"""The `.upcard` document: the rules, the shoe and each page's cards."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Sitting, Table
from upcard.documents.atomic import WriteError
from upcard.documents.fields import Fields
from upcard.documents.formats import Format, ReadError, only_adds_keys, write_json
from upcard.documents.json_text import Json
from upcard.documents.models import convert, to_plain
from upcard.documents.sections import SECTIONS, codec, game, table

SUFFIX = ".upcard"
FORMAT = Format("document", (only_adds_keys,))


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    game: Game = field(default_factory=Game)
    table: Table = field(default_factory=Table)
    # The other pages' scenarios by section name, less those that are blank.
    sections: dict[str, Any] = field(default_factory=dict)
    # Sections from a later release, or the user's notes: not shown, but saved again.
    unknown: Json = field(default_factory=dict)

    def __post_init__(self) -> None:
        used = {name: it for name, it in self.sections.items() if it != codec(name).BLANK}
        object.__setattr__(self, "sections", used)

    @property
    def sitting(self) -> Sitting:
        return Sitting(self.game, self.table)

    def section(self, name: str) -> Any:
        return self.sections.get(name, codec(name).BLANK)


def read_document(path: Path) -> Document:
    return FORMAT.read_file(path, _read)


def write_document(path: Path, document: Document) -> None:
    """Refuses to replace a file that would be refused if opened."""
    document_at(path)
    write_json(path, to_json(document))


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
    used = document.sections
    return FORMAT.marked(
        {
            "rules": to_plain(document.game.rules),
            "shoe": game.write_shoe(document.game.decks, document.table.start, document.game.rules),
            "table": table.write(document.table),
            **{name: codec(name).write(used[name]) for name in SECTIONS if name in used},
            **document.unknown,
        }
    )


def from_json(value: object) -> Document:
    return FORMAT.read(value, _read)


def _read(fields: Fields) -> Document:
    # First, so that a misspelt section is named before its absence breaks another.
    for name in ("rules", "shoe", "table"):
        fields.raw(name)
    given = [name for name in SECTIONS if fields.raw(name) is not None]
    unknown = fields.take_rest(slips_for=("rules", "shoe", "table"))
    rules = convert(fields.raw("rules"), Rules, "rules")
    decks, start = fields.part("shoe", partial(game.read_shoe, rules=rules))
    played = Game(decks, rules)
    return Document(
        game=played,
        table=fields.part("table", partial(table.read, played, start)),
        sections={name: fields.part(name, codec(name).read) for name in given},
        unknown=unknown,
    )
