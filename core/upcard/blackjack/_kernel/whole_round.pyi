from collections.abc import Mapping, Sequence
from typing import TypedDict

from upcard.blackjack._kernel.player import Workspace

class Shares(TypedDict):
    chance: float
    played: float
    edge: list[float]

class Round:
    def __init__(
        self, workspace: Workspace, game: Mapping[str, object], counts: Sequence[int], threads: int
    ) -> None: ...
    def work(self, scratch: Workspace) -> None: ...
    def edge(self, scratch: Workspace) -> float: ...
    def shares(self, low: int, high: int) -> list[Shares]: ...
