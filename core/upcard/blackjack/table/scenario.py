"""The table: a shoe, the round on the felt, and every move that changes them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import dealer_peeks
from upcard.blackjack.table.dealer import blackjack_is_possible, dealer_is_done, possible_draws
from upcard.blackjack.table.hands import (
    Hand,
    Hands,
    check_hands,
    choices,
    hands_after,
    is_natural,
    replaced,
)
from upcard.blackjack.table.outcome import Outcome, settle
from upcard.cards import Rank
from upcard.checks import Choice, whole_number
from upcard.errors import InputError
from upcard.shoe import MAX_DECKS, SUITS, Pack, Shoe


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


class Question(NamedTuple):
    """The arguments of `analyze_hand` for the hand being played."""

    shoe: Shoe
    rules: Rules
    up: Rank
    hand: tuple[Rank, ...]
    split_hands: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """Every move returns a new Table, or raises InputError. An illegal Table cannot be made."""

    rules: Rules = field(default_factory=Rules)
    # What a shuffle restores.
    decks: int = 1
    # The shoe before this round.
    start: Pack = field(default_factory=lambda: Pack.decks(1))
    up: Rank | None = None
    # The dealer's hole card, then each card drawn.
    draws: tuple[Rank, ...] = ()
    hands: Hands = (Hand(),)
    others: tuple[Rank, ...] = ()
    # The cards not yet seen.
    left: Pack = field(init=False, compare=False, repr=False)
    # The index of the hand being dealt or played; None once all are finished.
    active: int | None = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        whole_number(self.decks, "the number of decks", 1, MAX_DECKS)
        check_hands(self.rules, self.hands)
        if self._possible_draws(self.up, self.draws) < len(self.draws):
            raise InputError("the rules do not allow the dealer's cards in this round")
        object.__setattr__(self, "left", self.start.without(self.cards))
        object.__setattr__(self, "active", self._first_unfinished())

    @classmethod
    def fresh(cls, decks: int, rules: Rules) -> "Table":
        """A full shoe and an empty felt."""
        return cls(rules=rules, decks=decks, start=Pack.decks(decks))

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

    @property
    def dealer_peeks(self) -> bool:
        return self.up is not None and dealer_peeks(self.rules, self.up.points)

    @property
    def dealer_has_blackjack(self) -> bool:
        return self.up is not None and is_natural(self.dealer)

    @property
    def peek_is_open(self) -> bool:
        """Whether the dealer may yet turn over a blackjack before the player acts."""
        if self.up is None or self.draws or not self.dealer_peeks:
            return False
        return blackjack_is_possible(self.rules, self.up, self.hands)

    @property
    def actions(self) -> list[Action]:
        """What the player may choose between now."""
        active = self.active
        if self.up is None or active is None:
            return []
        return choices(self.rules, self.hands[active], len(self.hands))

    @property
    def outcomes(self) -> tuple[Outcome, ...] | None:
        """One a hand, once the round is decided."""
        if self.up is None or self.active is not None:
            return None
        return settle(self.rules, self.dealer, self.hands)

    @property
    def net(self) -> float | None:
        outcomes = self.outcomes
        return None if outcomes is None else sum(outcome.net for outcome in outcomes)

    @property
    def question(self) -> Question | None:
        """The hand to value, if any. Values assume a hidden hole card, so a shown one ends them."""
        if self.up is None or self.draws:
            return None
        # A natural has no choice to make, but may still be insured.
        open_natural = (
            len(self.hands) == 1 and is_natural(self.hands[0].cards) and self.outcomes is None
        )
        if not (self.actions or open_natural):
            return None
        hand = self.hands[self.active or 0].cards
        shoe = Shoe(_counts_with(self.left, (self.up, *hand)))
        return Question(shoe, self.rules, self.up, hand, len(self.hands))

    @property
    def next_seat(self) -> Seat:
        """Whose card comes next."""
        if self.up is None:
            return Seat.DEALER
        if self.active is not None:
            return Seat.PLAYER
        return Seat.DEALER if not self.draws or self.outcomes is None else Seat.OTHERS

    @property
    def open_seats(self) -> list[Seat]:
        """The seats that can be chosen for the next card."""
        active = self.active
        if self.up is None:
            dealer, player = True, active is not None and self.hands[active].owed_a_card
        elif active is None:
            dealer, player = not dealer_is_done(self.rules, self.dealer), False
        else:
            dealer, player = self.peek_is_open, True
        return [seat for seat, is_open in zip(Seat, (dealer, player, True), strict=True) if is_open]

    def seat_for(self, wanted: Seat | None) -> Seat:
        """`wanted` while it can take cards, and otherwise whoever is next."""
        return wanted if wanted is not None and wanted in self.open_seats else self.next_seat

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

    def deal(self, card: Rank, seat: Seat | None = None) -> "Table":
        """Deal to `seat`, or to whoever is next. A card for a hand that could stand is a hit."""
        self._check_left((card,))
        seat = seat or self.next_seat
        if seat is Seat.DEALER:
            return self._deal_to_dealer(card)
        if seat is Seat.PLAYER:
            return self._deal_to_player(card)
        return replace(self, others=(*self.others, card))

    def deal_all(self, cards: Sequence[Rank], seat: Seat | None = None) -> "Table":
        """Deal in order, the first card to `seat`. Cards that reach the others stay there."""
        self._check_left(cards)
        table = self
        for dealt, card in enumerate(cards):
            if (seat or table.next_seat) is Seat.OTHERS:
                return replace(table, others=(*table.others, *cards[dealt:]))
            table = table.deal(card, seat)
            seat = table.seat_kept(seat)
        return table

    def seat_kept(self, seat: Seat | None) -> Seat | None:
        """`seat`, chosen out of turn and just dealt to, if the next card should go there too."""
        if seat is Seat.OTHERS or (seat is Seat.PLAYER and seat in self.open_seats):
            return seat
        drawing_on = seat is Seat.DEALER and self.draws and seat in self.open_seats
        return seat if drawing_on else None

    def act(self, action: Action) -> "Table":
        active = self.active
        if active is None or action not in self.actions:
            raise InputError(f"you cannot {action} now")
        return replace(self, hands=hands_after(self.hands, active, action))

    def take_back(self, place: Place) -> "Table":
        """Return one card to the shoe. Cards left with no legal place join the others seen."""
        self.card_at(place)
        if place.seat is Seat.OTHERS:
            return replace(self, others=_without(self.others, place.card))
        if place.seat is Seat.DEALER:
            if place.card == 0:
                return replace(self, up=None)
            return self._with_dealer(self.up, _without(self.draws, place.card - 1))
        hand = self.hands[place.hand]
        if place.card > 0 or len(self.hands) == 1:
            hands = replaced(self.hands, place.hand, hand.without_card(place.card))
            return replace(self, hands=hands)
        # Without the card that was split, this hand never existed.
        hands = replaced(self.hands, place.hand)
        return replace(self, hands=hands, others=(*self.others, *hand.cards[1:]))

    def next_round(self) -> "Table":
        """Clear the felt. Its cards stay out; a hole card never shown stays in the shoe."""
        return Table(rules=self.rules, decks=self.decks, start=self.left)

    def shuffle(self) -> "Table":
        return Table.fresh(self.decks, self.rules)

    def with_left(self, left: Pack) -> "Table":
        """Set the cards not yet seen, leaving the felt as it is."""
        return replace(self, start=Pack(_counts_with(left, self.cards)))

    def with_game(self, decks: int, rules: Rules) -> "Table":
        """Change the game and keep every card seen, or raise InputError saying why not."""
        added = Pack.decks(decks).counts[0] - SUITS * self.decks
        for rank in Rank:
            if self.left.count(rank) + added < 0:
                seen = SUITS * self.decks - self.left.count(rank)
                raise InputError(
                    f"{seen} cards of rank {rank.label} are already out, "
                    f"and the new shoe would hold only {SUITS * decks}"
                )
        start = Pack(tuple(count + added for count in self.start.counts))
        return replace(self, rules=rules, decks=decks, start=start)

    def _first_unfinished(self) -> int | None:
        ended_by_peek = self.dealer_has_blackjack and self.dealer_peeks
        for index, hand in enumerate(self.hands):
            if hand.owed_a_card:
                return index
            if not ended_by_peek and choices(self.rules, hand, len(self.hands)):
                return index
        return None

    def _check_left(self, cards: Sequence[Rank]) -> None:
        # Making a Pack is slow beside the rest of a move, so it is done only for its error.
        if any(cards.count(rank) > self.left.count(rank) for rank in set(cards)):
            self.left.without(cards)

    def _deal_to_dealer(self, card: Rank) -> "Table":
        if self.up is None:
            return self._with_dealer(card, self.draws)
        if dealer_is_done(self.rules, self.dealer):
            raise InputError("the dealer takes no more cards")
        blackjack = is_natural((*self.dealer, card))
        if blackjack and not blackjack_is_possible(self.rules, self.up, self.hands):
            raise InputError(
                f"the dealer peeked and had no blackjack, so the hole card cannot be {card.label}; "
                "undo your play, or change the peek in the rules"
            )
        if self.active is not None and not (blackjack and self.peek_is_open):
            raise InputError("the hole card shows before you play only if it makes blackjack")
        return replace(self, draws=(*self.draws, card))

    def _deal_to_player(self, card: Rank) -> "Table":
        active = self.active
        if active is None:
            raise InputError("your hand is finished")
        hand = self.hands[active]
        if not hand.owed_a_card and Action.HIT not in self.actions:
            if self.up is None:
                raise InputError("deal the dealer's up card before you hit")
            raise InputError("a split ace takes only one card: stand, or split again")
        return replace(self, hands=replaced(self.hands, active, hand.with_card(card)))

    def _with_dealer(self, up: Rank | None, draws: tuple[Rank, ...]) -> "Table":
        kept = self._possible_draws(up, draws)
        return replace(self, up=up, draws=draws[:kept], others=(*self.others, *draws[kept:]))

    def _possible_draws(self, up: Rank | None, draws: tuple[Rank, ...]) -> int:
        return len(draws) if up is None else possible_draws(self.rules, up, draws, self.hands)


def _without(cards: tuple[Rank, ...], index: int) -> tuple[Rank, ...]:
    return cards[:index] + cards[index + 1 :]


def _counts_with(pack: Pack, cards: Sequence[Rank]) -> tuple[int, ...]:
    return tuple(pack.count(rank) + cards.count(rank) for rank in Rank)
