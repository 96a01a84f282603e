from collections.abc import Sequence
from typing import TypeAlias, TypedDict

from upcard.blackjack._kernel.book import Pays
from upcard.blackjack._kernel.memory import Memory

SuitGains: TypeAlias = Sequence[tuple[Sequence[int], float, Sequence[float]]]

class Shares(TypedDict):
    chance: float
    played: float
    found: float
    edge: list[float]

class Round:
    def __init__(
        self,
        memory: Memory,
        pays: Pays,
        counts: Sequence[int],
        suit_gains: SuitGains,
        threads: int,
        edge_only: bool,
    ) -> None: ...
    def work(self, scratch: Memory) -> None: ...
    def finish(self, scratch: Memory) -> None: ...
    def set_split(self, pair: int, up: int, net: float) -> None: ...
    def edge(self) -> float: ...
    def splits(self) -> list[tuple[int, int, float]]: ...
    def score(self, scratch: Memory, pays: Pays, suit_gains: SuitGains) -> float: ...
    def shares(self, low: int, high: int) -> list[Shares]: ...
