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
    def edge(self, scratch: Memory) -> float: ...
    def shares(self, low: int, high: int) -> list[Shares]: ...
