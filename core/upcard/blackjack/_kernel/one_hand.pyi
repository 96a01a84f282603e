from collections.abc import Sequence

from upcard.blackjack._kernel.book import Book, Pays
from upcard.blackjack._kernel.memory import Memory

def dealer_chances(book: Book, counts: Sequence[int], ups: int = ...) -> list[list[float]]: ...

class OneHand:
    def __init__(
        self, memory: Memory, pays: Pays, counts: Sequence[int], up: int, kind: int, held: int
    ) -> None: ...
    def chances_shown(
        self,
    ) -> tuple[tuple[float, float], dict[int, tuple[float, tuple[float, float]]]]: ...
    def net_wins(self) -> dict[int, float]: ...
    def scores(self, scratch: Memory, pays: Pays) -> dict[int, float]: ...
    def after_hits(self) -> dict[int, float]: ...

def split_net(
    memory: Memory,
    scratch: Memory,
    pays: Pays,
    counts: Sequence[int],
    up: int,
    pair: int,
    kept: int,
    limit: int,
) -> float: ...
