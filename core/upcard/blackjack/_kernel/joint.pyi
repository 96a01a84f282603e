from collections.abc import Sequence
from typing import TypedDict

from upcard.blackjack._kernel.book import Pays

class Position(TypedDict):
    kind: int
    after: list[int]
    then: list[int]

class Joint:
    def __init__(
        self,
        pays: Pays,
        counts: Sequence[int],
        up: int,
        ruled_out: bool,
        pair: int,
        kind: int,
        waiting: int,
        resplits: int,
        keeps_moves: bool = False,
    ) -> None: ...
    def layers(self) -> list[tuple[float, int, float]]: ...
    def step(self, layers: int) -> None: ...
    def nets(self) -> tuple[list[float], list[float]]: ...
    def positions(self) -> list[Position]: ...
    def last_layer(self) -> tuple[bytes, bytes]: ...
