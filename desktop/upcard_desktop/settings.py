"""What survives a restart. Whatever is missing or damaged falls back to its default.

Every later release must read these keys: add new ones freely, and raise VERSION, with a
migration, only to change what an old one means.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings

from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import DEFAULT_GAME
from upcard.blackjack.rules.rule import RuleConflictError
from upcard.blackjack.rules.text import as_word, from_word
from upcard.checks import whole_number
from upcard.documents.folders import chosen_home
from upcard.shoe import MAX_DECKS
from upcard_desktop.theme import Appearance

VERSION = 1
MOST_RECENT_FILES = 9

ValueT = TypeVar("ValueT")


class Settings:
    """Each value is stored as plain text, in an INI file in the user's settings folder."""

    def __init__(self) -> None:
        ini = QSettings.Format.IniFormat
        if home := chosen_home():
            self._store = QSettings(str(home / "upcard.ini"), ini)
        else:
            self._store = QSettings(ini, QSettings.Scope.UserScope, "upcard", "upcard")

    @property
    def path(self) -> str:
        return self._store.fileName()

    @property
    def has_been_used(self) -> bool:
        """Whether any release has saved a game here, or closed its window."""
        return any(map(self._store.contains, ("shoe/decks", "window/geometry")))

    def game(self) -> Game:
        rules = DEFAULT_GAME.rules
        for name, rule in RULES.items():
            value = self._read(f"rules/{name}", partial(from_word, rule), rule.default)
            with suppress(RuleConflictError):
                rules = replace(rules, **{name: value})
        return Game(self._read("shoe/decks", _deck_count, DEFAULT_GAME.decks), rules)

    def save_game(self, game: Game) -> None:
        self._write("shoe/decks", str(game.decks))
        for name, rule in RULES.items():
            self._write(f"rules/{name}", as_word(rule.value_in(game.rules)))

    def appearance(self) -> Appearance:
        return self._read("window/appearance", Appearance, Appearance.SYSTEM)

    def save_appearance(self, appearance: Appearance) -> None:
        self._write("window/appearance", appearance.value)

    def geometry(self) -> QByteArray:
        return QByteArray(self._read("window/geometry", bytes.fromhex, b""))

    def page(self) -> str:
        return self._read("window/page", str, "")

    def save_page(self, page: str) -> None:
        self._write("window/page", page)

    def save_geometry(self, geometry: QByteArray) -> None:
        self._write("window/geometry", bytes(geometry.data()).hex())
        self._store.sync()

    def option(self, key: str, parse: Callable[[str], ValueT], default: ValueT) -> ValueT:
        """A page's own, such as "play/others". `parse` raises ValueError for a damaged one."""
        return self._read(f"options/{key}", parse, default)

    def save_option(self, key: str, value: object) -> None:
        self._write(f"options/{key}", str(value))

    def recent_files(self) -> list[Path]:
        """The latest first, with those of any other running copy."""
        self._store.sync()
        return [Path(name) for name in self._read("files/recent", str, "").split("\n") if name]

    def remember_file(self, path: Path) -> None:
        self._save_recent([path, *(each for each in self.recent_files() if each != path)])

    def forget_file(self, path: Path) -> None:
        self._save_recent([each for each in self.recent_files() if each != path])

    def forget_files(self) -> None:
        self._save_recent([])

    def _save_recent(self, paths: list[Path]) -> None:
        self._write("files/recent", "\n".join(map(str, paths[:MOST_RECENT_FILES])))
        self._store.sync()

    def _read(self, key: str, parse: Callable[[str], ValueT], default: ValueT) -> ValueT:
        text = self._store.value(key)
        if isinstance(text, str):
            with suppress(ValueError):
                return parse(text)
        return default

    def _write(self, key: str, text: str) -> None:
        # A later release's mark stays, or it would migrate its own settings again.
        self._store.setValue("version", str(max(VERSION, self._read("version", int, VERSION))))
        self._store.setValue(key, text)


def _deck_count(text: str) -> int:
    return whole_number(int(text), "the number of decks", 1, MAX_DECKS)
