"""Where the cards lie: in the shoe, or on the felt. It knows no rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple, TypeVar

from upcard.blackjack.rules.hands import Action
from upcard.cards import Card, Rank
from upcard.checks import Choice
from upcard.errors import InputError
from upcard.shoe import Pack, Shoe

ItemT = TypeVar("ItemT")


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


@dataclass(frozen=True, slots=True)
class Box:
    """One hand's cards and what the player said. After a split, the split card is first."""

    cards: tuple[Card, ...] = ()
    # The last action announced. HIT and DOUBLE last only until their card; SPLIT is never kept.
    choice: Action | None = None
    # How many of the last cards each came to a double.
    doubles: int = 0

    def with_card(self, card: Card) -> "Box":
        return Box((*self.cards, card), None, self.doubles + (self.choice is Action.DOUBLE))

    def without_card(self, index: int) -> "Box":
        """The hand reopens, except that a double waits for its card again."""
        cards = spliced(self.cards, index)
        if self.doubles and index == len(cards):
            return Box(cards, Action.DOUBLE, self.doubles - 1)
        return Box(cards)


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    # The shoe before this round.
    start: Pack = field(default_factory=lambda: Pack.decks(1))
    # The cards that had left it with their suits noted.
    suited: tuple[Card, ...] = ()
    up: Card | None = None
    # The dealer's hole card, then each card drawn.
    draws: tuple[Card, ...] = ()
    hands: tuple[Box, ...] = (Box(),)
    others: tuple[Card, ...] = ()
    # For each of those, how many plays had been made when it was seen. Left out, it is none.
    others_after: tuple[int, ...] = ()
    # For each split in turn, the hand that made it. Left out, it was always the first.
    split_by: tuple[int, ...] = ()
    bet: float = 1.0
    insured: bool = False
    # How many of the others had been seen when insurance closed, if that was before the first play.
    insurance_after: int | None = None
    # The cards not yet seen.
    left: Pack = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        settle = partial(object.__setattr__, self)
        settle("left", self.start.without(ranks_of(self.cards)))
        # A card that is taken back may take plays and hands with it.
        after = [max(min(plays, self.plays), 0) for plays in self.others_after[: len(self.others)]]
        while after and not after[-1]:
            after.pop()
        settle("others_after", tuple(after))
        splits = self.split_by
        fits = len(splits) == len(self.hands) - 1 and list(splits) == sorted(splits)
        if not (fits and any(splits) and all(0 <= it <= turn for turn, it in enumerate(splits))):
            settle("split_by", ())

    @property
    def plays(self) -> int:
        """How many have been made, over all the hands."""
        made = (max(len(box.cards) - 2, 0) + (box.choice is not None) for box in self.hands)
        return sum(made) + len(self.hands) - 1

    @property
    def others_seen(self) -> list[tuple[Card, int]]:
        """Each with the plays that came before it."""
        return list(zip(self.others, chain(self.others_after, repeat(0)), strict=False))

    @property
    def splits(self) -> tuple[int, ...]:
        """`split_by`, spelled out."""
        return self.split_by or (0,) * (len(self.hands) - 1)

    @property
    def next_shoe(self) -> Shoe:
        """The shoe with every seen card out."""
        return self.left.shoe

    @property
    def dealer(self) -> tuple[Card, ...]:
        return self.draws if self.up is None else (self.up, *self.draws)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card on the felt."""
        return (*self.dealer, *(card for box in self.hands for card in box.cards), *self.others)

    @property
    def places(self) -> dict[Place, Card]:
        rows = [
            (Seat.DEALER, 0, (self.up, *self.draws)),
            *((Seat.PLAYER, hand, box.cards) for hand, box in enumerate(self.hands)),
            (Seat.OTHERS, 0, self.others),
        ]
        return {
            Place(seat, index, hand): card
            for seat, hand, cards in rows
            for index, card in enumerate(cards)
            if card is not None
        }

    def card_at(self, place: Place) -> Card:
        if (card := self.places.get(place)) is None:
            raise InputError("there is no card there")
        return card

    def with_box(self, index: int, *boxes: Box) -> "Table":
        return replace(self, hands=spliced(self.hands, index, *boxes))

    def with_split(self, index: int) -> "Table":
        boxes = (Box((card,)) for card in self.hands[index].cards)
        hands = spliced(self.hands, index, *boxes)
        return replace(self, hands=hands, split_by=(*self.splits, index))

    def with_others(self, cards: Sequence[Card]) -> "Table":
        """With these seen now too."""
        return self._with_seen([*self.others_seen, *((card, self.plays) for card in cards)])

    def without_other(self, index: int) -> "Table":
        return self._with_seen(spliced(tuple(self.others_seen), index))

    def with_card(self, place: Place, card: Card) -> "Table":
        """In place of the one that is there."""
        self.card_at(place)
        if place.seat is Seat.OTHERS:
            return replace(self, others=spliced(self.others, place.card, card))
        if place.seat is Seat.PLAYER:
            box = self.hands[place.hand]
            cards = spliced(box.cards, place.card, card)
            return self.with_box(place.hand, replace(box, cards=cards))
        if place.card == 0:
            return replace(self, up=card)
        return replace(self, draws=spliced(self.draws, place.card - 1, card))

    def cleared(self) -> "Table":
        """The felt's cards stay out; a hole card never shown stays in the shoe."""
        noted = (card for card in self.cards if card.suit)
        return Table(start=self.left, suited=(*self.suited, *noted), bet=self.bet)

    def with_left(self, left: Pack) -> "Table":
        """Set the cards not yet seen, leaving the felt as it is."""
        # Nobody knows which copies of a rank were put back.
        out = (card for card in self.suited if left.count(card.rank) <= self.left.count(card.rank))
        return replace(self, start=returned(left, self.cards), suited=tuple(out))

    def _with_seen(self, seen: Sequence[tuple[Card, int]]) -> "Table":
        cards, after = (tuple(card for card, _ in seen), tuple(plays for _, plays in seen))
        return replace(self, others=cards, others_after=after)


def ranks_of(cards: Iterable[Card]) -> tuple[Rank, ...]:
    return tuple(card.rank for card in cards)


def returned(pack: Pack, cards: Sequence[Card]) -> Pack:
    ranks = ranks_of(cards)
    return Pack(tuple(pack.count(rank) + ranks.count(rank) for rank in Rank))


def spliced(items: tuple[ItemT, ...], index: int, *new: ItemT) -> tuple[ItemT, ...]:
    """With `new`, or nothing, in place of one item."""
    return (*items[:index], *new, *items[index + 1 :])
