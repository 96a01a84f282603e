"""The user's own presets."""

import msgspec

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Preset
from upcard.checks import whole_number
from upcard.documents.formats import Format, only_adds_keys
from upcard.documents.shelf import Shelf
from upcard.names import checked_name, name_key
from upcard.shoe import MAX_DECKS

_COMMON_GAMES = {name_key(game.title): game for game in (DEFAULT_GAME, *PRESETS.values())} | PRESETS


class _SavedPreset(msgspec.Struct):
    name: str = ""
    decks: int = 1
    rules: Rules = msgspec.field(default_factory=Rules)

    def __post_init__(self) -> None:
        self.name = checked_name(self.name, "a preset")
        whole_number(self.decks, "decks", 1, MAX_DECKS)


OWN_PRESETS = Shelf[Preset](
    format=Format("preset", (only_adds_keys,)),
    folder="presets",
    saved=_SavedPreset,
    write=lambda preset: _SavedPreset(preset.title, preset.decks, preset.rules),
    read=lambda saved: Preset(saved.name, saved.decks, saved.rules),
    name_field="title",
    built_in={name: game.title for name, game in _COMMON_GAMES.items()},
    newer=[PRESETS[name].title for name in ("six-deck", "spanish-21", "free-bet")],
)


def find_preset(name: str) -> Preset:
    """One of the user's, or else a common game by its short name or title; case is ignored."""
    if preset := OWN_PRESETS.get(name) or _COMMON_GAMES.get(name_key(name)):
        return preset
    raise OWN_PRESETS.not_found(name, PRESETS)
