"""The well-known counts. Their tags are for A, 2 to 9, and the ten-valued cards."""

from typing import NamedTuple


class System(NamedTuple):
    title: str
    tags: tuple[float, ...]
    # Whether it goes by the running count, though its tags are balanced.
    never_divided: bool = False
    # Whether its half for a seven stands for 1 if the card is red, and 0 if it is black.
    red_sevens: bool = False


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
    "red-seven": System("Red Seven", (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1), red_sevens=True),
    "ace-five": System("Ace-Five", (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0), never_divided=True),
}
# A count of the user's may have had one of these names before it was built in, and keeps it.
NEWER_SYSTEMS = (SYSTEMS["red-seven"], SYSTEMS["ace-five"])


def find_system(name: str) -> System | None:
    """By key or title, whatever the case, spaces and hyphens."""
    for key, system in SYSTEMS.items():
        if _plain(name) in (_plain(key), _plain(system.title)):
            return system
    return None


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
