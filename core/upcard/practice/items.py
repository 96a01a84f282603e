"""The things that there are to learn. None belongs to a game, so each carries to any other."""

from typing import NamedTuple

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.layout import with_tens
from upcard.blackjack.strategy.own import cell_name
from upcard.blackjack.strategy.rows import Row
from upcard.blackjack.table.offers import Chosen, Offer
from upcard.cards import Value
from upcard.counting.deviations import INDEXED
from upcard.counting.index_plays import IndexPlay
from upcard.practice.grading import Grade


class Item(NamedTuple):
    """A hand with its answer. A changed answer is another item. Stores keep these words."""

    # As in "hard 16 v T", "insurance", or for an index "16 v T".
    hand: str
    # As in "hit", or for an index "stand >= 0".
    answer: str

    @classmethod
    def of_cell(cls, row: Row, up: Value, wanted: Chosen) -> "Item":
        return cls(cell_name(row, up), wanted.value)

    @classmethod
    def of_index(cls, play: IndexPlay) -> "Item":
        side = ">=" if play.at_or_above else "<"
        return cls(f"{play.hand} v {play.up}", f"{play.action} {side} {play.count}")

    @classmethod
    def of_grade(cls, grade: Grade) -> "Item | None":
        """None where the standard has no answer."""
        sitting, wanted = grade.sitting, grade.wanted
        if wanted is None or sitting.table.up is None:
            return None
        if index := _deciding(grade):
            return cls.of_index(index)
        if grade.offer is Offer.INSURANCE:
            return cls("insurance", wanted.value)
        # The hand ends there, so a needless early surrender is a miss of the cell's own play.
        if grade.then and not grade.is_right:
            wanted = grade.then
        row = Row.of_hand(sitting.hands[sitting.active or 0])
        return cls.of_cell(row, sitting.table.up.points, wanted)

    @property
    def title(self) -> str:
        """As in "hard 16 v 10"."""
        return with_tens(self.hand)


def _deciding(grade: Grade) -> IndexPlay | None:
    """The index that a miss broke, or else the last one consulted on the way to the answer."""
    if grade.offer is Offer.INSURANCE:
        return next(iter(grade.indices), None)
    offered = {each.action: each for each in grade.indices if each.action in grade.priced.values}
    found = None
    for action in (*INDEXED, Action.HIT):
        if action in (grade.wanted, grade.played):
            return offered.get(action) or (found if grade.played is grade.wanted else None)
        found = offered.get(action, found)
    return found
