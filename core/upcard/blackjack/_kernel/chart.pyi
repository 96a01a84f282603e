from collections.abc import Mapping, Sequence
from typing import TypedDict

from upcard.blackjack._kernel.player import Workspace
from upcard.blackjack._kernel.whole_round import Shares

class Returns(TypedDict):
    chance: float
    stand: float
    hit: float

class Mix(TypedDict):
    returns: Returns
    cards: list[float]

def every_hand() -> bytes: ...

class Chart:
    def __init__(
        self,
        unsplit: Workspace,
        scratch: Workspace,
        game: Mapping[str, object],
        counts: Sequence[int],
    ) -> None: ...
    def follow(self, strategy: Mapping[str, Sequence[int]]) -> float: ...
    def follow_by_hand(
        self, strategies: Sequence[Mapping[str, Sequence[int]]], chosen: bytes
    ) -> float: ...
    def search(self) -> tuple[dict[str, list[int]], float]: ...
    def two_card_cells(self, row: int) -> list[Shares]: ...
    def all_hand_cells(self) -> list[list[Returns]]: ...
    def longer_hand_cells(self) -> list[list[Mix]]: ...
    def departures(self) -> list[tuple[list[int], int, bool, float, float]]: ...
