"""A deck as its cards are turned."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from upcard.cards import Rank
from upcard.checks import Choice, flag
from upcard.errors import InputError
from upcard.notation import Cards, Numbering, described, parse_cards
from upcard.shoe import SUITS, Pack

_ACES_LOW = tuple(Rank)
_ACES_HIGH = (*_ACES_LOW[1:], Rank.ACE)


class Call(Choice):
    """What a player may do with the card showing, in the order that breaks ties."""

    HIGHER = "higher"
    LOWER = "lower"
    CHANGE = "change"


class Sides(NamedTuple):
    """How many of the cards left fall on each side of the one showing."""

    higher: int
    lower: int
    same: int


@dataclass(frozen=True, slots=True)
class Deck:
    # Every card that is out, in order; the last is face up.
    seen: tuple[Rank, ...] = ()
    decks: int = 1
    aces_low: bool = False
    left: Pack = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.seen, tuple) or not all(isinstance(c, Rank) for c in self.seen):
            raise InputError(f"seen must be a tuple of ranks, not {described(self.seen)}")
        object.__setattr__(self, "aces_low", flag(self.aces_low, "aces_low"))
        full = Pack.decks(self.decks)
        for rank in Rank:
            if self.seen.count(rank) > full.count(rank):
                raise InputError(
                    f"{rank.label} is not available: all {SUITS * self.decks} have been used"
                )
        object.__setattr__(self, "left", full.without(self.seen))

    @classmethod
    def read(cls, cards: Cards, *, decks: int = 1, aces_low: bool = False) -> "Deck":
        return cls(parse_cards(cards, Numbering.HIGHER_LOWER), decks, aces_low)

    @property
    def face(self) -> Rank | None:
        return self.seen[-1] if self.seen else None

    @property
    def order(self) -> tuple[Rank, ...]:
        """The ranks from low to high."""
        return _ACES_LOW if self.aces_low else _ACES_HIGH

    @property
    def ladder(self) -> list[int]:
        """The counts left, from the lowest rank to the highest."""
        return [self.left.count(rank) for rank in self.order]

    def turn(self, card: Rank) -> "Deck":
        return replace(self, seen=(*self.seen, card))

    def sides(self) -> Sides:
        if self.face is None:
            raise InputError("no card has been turned yet")
        ladder, rung = self.ladder, self.order.index(self.face)
        return Sides(sum(ladder[rung + 1 :]), sum(ladder[:rung]), ladder[rung])

    def side_of(self, card: Rank) -> Call | None:
        """The call that `card` would make right; None for a tie."""
        if self.face is None:
            raise InputError("no card has been turned yet")
        if card is self.face:
            return None
        is_higher = self.order.index(card) > self.order.index(self.face)
        return Call.HIGHER if is_higher else Call.LOWER
