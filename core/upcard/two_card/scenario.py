"""The cards of the Two cards page, and every move that changes them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from upcard.cards import Rank
from upcard.checks import Choice, whole_number
from upcard.errors import InputError
from upcard.shoe import MAX_DECKS, Pack
from upcard.two_card.odds import HAND_SIZE, Result, TwoCardAnalysis, analyze_two_card, result_of


class Seat(Choice):
    """Where a card can be dealt, in the order of dealing."""

    DEALER = "dealer"
    PLAYER = "player"
    OTHERS = "others"


@dataclass(frozen=True, slots=True, kw_only=True)
class Showdown:
    """Every move returns a new Showdown, or raises InputError. An illegal one cannot be made."""

    # What a shuffle restores.
    decks: int = 1
    # The shoe before any of the cards below left it.
    start: Pack = field(default_factory=lambda: Pack.decks(1))
    up: Rank | None = None
    hand: tuple[Rank, ...] = ()
    others: tuple[Rank, ...] = ()
    # The cards not yet seen.
    left: Pack = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        whole_number(self.decks, "the number of decks", 1, MAX_DECKS)
        if not isinstance(self.start, Pack):
            raise InputError("the shoe must be a count of each rank")
        lists = isinstance(self.hand, tuple) and isinstance(self.others, tuple)
        if not lists or not all(isinstance(card, Rank) for card in self.cards):
            raise InputError("the up card, the hand and the cards seen must be cards")
        if len(self.hand) > HAND_SIZE:
            raise InputError(f"the hand holds two cards, not {len(self.hand)}")
        object.__setattr__(self, "left", self.start.without(self.cards))

    @property
    def in_play(self) -> tuple[Rank, ...]:
        return self.hand if self.up is None else (self.up, *self.hand)

    @property
    def cards(self) -> tuple[Rank, ...]:
        return (*self.in_play, *self.others)

    @property
    def from_full_decks(self) -> bool:
        return self.start == Pack.decks(self.decks)

    @property
    def open_seats(self) -> list[Seat]:
        full = {Seat.DEALER: self.up is not None, Seat.PLAYER: len(self.hand) == HAND_SIZE}
        return [seat for seat in Seat if not full.get(seat)]

    @property
    def is_dealt(self) -> bool:
        return len(self.in_play) > HAND_SIZE

    @property
    def results(self) -> dict[Rank, Result]:
        """What each rank still in the shoe would mean as the hole card, once all is dealt."""
        if self.up is None or not self.is_dealt:
            return {}
        return {hole: result_of(self.up, hole, self.hand) for hole in Rank if self.left.count(hole)}

    def analyze(self) -> TwoCardAnalysis:
        if self.up is None:
            raise InputError("the dealer has no up card yet")
        return analyze_two_card(self.start.without(self.others).shoe, self.up, self.hand)

    def seat_for(self, aim: Seat | None) -> Seat:
        """The seat aimed at while it has room, and otherwise the first that has."""
        seats = self.open_seats
        return aim if aim is not None and aim in seats else seats[0]

    def deal(self, cards: Iterable[Rank], aim: Seat | None = None) -> "Showdown":
        dealt, rest = self, tuple(cards)
        while rest and (seat := dealt.seat_for(aim)) is not Seat.OTHERS:
            if seat is Seat.DEALER:
                dealt = replace(dealt, up=rest[0])
            else:
                dealt = replace(dealt, hand=(*dealt.hand, rest[0]))
            rest = rest[1:]
        return replace(dealt, others=dealt.others + rest)

    def take_back(self, seat: Seat, card: Rank) -> "Showdown":
        if seat is Seat.PLAYER:
            return replace(self, hand=_less(self.hand, card))
        if seat is Seat.OTHERS:
            return replace(self, others=_less(self.others, card))
        return replace(self, up=None)

    def next_hand(self) -> "Showdown":
        """The cards in play join those seen."""
        return replace(self, up=None, hand=(), others=self.others + self.in_play)

    def shuffle(self) -> "Showdown":
        return Showdown(decks=self.decks, start=Pack.decks(self.decks))

    def with_decks(self, decks: int) -> "Showdown":
        """The same cards, dealt from this many full decks."""
        return replace(self, decks=decks, start=Pack.decks(decks))

    def with_round(
        self, decks: int, left: Pack, up: Rank | None, hand: tuple[Rank, ...]
    ) -> "Showdown":
        """Take the unseen cards of a round played elsewhere, with its up card and first two.

        If that round has dealt none, the cards in play here are dealt again from its shoe.
        """
        hand = hand[:HAND_SIZE]
        if up is None and not hand:
            return replace(self, decks=decks, start=left, others=())
        counts = (left.count(rank) + (up, *hand).count(rank) for rank in Rank)
        return Showdown(decks=decks, start=Pack(tuple(counts)), up=up, hand=hand)


def _less(cards: tuple[Rank, ...], card: Rank) -> tuple[Rank, ...]:
    if card not in cards:
        raise InputError(f"there is no {card.name.lower()} to take back")
    last = len(cards) - 1 - cards[::-1].index(card)
    return cards[:last] + cards[last + 1 :]
