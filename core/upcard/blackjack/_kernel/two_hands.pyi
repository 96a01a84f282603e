from collections.abc import Sequence

from upcard.blackjack._kernel.book import Book, Pays
from upcard.blackjack._kernel.memory import Memory

PARTS: int

class Ends:
    groups: list[tuple[bool, int | None]]

def split_ends(
    memory: Memory,
    scratch: Memory,
    pays: Pays,
    counts: Sequence[int],
    up: int,
    pair: int,
    kept: int,
    limit: int,
    alike: Sequence[int],
) -> tuple[int, Ends, Ends]: ...
def chances_after(book: Book, counts: Sequence[int], up: int, drawn: bytes) -> bytes: ...
def joint_chances(
    memory: Memory,
    book: Book,
    counts: Sequence[int],
    up: int,
    pair: int,
    moments: int,
    first: Ends,
    second: Ends,
) -> bytes: ...
