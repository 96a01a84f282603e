"""The user's own presets.

Each has a file to itself, under a name that no other will be given. So two running copies need
no lock, a damaged preset harms no other, and a title never has to be a legal file name.
"""

import os
import re
import unicodedata
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Preset
from upcard.checks import whole_number
from upcard.documents.atomic import cause_of, make_folder
from upcard.documents.folders import data_folder
from upcard.documents.formats import Format, ReadError, only_adds_keys, write_json
from upcard.documents.json_text import Json
from upcard.documents.models import convert, to_plain
from upcard.errors import InputError, UpcardError
from upcard.notation import quoted
from upcard.shoe import MAX_DECKS

LONGEST_NAME = 80
_FORMAT = Format("preset", (only_adds_keys,))
# No release has let a user take these games' names. A later game's name may be a user's already,
# and then stays theirs.
_ALWAYS_BUILT_IN = (
    DEFAULT_GAME,
    *map(PRESETS.get, ("strip", "downtown", "atlantic-city", "european", "single-deck-6-5")),
)


class _SavedPreset(msgspec.Struct):
    name: str = ""
    decks: int = 1
    rules: Rules = msgspec.field(default_factory=Rules)

    def __post_init__(self) -> None:
        self.name = _checked_title(self.name)
        whole_number(self.decks, "decks", 1, MAX_DECKS)


class _Shelf(NamedTuple):
    presets: dict[Path, Preset]
    refused: list[ReadError]


def list_presets() -> list[Preset]:
    """The user's presets as they are on disk now, in order of title; no two share one."""
    return sorted(_read_shelf().presets.values(), key=lambda preset: _key(preset.title))


def refused_presets() -> list[ReadError]:
    """Why each file that `list_presets` leaves out could not be read."""
    return _read_shelf().refused


def find_preset(name: str) -> Preset:
    """One of the user's, or else a common game by its short name or title; case is ignored."""
    shelf = _read_shelf()
    if path := _path_of(name, shelf):
        return shelf.presets[path]
    if common := _common_game(name):
        return common
    names = [*PRESETS, *sorted(f'"{preset.title}"' for preset in shelf.presets.values())]
    faults = "".join(f"; {error}" for error in shelf.refused)
    raise InputError(f'there is no preset "{quoted(name)}": choose from {", ".join(names)}{faults}')


def is_kept(name: str) -> bool:
    return _path_of(name, _read_shelf()) is not None


def checked_name(name: str) -> str:
    """`name` on one tidy line, if a preset may have it."""
    if (common := _common_game(name)) and not is_kept(name):
        raise InputError(f"that name belongs to the built-in preset {common.title}")
    return _checked_title(name)


def keep_preset(preset: Preset, *, overwrite: bool = False) -> Preset:
    """Save `preset`, and return it with its title as kept."""
    preset = replace(preset, title=checked_name(preset.title))
    path = _path_of(preset.title, _read_shelf())
    if path and not overwrite:
        raise InputError(f'you already have a preset named "{quoted(preset.title)}"')
    content = to_plain(_SavedPreset(preset.title, preset.decks, preset.rules))
    make_folder(_folder())
    write_json(path or _new_path(preset.title), _FORMAT.marked(content))
    return preset


def delete_preset(name: str) -> None:
    """It is no error if another running copy got there first."""
    if path := _path_of(name, _read_shelf()):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UpcardError(f"cannot delete {path}: {cause_of(error)}") from error


def _folder() -> Path:
    return data_folder() / "presets"


def _new_path(title: str) -> Path:
    words = re.findall("[a-z0-9]+", title.lower())
    return _folder() / f"{'-'.join(words)[:40] or 'preset'}-{os.urandom(6).hex()}.json"


def _read_shelf() -> _Shelf:
    shelf = _Shelf({}, [])
    try:
        paths = sorted(_folder().glob("[!.]*.json"))
    except OSError as error:
        return _Shelf({}, [ReadError(_folder(), (error.strerror or str(error)).lower())])
    taken: set[str] = set()
    for path in paths:
        try:
            preset = _FORMAT.read_file(path, _read_preset)
        except ReadError as error:
            shelf.refused.append(error)
            continue
        # Two copies may save one name in the same instant.
        title, numbers = preset.title, count(2)
        while _key(title) in taken or _common_game(title) in _ALWAYS_BUILT_IN:
            title = f"{preset.title} ({next(numbers)})"
        taken.add(_key(title))
        shelf.presets[path] = replace(preset, title=title)
    return shelf


def _read_preset(content: Json) -> Preset:
    saved = convert(content, _SavedPreset)
    return Preset(saved.name, saved.decks, saved.rules)


def _path_of(name: str, shelf: _Shelf) -> Path | None:
    wanted = _key(name)
    return next((path for path, kept in shelf.presets.items() if _key(kept.title) == wanted), None)


def _common_game(name: str) -> Preset | None:
    titled = {_key(game.title): game for game in (DEFAULT_GAME, *PRESETS.values())}
    return (titled | PRESETS).get(_key(name))


def _checked_title(name: str) -> str:
    title = _tidy(name)
    if not title:
        raise InputError("a preset needs a name")
    if len(title) > LONGEST_NAME:
        raise InputError(f"a preset's name has at most {LONGEST_NAME} characters")
    return title


def _tidy(name: str) -> str:
    shown = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in name)
    return unicodedata.normalize("NFC", " ".join("".join(shown).split()))


def _key(name: str) -> str:
    return _tidy(name).casefold()
