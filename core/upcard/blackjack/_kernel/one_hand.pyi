from collections.abc import Mapping, Sequence
from typing import TypedDict

from upcard.blackjack._kernel.player import Workspace

class Lines(TypedDict):
    stand: float
    hit: float
    doubled: float

class Figures(TypedDict):
    returns: Lines
    pushes: Lines
    next_chance: list[float]
    next_value: list[float]
    dealer: list[float]
    dealer_blackjack: float
    natural: float
    surrender: float

def hand_figures(
    workspace: Workspace,
    game: Mapping[str, object],
    counts: Sequence[int],
    up: int,
    hard: int,
    has_ace: bool,
) -> Figures: ...
def split_value(
    workspace: Workspace,
    game: Mapping[str, object],
    counts: Sequence[int],
    up: int,
    pair: int,
    limit: int,
) -> float: ...
