from collections.abc import Mapping, Sequence
from enum import IntEnum

from upcard.blackjack._kernel.folding import Folding
from upcard.blackjack._kernel.terms import Dealer

TIE: float

class Move(IntEnum):
    STAND = ...
    HIT = ...
    DOUBLE = ...
    RESCUE = ...
    SPLIT = ...
    SURRENDER = ...

class Book:
    def __init__(
        self,
        dealer: Dealer,
        kinds: Sequence[Mapping[str, object]],
        pairs: Sequence[Mapping[str, object]],
        guides: Sequence[tuple[int, int | None]],
        facts: Mapping[str, object],
    ) -> None: ...

class Pays:
    def __init__(
        self,
        book: Book,
        shapes: Sequence[tuple[Sequence[float], Folding | None]],
        pays: Sequence[tuple[float, float, int | None, int, float, float, float]],
    ) -> None: ...
