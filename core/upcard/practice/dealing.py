"""Deals seeded shoes to one player, who sits last, and to any others, who play the chart."""

import random
from collections.abc import Iterator
from dataclasses import replace

from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.table import Seat, Sitting
from upcard.blackjack.table.dealer import dealer_is_done
from upcard.blackjack.table.offers import Chosen, Offer, surrenders_ahead_of_peek
from upcard.blackjack.table.replay import Call, after
from upcard.cards import Card, Rank, Suit
from upcard.checks import real_number, whole_number
from upcard.counting.game import DEFAULT_PENETRATION
from upcard.counting.limits import LARGEST_SEED, MOST_SEATS
from upcard.errors import InputError

# No round starts with fewer cards than this for each seat and the dealer.
_CARDS_A_HAND = 5


class Dealer:
    """`deal` starts a round; then `choose` for as long as there is an `offer`.

    `sitting` holds every card that the player has seen, and the log of the rounds so far.
    """

    def __init__(
        self, game: Game, seed: int, *, others: int = 0, penetration: float = DEFAULT_PENETRATION
    ) -> None:
        self._chance = random.Random(whole_number(seed, "the seed", 0, LARGEST_SEED))
        self._others = whole_number(others, "the other players", 0, MOST_SEATS - 1)
        size = game.pack.size
        cut = round(real_number(penetration, "penetration", 0, 1) * size)
        self._fewest = max(size - cut + 1, _CARDS_A_HAND * (self._others + 2))
        self._chart = played_strategy(game.shoe, game.rules) if others else None
        self._shoe: list[Card] = []
        self._discards: list[Card] = []
        self._in_play: list[Card] = []
        self._round: Iterator[Offer] = iter(())
        self.sitting = Sitting.fresh(game)
        # Each other player's round, as they see it.
        self.seats: list[Sitting] = []
        # None between rounds.
        self.offer: Offer | None = None
        self._played_on = self._ran_out = False
        self._shuffle()

    @property
    def shuffles_next(self) -> bool:
        """Whether the next round starts a new shoe."""
        is_low = self._ran_out or len(self._shoe) < self._fewest
        return is_low and bool(self.sitting.table.cards)

    @property
    def choices(self) -> list[Chosen]:
        if self.offer is Offer.INSURANCE:
            return [Call.DECLINE, Call.INSURE]
        if self.offer is Offer.EARLY_SURRENDER:
            return [Call.PLAY_ON, Action.SURRENDER]
        actions = self.sitting.actions if self.offer else []
        return [each for each in actions if not (self._played_on and each is Action.SURRENDER)]

    def clear(self) -> None:
        """Take the last round's cards away, and shuffle if it is time. `deal` does this too."""
        if self.offer:
            raise InputError("this round is not over")
        if self.shuffles_next:
            self._shuffle()
        self._discards += self._in_play
        self.sitting, self.seats, self._in_play = self.sitting.next_round(), [], []

    def deal(self, bet: float = 1) -> None:
        self.clear()
        self.sitting, self._played_on = self.sitting.with_bet(bet), False
        self._round = self._play_round()
        self.offer = next(self._round, None)

    def choose(self, chosen: Chosen) -> None:
        if chosen not in self.choices:
            raise InputError(f"you cannot {chosen.replace('_', ' ')} now")
        self.sitting = after(self.sitting, chosen)
        self._played_on |= chosen is Call.PLAY_ON
        self.offer = next(self._round, None)

    def _play_round(self) -> Iterator[Offer]:
        game = self.sitting.game
        hands = [(self._draw(), self._draw()) for _ in range(self._others + 1)]
        up, hole = self._draw(), self._draw()
        self.seats = [Sitting.fresh(game).deal_all((up, *hand)) for hand in hands[:-1]]
        self.sitting = self.sitting.deal_all((up, *hands[-1]))
        self._show([card for hand in hands[:-1] for card in hand])
        if self.sitting.offers_insurance:
            yield Offer.INSURANCE
        if surrenders_ahead_of_peek(self.sitting):
            yield Offer.EARLY_SURRENDER
        peeked = self.sitting.dealer_peeks and hole.points is rulebook.blackjack_hole(up.points)
        if not peeked:
            self.seats = [self._played_out(seat) for seat in self.seats]
            while self.sitting.active is not None:
                if self.sitting.hands[self.sitting.active].needs_a_card or self._has_asked_to_hit():
                    card = self._draw()
                    self.sitting = self.sitting.deal(card, Seat.PLAYER)
                else:
                    yield Offer.PLAY
        self._play_dealer(hole)

    def _has_asked_to_hit(self) -> bool:
        return self.sitting.table.hands[self.sitting.active or 0].choice is Action.HIT

    def _played_out(self, seat: Sitting) -> Sitting:
        while seat.active is not None and seat.table.up is not None and self._chart:
            hand, action = seat.hands[seat.active], Action.HIT
            if not hand.needs_a_card:
                action = self._chart.action(hand, seat.table.up.points, seat.actions)
            if action is Action.HIT:
                self._show([card := self._draw()])
                seat = seat.deal(card, Seat.PLAYER)
            else:
                seat = seat.act(action)
        return seat

    def _play_dealer(self, hole: Card) -> None:
        """The hole card is always turned."""
        rules = self.sitting.rules
        self.sitting = self.sitting.deal(hole, Seat.DEALER)
        hands = (hand for seat in (*self.seats, self.sitting) for hand in seat.hands)
        contested = any(rulebook.waits_for_dealer(rules, hand) for hand in hands)
        while contested and not dealer_is_done(rules, self.sitting.table.dealer):
            card = self._draw()
            self.sitting = self.sitting.deal(card, Seat.DEALER)

    def _show(self, cards: list[Card]) -> None:
        self.sitting = self.sitting.deal_all(cards, Seat.OTHERS)

    def _draw(self) -> Card:
        if not self._shoe:
            self._bring_back_discards()
        self._in_play.append(self._shoe.pop())
        return self._in_play[-1]

    def _shuffle(self) -> None:
        """Only the cards whose suits the game pays for are given one."""
        game = self.sitting.game
        suited = {value for hand in rulebook.named_hands(game.rules) for value in hand}
        self._shoe = [
            Card(rank, suit if rank.points in suited else None)
            for rank in Rank
            for suit in Suit
            for _ in range(game.pack.count(rank) // len(Suit))
        ]
        self._chance.shuffle(self._shoe)
        self._discards, self._in_play, self._ran_out = [], [], False
        self.sitting = self.sitting.shuffle()

    def _bring_back_discards(self) -> None:
        if not self._discards:
            raise InputError("this round has used every card: seat fewer players")
        self._shoe, self._discards = self._discards, []
        self._chance.shuffle(self._shoe)
        table = replace(self.sitting.table, start=self.sitting.game.pack, suited=())
        self.sitting = replace(self.sitting, table=table)
        self._ran_out = True
