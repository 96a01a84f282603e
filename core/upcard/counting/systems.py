"""The well-known counts. Their tags are for A, 2 to 9, and the ten-valued cards."""

from typing import NamedTuple


class System(NamedTuple):
    title: str
    tags: tuple[float, ...]


DEFAULT_SYSTEM = "hi-lo"

# The keys are the names that Count and --count take.
SYSTEMS = {
    "hi-lo": System("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": System("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "hi-opt-1": System("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-2": System("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": System("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": System("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": System("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}


def find_system(name: str) -> System | None:
    """By key or title, whatever the case, spaces and hyphens."""
    for key, system in SYSTEMS.items():
        if _plain(name) in (_plain(key), _plain(system.title)):
            return system
    return None


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
