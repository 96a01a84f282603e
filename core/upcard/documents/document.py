"""The `.upcard` document: the rules, the shoe and each page's cards."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Sitting, Table
from upcard.documents.atomic import WriteError
from upcard.documents.formats import Format, ReadError, write_json
from upcard.documents.json_text import Json, plain_key
from upcard.documents.models import at, by_plain_key, convert, refuse_slips, to_plain
from upcard.documents.sections import SECTIONS, codec, table
from upcard.documents.sections.shoe import SavedShoe

SUFFIX = ".upcard"
_ALWAYS_SAVED = {"rules", "shoe", "table"}
_TEXTS = ("note", "page")
_IN_FORMAT_1 = {"two_card", "two_card_batch", "higher_lower", "counting"}
_NEW_SINCE_FORMAT_1 = {*SECTIONS, *_TEXTS} - _IN_FORMAT_1


def _from_format_1(content: Json) -> Json:
    """A key of the user's own that Upcard has since taken keeps its value, under another."""
    moved = dict(content)
    for key in content:
        if plain_key(key) in _NEW_SINCE_FORMAT_1:
            free = key
            while plain_key(free) in map(plain_key, moved):
                free = f"my_{free}"
            moved[free] = moved.pop(key)
    return moved


FORMAT = Format("document", (_from_format_1,))


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    game: Game = field(default_factory=Game)
    table: Table = field(default_factory=Table)
    log: tuple[Sitting, ...] = ()
    # The other pages' scenarios by section name, less those that are blank.
    sections: dict[str, Any] = field(default_factory=dict)
    # Sections from a later release, or the user's own keys: not shown, but saved again.
    unknown: Json = field(default_factory=dict)
    note: str = ""
    # The page that it opens on. Turning to another is not a change to the work.
    page: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        used = {name: it for name, it in self.sections.items() if it != codec(name).BLANK}
        object.__setattr__(self, "sections", used)
        object.__setattr__(self, "note", "\n".join(self.note.strip().splitlines()))

    @property
    def sitting(self) -> Sitting:
        return Sitting(self.game, self.table, self.log)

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
    game, used = document.game, document.sections
    models = {
        **{name: text for name in _TEXTS if (text := getattr(document, name))},
        "rules": game.rules,
        "shoe": SavedShoe.of(game.decks, document.table.start, game.rules),
        "table": table.write(document.sitting),
        **{name: codec(name).write(used[name]) for name in SECTIONS if name in used},
    }
    return FORMAT.marked(to_plain(models) | document.unknown)


def from_json(value: object) -> Document:
    return FORMAT.read(value, _read)


def _read(content: Json) -> Document:
    given = by_plain_key(content)
    known = (*_ALWAYS_SAVED, *SECTIONS, *_TEXTS)
    part = {name: given.pop(name)[1] for name in known if name in given}
    unknown = dict(given.values())
    # First, so that a misspelt section is named before its absence breaks another.
    refuse_slips(unknown, _ALWAYS_SAVED - part.keys())
    rules = convert(part.get("rules"), Rules, "rules")
    shoe = convert(part.get("shoe"), SavedShoe, "shoe")
    with at("shoe"):
        game, start = Game(shoe.decks, rules), shoe.pack(rules)
    with at("table"):
        dealt = table.read(convert(part.get("table"), table.Saved, "table"), game, start)
    sections = {}
    for name in SECTIONS:
        if part.get(name) is not None:
            with at(name):
                sections[name] = codec(name).read(convert(part[name], codec(name).Saved, name))
    return Document(
        game=game,
        table=dealt.table,
        log=dealt.log,
        sections=sections,
        unknown=unknown,
        note=convert(part.get("note"), str, "note"),
        page=plain_key(convert(part.get("page"), str, "page")),
    )
