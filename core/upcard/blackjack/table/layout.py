"""Where the cards lie: in the shoe, or on the felt. It knows no rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.blackjack.table.hands import Hand, Hands
from upcard.cards import Rank
from upcard.checks import Choice
from upcard.errors import InputError
from upcard.shoe import Pack, Shoe


class Seat(Choice):
    """Where a card can be dealt."""

    DEALER = "dealer"
    PLAYER = "player"
    OTHERS = "others"


class Place(NamedTuple):
    """One card on the felt. The dealer's card 0 is the up card, and card 1 the hole card."""

    seat: Seat
    card: int
    hand: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    # The shoe before this round.
    start: Pack = field(default_factory=lambda: Pack.decks(1))
    up: Rank | None = None
    # The dealer's hole card, then each card drawn.
    draws: tuple[Rank, ...] = ()
    hands: Hands = (Hand(),)
    others: tuple[Rank, ...] = ()
    # The cards not yet seen.
    left: Pack = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "left", self.start.without(self.cards))

    @property
    def next_shoe(self) -> Shoe:
        """The shoe with every seen card out."""
        return self.left.shoe

    @property
    def dealer(self) -> tuple[Rank, ...]:
        return self.draws if self.up is None else (self.up, *self.draws)

    @property
    def cards(self) -> tuple[Rank, ...]:
        """Every card on the felt."""
        return (*self.dealer, *(card for hand in self.hands for card in hand.cards), *self.others)

    def card_at(self, place: Place) -> Rank:
        row: Sequence[Rank | None] = self.others
        if place.seat is Seat.DEALER:
            row = (self.up, *self.draws)
        elif place.seat is Seat.PLAYER:
            row = self.hands[place.hand].cards if 0 <= place.hand < len(self.hands) else ()
        card = row[place.card] if 0 <= place.card < len(row) else None
        if card is None:
            raise InputError("there is no card there to take back")
        return card
