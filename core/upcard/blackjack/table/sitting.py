"""A game being played at a table: whose card is next, and every move."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.rulebook import dealer_peeks
from upcard.blackjack.table.dealer import blackjack_is_possible, dealer_is_done, possible_draws
from upcard.blackjack.table.hands import (
    check_hands,
    choices,
    hands_after,
    is_natural,
    replaced,
)
from upcard.blackjack.table.layout import Place, Seat, Table
from upcard.blackjack.table.outcome import Outcome, settle
from upcard.cards import Rank
from upcard.errors import InputError
from upcard.shoe import Pack, Shoe


class Question(NamedTuple):
    """The arguments of `analyze_hand` for the hand being played."""

    shoe: Shoe
    rules: Rules
    up: Rank
    hand: tuple[Rank, ...]
    split_hands: int


class Loss(Enum):
    """What a change of game costs the cards on the table."""

    ROUND = auto()
    SHOE = auto()


class Carried(NamedTuple):
    sitting: "Sitting"
    loss: Loss | None = None
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Sitting:
    """Every move returns a new one, or raises InputError. An illegal one cannot be made."""

    game: Game = field(default_factory=Game)
    table: Table = field(default_factory=Table)
    # The index of the hand being dealt or played; None once all are finished.
    active: int | None = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        table = self.table
        check_hands(self.rules, table.hands)
        if self._possible_draws(table.up, table.draws) < len(table.draws):
            raise InputError("the rules do not allow the dealer's cards in this round")
        object.__setattr__(self, "active", self._first_unfinished())

    @classmethod
    def fresh(cls, game: Game) -> "Sitting":
        """A full shoe and an empty felt."""
        return cls(game, Table(start=game.pack))

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def dealer_peeks(self) -> bool:
        return self.table.up is not None and dealer_peeks(self.rules, self.table.up.points)

    @property
    def dealer_has_blackjack(self) -> bool:
        return self.table.up is not None and is_natural(self.table.dealer)

    @property
    def peek_is_open(self) -> bool:
        """Whether the dealer may yet turn over a blackjack before the player acts."""
        if self.table.up is None or self.table.draws or not self.dealer_peeks:
            return False
        return blackjack_is_possible(self.rules, self.table.up, self.table.hands)

    @property
    def actions(self) -> list[Action]:
        """What the player may choose between now."""
        active = self.active
        if self.table.up is None or active is None:
            return []
        return choices(self.rules, self.table.hands[active], len(self.table.hands))

    @property
    def outcomes(self) -> tuple[Outcome, ...] | None:
        """One a hand, once the round is decided."""
        if self.table.up is None or self.active is not None:
            return None
        return settle(self.rules, self.table.dealer, self.table.hands)

    @property
    def net(self) -> float | None:
        outcomes = self.outcomes
        return None if outcomes is None else sum(outcome.net for outcome in outcomes)

    @property
    def question(self) -> Question | None:
        """The hand to value, if any. Values assume a hidden hole card, so a shown one ends them."""
        if self.table.up is None or self.table.draws:
            return None
        # A natural has no choice to make, but may still be insured.
        open_natural = (
            len(self.table.hands) == 1
            and is_natural(self.table.hands[0].cards)
            and self.outcomes is None
        )
        if not (self.actions or open_natural):
            return None
        hand = self.table.hands[self.active or 0].cards
        shoe = Shoe(_counts_with(self.table.left, (self.table.up, *hand)))
        return Question(shoe, self.rules, self.table.up, hand, len(self.table.hands))

    @property
    def next_seat(self) -> Seat:
        """Whose card comes next."""
        if self.table.up is None:
            return Seat.DEALER
        if self.active is not None:
            return Seat.PLAYER
        return Seat.DEALER if not self.table.draws or self.outcomes is None else Seat.OTHERS

    @property
    def open_seats(self) -> list[Seat]:
        """The seats that can be chosen for the next card."""
        active = self.active
        if self.table.up is None:
            dealer, player = True, active is not None and self.table.hands[active].owed_a_card
        elif active is None:
            dealer, player = not dealer_is_done(self.rules, self.table.dealer), False
        else:
            dealer, player = self.peek_is_open, True
        return [seat for seat, is_open in zip(Seat, (dealer, player, True), strict=True) if is_open]

    def seat_for(self, wanted: Seat | None) -> Seat:
        """`wanted` while it can take cards, and otherwise whoever is next."""
        return wanted if wanted is not None and wanted in self.open_seats else self.next_seat

    def deal(self, card: Rank, seat: Seat | None = None) -> "Sitting":
        """Deal to `seat`, or to whoever is next. A card for a hand that could stand is a hit."""
        self._check_left((card,))
        seat = seat or self.next_seat
        if seat is Seat.DEALER:
            return self._deal_to_dealer(card)
        if seat is Seat.PLAYER:
            return self._deal_to_player(card)
        return self._with(others=(*self.table.others, card))

    def deal_all(self, cards: Sequence[Rank], seat: Seat | None = None) -> "Sitting":
        """Deal in order, the first card to `seat`. Cards that reach the others stay there."""
        self._check_left(cards)
        sitting = self
        for dealt, card in enumerate(cards):
            if (seat or sitting.next_seat) is Seat.OTHERS:
                return sitting._with(others=(*sitting.table.others, *cards[dealt:]))
            sitting = sitting.deal(card, seat)
            seat = sitting.seat_kept(seat)
        return sitting

    def seat_kept(self, seat: Seat | None) -> Seat | None:
        """`seat`, chosen out of turn and just dealt to, if the next card should go there too."""
        if seat is Seat.OTHERS or (seat is Seat.PLAYER and seat in self.open_seats):
            return seat
        drawing_on = seat is Seat.DEALER and self.table.draws and seat in self.open_seats
        return seat if drawing_on else None

    def act(self, action: Action) -> "Sitting":
        active = self.active
        if active is None or action not in self.actions:
            raise InputError(f"you cannot {action} now")
        return self._with(hands=hands_after(self.table.hands, active, action))

    def take_back(self, place: Place) -> "Sitting":
        """Return one card to the shoe. Cards left with no legal place join the others seen."""
        self.table.card_at(place)
        if place.seat is Seat.OTHERS:
            return self._with(others=_without(self.table.others, place.card))
        if place.seat is Seat.DEALER:
            if place.card == 0:
                return self._with(up=None)
            return self._with_dealer(self.table.up, _without(self.table.draws, place.card - 1))
        hand = self.table.hands[place.hand]
        if place.card > 0 or len(self.table.hands) == 1:
            hands = replaced(self.table.hands, place.hand, hand.without_card(place.card))
            return self._with(hands=hands)
        # Without the card that was split, this hand never existed.
        hands = replaced(self.table.hands, place.hand)
        return self._with(hands=hands, others=(*self.table.others, *hand.cards[1:]))

    def next_round(self) -> "Sitting":
        """Clear the felt. Its cards stay out; a hole card never shown stays in the shoe."""
        return Sitting(self.game, Table(start=self.table.left))

    def shuffle(self) -> "Sitting":
        return Sitting.fresh(self.game)

    def with_left(self, left: Pack) -> "Sitting":
        """Set the cards not yet seen, leaving the felt as it is."""
        return self._with(start=Pack(_counts_with(left, self.table.cards)))

    def with_game(self, game: Game) -> "Sitting":
        """Change the game and keep every card seen, or raise InputError saying why not."""
        table, old, new = self.table, self.game.pack, game.pack
        for rank in Rank:
            seen = old.count(rank) - table.left.count(rank)
            if seen > new.count(rank):
                raise InputError(
                    f"{seen} cards of rank {rank.label} are already out, "
                    f"and the new shoe would hold only {new.count(rank)}"
                )
        start = tuple(table.start.count(it) + new.count(it) - old.count(it) for it in Rank)
        return Sitting(game, replace(table, start=Pack(start)))

    def carried_to(self, game: Game) -> Carried:
        """Change the game, and keep as much as can be kept."""
        try:
            cleared = self.next_round().with_game(game)
        except InputError as error:
            return Carried(Sitting.fresh(game), Loss.SHOE, str(error))
        try:
            return Carried(self.with_game(game))
        except InputError as error:
            return Carried(cleared, Loss.ROUND, str(error))

    def _with(self, **changes: Any) -> "Sitting":
        return Sitting(self.game, replace(self.table, **changes))

    def _first_unfinished(self) -> int | None:
        ended_by_peek = self.dealer_has_blackjack and self.dealer_peeks
        for index, hand in enumerate(self.table.hands):
            if hand.owed_a_card:
                return index
            if not ended_by_peek and choices(self.rules, hand, len(self.table.hands)):
                return index
        return None

    def _check_left(self, cards: Sequence[Rank]) -> None:
        # Making a Pack is slow beside the rest of a move, so it is done only for its error.
        if any(cards.count(rank) > self.table.left.count(rank) for rank in set(cards)):
            self.table.left.without(cards)

    def _deal_to_dealer(self, card: Rank) -> "Sitting":
        if self.table.up is None:
            return self._with_dealer(card, self.table.draws)
        if dealer_is_done(self.rules, self.table.dealer):
            raise InputError("the dealer takes no more cards")
        blackjack = is_natural((*self.table.dealer, card))
        if blackjack and not blackjack_is_possible(self.rules, self.table.up, self.table.hands):
            raise InputError(
                f"the dealer peeked and had no blackjack, so the hole card cannot be {card.label}; "
                "undo your play, or change the peek in the rules"
            )
        if self.active is not None and not (blackjack and self.peek_is_open):
            raise InputError("the hole card shows before you play only if it makes blackjack")
        return self._with(draws=(*self.table.draws, card))

    def _deal_to_player(self, card: Rank) -> "Sitting":
        active = self.active
        if active is None:
            raise InputError("your hand is finished")
        hand = self.table.hands[active]
        if not hand.owed_a_card and Action.HIT not in self.actions:
            if self.table.up is None:
                raise InputError("deal the dealer's up card before you hit")
            raise InputError("a split ace takes only one card: stand, or split again")
        return self._with(hands=replaced(self.table.hands, active, hand.with_card(card)))

    def _with_dealer(self, up: Rank | None, draws: tuple[Rank, ...]) -> "Sitting":
        kept = self._possible_draws(up, draws)
        return self._with(up=up, draws=draws[:kept], others=(*self.table.others, *draws[kept:]))

    def _possible_draws(self, up: Rank | None, draws: tuple[Rank, ...]) -> int:
        return len(draws) if up is None else possible_draws(self.rules, up, draws, self.table.hands)


def _without(cards: tuple[Rank, ...], index: int) -> tuple[Rank, ...]:
    return cards[:index] + cards[index + 1 :]


def _counts_with(pack: Pack, cards: Sequence[Rank]) -> tuple[int, ...]:
    return tuple(pack.count(rank) + cards.count(rank) for rank in Rank)
