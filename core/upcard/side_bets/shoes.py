"""The table's shoe as side bets need it, where every rank and suit counts. It imports no NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from upcard.blackjack.rules import Rules
from upcard.blackjack.table import Sitting
from upcard.cards import Card
from upcard.shoe import Origin, Shoe


@dataclass(frozen=True, slots=True)
class Dealing:
    """A shoe and its rules. Unlike a Shoe, two differ if only a suit or a ten's rank does."""

    shoe: Shoe
    rules: Rules
    origin: Origin = field(init=False)
    ten_ranks: tuple[int, ...] | None = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", self.shoe.origin)
        object.__setattr__(self, "ten_ranks", self.shoe.ten_ranks)


def next_deal(sitting: Sitting, seen: Sequence[Card] = ()) -> Dealing:
    """Without the cards `seen` too, or an InputError that names one that the shoe lacks."""
    left = sitting.table.left.without(card.rank for card in seen)
    origin = sitting.next_shoe.origin.without(seen)
    for card in seen:
        origin.copies(card.rank)
    return Dealing(Shoe(left.counts, origin), sitting.game.rules)
