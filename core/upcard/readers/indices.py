"""Lists of indices as people write them."""

from pathlib import Path
from typing import NamedTuple

from upcard.blackjack.strategy.own import OwnChart
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame


class LineRead(NamedTuple):
    number: int
    written: str
    # As in "Stand 16 v T at 0 or above; otherwise hit", or why the line was skipped.
    understood: str


class IndexReading(NamedTuple):
    chosen: IndexSet
    lines: tuple[LineRead, ...]


def read_indices_file(path: Path, game: CountedGame, own: OwnChart | None = None) -> IndexReading:
    raise NotImplementedError


def read_indices(
    text: str, name: str, game: CountedGame, own: OwnChart | None = None
) -> IndexReading:
    """Beside the user's chart, or else the game's best. It may take a second to find indices."""
    raise NotImplementedError
