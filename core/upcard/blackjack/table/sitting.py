"""A game being played at a table: whose card is next, and every move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from upcard.blackjack.rules import Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action, Ending, Hand, Outcome
from upcard.blackjack.table.dealer import (
    blackjack_is_possible,
    dealer_hand,
    dealer_is_done,
    possible_draws,
    possible_endings,
)
from upcard.blackjack.table.hands import allowed, played_hands
from upcard.blackjack.table.layout import Place, Seat, Table, ranks_of, returned, spliced
from upcard.blackjack.table.question import Question
from upcard.cards import Card, Rank, Suit
from upcard.checks import real_number
from upcard.errors import InputError
from upcard.notation import Cards, parse_suited
from upcard.shoe import Origin, Pack, Shoe

# The oldest rounds make way, so that the autosave stays quick.
MOST_LOGGED = 1000
_SMALLEST_BET, _LARGEST_BET = 0.01, 10**12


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
    # The rounds before this one, through any shuffles; none has a log of its own.
    log: tuple["Sitting", ...] = field(default=(), hash=False, repr=False)
    # The table's hands, as the rulebook sees them.
    hands: tuple[Hand, ...] = field(init=False, compare=False, repr=False)
    # The index of the hand being dealt or played; None once all are finished.
    active: int | None = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "hands", played_hands(self.rules, self.table))
        if possible_draws(self.rules, self.table) < len(self.table.draws):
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
    def ranks(self) -> list[Rank]:
        """Those that the game's decks hold, or that an edit has put in the shoe."""
        full = self.game.pack
        return [rank for rank in Rank if full.count(rank) or self.table.start.count(rank)]

    @property
    def dealer_peeks(self) -> bool:
        up = self.table.up
        return up is not None and rulebook.dealer_peeks(self.rules, up.points)

    @property
    def dealer_has_blackjack(self) -> bool:
        return self.table.up is not None and rulebook.is_blackjack(dealer_hand(self.table.dealer))

    @property
    def peek_is_open(self) -> bool:
        """Whether the dealer may yet turn over a blackjack before the player acts."""
        table = self.table
        if table.up is None or table.draws or not self.dealer_peeks:
            return False
        return blackjack_is_possible(self.rules, table.up, table.hands)

    @property
    def actions(self) -> list[Action]:
        """What the player may choose between now."""
        return [] if self.table.up is None or self.active is None else self._choices(self.active)

    @property
    def free_actions(self) -> list[Action]:
        """Those of `actions` whose added bet the house would put up."""
        free: list[Action] = []
        for action in (Action.DOUBLE, Action.SPLIT):
            if action in self.actions and self.act(action)._real_money == self._real_money:
                free.append(action)
        return free

    @property
    def outcomes(self) -> tuple[Outcome, ...] | None:
        """One a hand, once no card still to come could change any."""
        if self.table.up is None or self.active is not None:
            return None
        return self._outcomes_against(possible_endings(self.rules, self.table))

    @property
    def waits_only_for_blackjack(self) -> bool:
        """Of finished hands: whether the hole card settles them, whatever the dealer draws."""
        drawn = [ending for ending in Ending if ending is not Ending.BLACKJACK]
        return self.outcomes is None and self._outcomes_against(drawn) is not None

    @property
    def net(self) -> float | None:
        outcomes = self.outcomes
        return None if outcomes is None else sum(outcome.net for outcome in outcomes)

    @property
    def offers_insurance(self) -> bool:
        """Whether this round did, or does now."""
        table = self.table
        dealt = len(table.hands) > 1 or len(table.hands[0].cards) > 1
        return dealt and table.up is not None and rulebook.offers_insurance(table.up.points)

    @property
    def insurance_net(self) -> float | None:
        """None while a hole card not yet shown could still decide it."""
        if not (self.table.insured and self.offers_insurance):
            return 0.0
        endings = possible_endings(self.rules, self.table)
        nets = {rulebook.insurance_net(ending) for ending in endings}
        return nets.pop() if len(nets) == 1 else None

    @property
    def rounds(self) -> tuple["Sitting", ...]:
        """The log, and this round if it has begun."""
        return (*self.log, Sitting(self.game, self.table)) if self.table.cards else self.log

    @property
    def next_shoe(self) -> Shoe:
        """With every card seen out of it, and what is known of their suits."""
        return Shoe(self.table.left.counts, self._origin.without(self.table.cards))

    @property
    def question(self) -> Question | None:
        """The hand to value, if any. Values assume a hidden hole card, so a shown one ends them."""
        table, index = self.table, self.active or 0
        if table.up is None or table.draws:
            return None
        box, hand = table.hands[index], self.hands[index]
        # A blackjack has no choice to make, but may still be insured.
        if not (self.actions or (rulebook.is_blackjack(hand) and self.outcomes is None)):
            return None
        asked = (table.up, *box.cards)
        gone = self._origin.without((Counter(table.cards) - Counter(asked)).elements())
        shoe = Shoe(returned(table.left, asked).counts, gone)
        free = index > 0 and self._split_is_free
        return Question(
            shoe, self.rules, table.up, box.cards, len(self.hands), box.doubles, free, self.waiting
        )

    @property
    def waiting(self) -> int:
        """The later hands that the advice counts: with perfect splits, those with one card."""
        if self.active is None or self.rules.split_strategy is not SplitStrategy.PERFECT:
            return 0
        return sum(len(hand.cards) == 1 for hand in self.hands[self.active + 1 :])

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
            dealer, player = True, active is not None and self.hands[active].needs_a_card
        elif active is None:
            dealer, player = not dealer_is_done(self.rules, self.table.dealer), False
        else:
            dealer, player = self.peek_is_open, True
        return [seat for seat, is_open in zip(Seat, (dealer, player, True), strict=True) if is_open]

    def seat_for(self, wanted: Seat | None) -> Seat:
        """`wanted` while it can take cards, and otherwise whoever is next."""
        return wanted if wanted is not None and wanted in self.open_seats else self.next_seat

    def seat_kept(self, seat: Seat | None) -> Seat | None:
        """`seat`, chosen out of turn and just dealt to, if the next card should go there too."""
        if seat is Seat.OTHERS or (seat is Seat.PLAYER and seat in self.open_seats):
            return seat
        drawing_on = seat is Seat.DEALER and self.table.draws and seat in self.open_seats
        return seat if drawing_on else None

    def as_dealt(self, cards: Cards) -> tuple[Card, ...]:
        """These cards, if the shoe holds them. With no 10s in the game, one is any J, Q or K."""
        named, ranks = parse_suited(cards), self.ranks
        spare = {rank: self.table.left.count(rank) for rank in ranks}
        for card in named:
            if card.rank in spare:
                spare[card.rank] -= 1
        dealt = []
        for card in named:
            alike = [] if card.rank in spare else [it for it in ranks if it.points is card.points]
            if alike:
                rank = max(alike, key=spare.__getitem__)
                if spare[rank] <= 0:
                    raise InputError(f"the shoe has too few cards worth {card.points:d} left")
                spare[rank] -= 1
                dealt.append(Card(rank))
            else:
                dealt.append(card)
        if min(spare.values()) < 0:
            self.table.left.without(ranks_of(dealt))  # For its error.
        self._check_suits(dealt, (*self.table.cards, *dealt))
        return tuple(dealt)

    def deal(self, card: Card | Rank, seat: Seat | None = None) -> "Sitting":
        """Deal to `seat`, or to whoever is next. A card for a hand that could stand is a hit."""
        return self.deal_all(card, seat)

    def deal_all(self, cards: Cards, seat: Seat | None = None) -> "Sitting":
        """Deal in order, the first card to `seat`. Cards that reach the others stay there."""
        dealt, sitting = self.as_dealt(cards), self
        for index, card in enumerate(dealt):
            to, table = seat or sitting.next_seat, sitting.table
            if to is Seat.OTHERS:
                return sitting._at(table.with_others(dealt[index:]))
            sitting = sitting._to_dealer(card) if to is Seat.DEALER else sitting._to_player(card)
            seat = sitting.seat_kept(seat)
        return sitting

    def act(self, action: Action) -> "Sitting":
        active = self.active
        if active is None or action not in self.actions:
            raise InputError(f"you cannot {action} now")
        box = self.table.hands[active]
        if action is Action.SPLIT:
            return self._at(self.table.with_split(active))
        return self._at(self.table.with_box(active, replace(box, choice=action)))

    def with_suit(self, place: Place, suit: Suit | None) -> "Sitting":
        table = self.table.with_card(place, Card(self.table.card_at(place).rank, suit))
        self._check_suits([table.card_at(place)], table.cards)
        return self._at(table)

    def with_card(self, place: Place, card: Card | Rank) -> "Sitting":
        """Put a card in place of a wrong one, and keep every play and card that came after."""
        wrong = self.table.card_at(place)
        spare = Sitting(self.game, Table(start=returned(self.table.left, [wrong])))
        table = self.table.with_card(place, *spare.as_dealt(card))
        self._check_suits([table.card_at(place)], table.cards)
        box = table.hands[place.hand]
        if place.seat is Seat.PLAYER and box.choice is Action.STAND:
            # A hand that is now bust never stood.
            unsaid = self._with_legal_draws(table.with_box(place.hand, replace(box, choice=None)))
            if not allowed(self.rules, table, unsaid.hands[place.hand]):
                return unsaid
        return self._with_legal_draws(table)

    def with_bet(self, bet: float) -> "Sitting":
        return self._at(replace(self.table, bet=checked_bet(bet)))

    def insure(self, taken: bool) -> "Sitting":
        """It may be noted late, and then counts as decided just before the first play."""
        if not self.offers_insurance:
            raise InputError("insurance is offered only on two cards, against an ace")
        seen = None if self.table.plays else len(self.table.others)
        return self._at(replace(self.table, insured=taken, insurance_after=seen))

    def take_back(self, place: Place) -> "Sitting":
        """Return one card to the shoe. Cards left with no legal place join the others seen."""
        table = self.table
        table.card_at(place)
        if place.seat is Seat.OTHERS:
            return self._at(table.without_other(place.card))
        if place.seat is Seat.DEALER:
            if place.card == 0:
                return self._at(replace(table, up=None))
            return self._with_legal_draws(
                replace(table, draws=spliced(table.draws, place.card - 1))
            )
        box = table.hands[place.hand]
        if place.card > 0 or len(table.hands) == 1:
            return self._at(table.with_box(place.hand, box.without_card(place.card)))
        # Without the card that was split, this hand never existed.
        return self._at(table.with_box(place.hand).with_others(box.cards[1:]))

    def next_round(self) -> "Sitting":
        return Sitting(self.game, self.table.cleared(), self.rounds[-MOST_LOGGED:])

    def shuffle(self, game: Game | None = None) -> "Sitting":
        game = game or self.game
        return Sitting(game, Table(start=game.pack, bet=self.table.bet), self.next_round().log)

    def with_left(self, left: Pack) -> "Sitting":
        return self._at(self.table.with_left(left))

    def with_game(self, game: Game) -> "Sitting":
        """Change the game and keep every card seen, or raise InputError saying why not."""
        table, old, new = self.table, self.game.pack, game.pack
        for rank in Rank:
            seen, held = old.count(rank) - table.left.count(rank), new.count(rank)
            if seen > held:
                cards, are = ("card", "is") if seen == 1 else ("cards", "are")
                raise InputError(
                    f"{seen} {cards} of rank {rank.label} {are} already out, "
                    f"and the new shoe would hold {f'only {held}' if held else 'none'}"
                )
        start = tuple(table.start.count(it) + new.count(it) - old.count(it) for it in Rank)
        return Sitting(game, replace(table, start=Pack(start)), self.log)

    def carried_to(self, game: Game) -> Carried:
        """Change the game, and keep as much as can be kept."""
        try:
            cleared = self.next_round().with_game(game)
        except InputError as error:
            return Carried(self.shuffle(game), Loss.SHOE, str(error))
        try:
            return Carried(self.with_game(game))
        except InputError as error:
            return Carried(cleared, Loss.ROUND, str(error))

    @property
    def _origin(self) -> Origin:
        """Of the shoe before this round, which an edit may have made larger than the game's."""
        return Shoe(self.table.start.counts, Origin(self.game.decks, self.table.suited)).origin

    @property
    def _real_money(self) -> int:
        return sum(hand.stake.real for hand in self.hands)

    @property
    def _split_is_free(self) -> bool:
        return not rulebook.split(self.rules, self.hands[0].cards[0])[1].stake.real

    def _at(self, table: Table) -> "Sitting":
        return Sitting(self.game, table, self.log)

    def _choices(self, index: int) -> list[Action]:
        """None for a hand that has stood, or that could do nothing else."""
        if self.table.hands[index].choice not in (None, Action.HIT):
            return []
        moves = allowed(self.rules, self.table, self.hands[index])
        return list(moves) if len(moves) > 1 else []

    def _first_unfinished(self) -> int | None:
        ended_by_peek = self.dealer_has_blackjack and self.dealer_peeks
        for index, hand in enumerate(self.hands):
            if hand.needs_a_card or (not ended_by_peek and self._choices(index)):
                return index
        return None

    def _outcomes_against(self, endings: Sequence[Ending]) -> tuple[Outcome, ...] | None:
        """None unless they are the same against each."""
        possible = {rulebook.outcomes(self.rules, self.hands, ending) for ending in endings}
        return possible.pop() if len(possible) == 1 else None

    def _check_suits(self, new: Sequence[Card], felt: Sequence[Card]) -> None:
        """Only of the cards whose suits this game pays for."""
        paid = {value for hand in rulebook.named_hands(self.rules) for value in hand}
        for rank in {card.rank for card in new if card.suit and card.points in paid}:
            self._origin.without(felt).copies(rank)

    def _to_dealer(self, card: Card) -> "Sitting":
        table = self.table
        if table.up is None:
            return self._with_legal_draws(replace(table, up=card))
        if dealer_is_done(self.rules, table.dealer):
            raise InputError("the dealer takes no more cards")
        blackjack = rulebook.is_blackjack(dealer_hand((*table.dealer, card)))
        if blackjack and not blackjack_is_possible(self.rules, table.up, table.hands):
            raise InputError(
                f"the dealer peeked and had no blackjack, so the hole card cannot be {card.label}; "
                "undo your play, or change the peek in the rules"
            )
        if self.active is not None and not (blackjack and self.peek_is_open):
            raise InputError("the hole card shows before you play only if it makes blackjack")
        return self._at(replace(table, draws=(*table.draws, card)))

    def _to_player(self, card: Card) -> "Sitting":
        table, active = self.table, self.active
        if active is None:
            raise InputError("your hand is finished")
        hand = self.hands[active]
        if not hand.needs_a_card and Action.HIT not in self.actions:
            if table.up is None:
                raise InputError("deal the dealer's up card before you hit")
            kind = "a doubled hand" if hand.stake.doubles else "a split ace"
            raise InputError(f"{kind} takes only one card: {either(self.actions)}")
        return self._at(table.with_box(active, table.hands[active].with_card(card)))

    def _with_legal_draws(self, table: Table) -> "Sitting":
        kept = possible_draws(self.rules, table)
        return self._at(replace(table, draws=table.draws[:kept]).with_others(table.draws[kept:]))


def checked_bet(bet: object) -> float:
    return real_number(bet, "the bet", _SMALLEST_BET, _LARGEST_BET)


def either(actions: Sequence[Action]) -> str:
    """The choices of a hand that may not hit, as in "stand, or split again"."""
    again = (Action.DOUBLE, Action.SPLIT)
    *first, last = (f"{action} again" if action in again else action for action in actions)
    return ", ".join([*first, f"or {last}"])
