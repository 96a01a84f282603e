from collections.abc import Sequence
from typing import Protocol

from upcard.blackjack._kernel.book import Pays
from upcard.blackjack._kernel.memory import Memory
from upcard.blackjack._kernel.whole_round import SuitGains

class Layout(Protocol):
    @property
    def rows(self) -> int: ...
    @property
    def sizes(self) -> int: ...
    @property
    def line_of(self) -> Sequence[int]: ...
    @property
    def roots(self) -> Sequence[int]: ...

class Follower:
    def __init__(
        self,
        memory: Memory,
        scratch: Memory,
        pays: Pays,
        counts: Sequence[int],
        suit_gains: SuitGains,
        layout: Layout,
        short_splits: Sequence[tuple[int, int]],
    ) -> None: ...
    def follow(self, charts: bytes, ups: int, chart_of: bytes | None = None) -> list[float]: ...
