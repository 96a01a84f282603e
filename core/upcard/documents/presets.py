"""The user's own presets, which are also the saved tables."""

from dataclasses import asdict

import msgspec

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Conditions, Preset
from upcard.checks import whole_number
from upcard.counting import limits
from upcard.counting.conditions import conditions_of
from upcard.counting.game import DEFAULT_PENETRATION
from upcard.counting.plan import Plan
from upcard.documents.formats import Format, only_adds_keys
from upcard.documents.shelf import Shelf
from upcard.names import checked_name, name_key
from upcard.shoe import MAX_DECKS

_COMMON_GAMES = {name_key(game.title): game for game in (DEFAULT_GAME, *PRESETS.values())} | PRESETS


class _SavedConditions(msgspec.Struct):
    penetration: float = DEFAULT_PENETRATION
    minimum: float | None = None
    maximum: float | None = None
    seats: int = 1
    rounds_per_hour: int = limits.DEFAULT_ROUNDS_PER_HOUR

    def __post_init__(self) -> None:
        self.checked()

    def checked(self) -> Conditions:
        plan = Plan(
            penetration=self.penetration,
            unit=self.minimum,
            max_bet=self.maximum,
            seats=self.seats,
            rounds_per_hour=self.rounds_per_hour,
        )
        return conditions_of(plan)


class _SavedPreset(msgspec.Struct):
    name: str = ""
    decks: int = 1
    rules: Rules = msgspec.field(default_factory=Rules)
    conditions: _SavedConditions | None = None

    def __post_init__(self) -> None:
        self.name = checked_name(self.name, "a preset")
        whole_number(self.decks, "decks", 1, MAX_DECKS)


def _write(preset: Preset) -> _SavedPreset:
    conditions = _SavedConditions(**asdict(preset.conditions)) if preset.conditions else None
    return _SavedPreset(preset.title, preset.decks, preset.rules, conditions)


def _read(saved: _SavedPreset) -> Preset:
    conditions = saved.conditions.checked() if saved.conditions else None
    return Preset(saved.name, saved.decks, saved.rules, conditions)


OWN_PRESETS = Shelf[Preset](
    format=Format("preset", (only_adds_keys,)),
    folder="presets",
    saved=_SavedPreset,
    write=_write,
    read=_read,
    name_field="title",
    built_in={name: game.title for name, game in _COMMON_GAMES.items()},
    newer=[PRESETS[name].title for name in ("six-deck", "spanish-21", "free-bet")],
)


def find_preset(name: str) -> Preset:
    """One of the user's, or else a common game by its short name or title; case is ignored."""
    if preset := OWN_PRESETS.get(name) or _COMMON_GAMES.get(name_key(name)):
        return preset
    raise OWN_PRESETS.not_found(name, PRESETS)
