"""What each decision in a log cost, and how much of the result was luck."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache, cached

from upcard.blackjack.round import value_round
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.table.layout import Seat, Table
from upcard.blackjack.table.offers import Chosen, Offer, price, surrenders_ahead_of_peek
from upcard.blackjack.table.replay import Call, Dealt, Moment, moments
from upcard.blackjack.table.sitting import MOST_LOGGED, Sitting
from upcard.control import Control
from upcard.errors import NoValueError


class Judged(NamedTuple):
    """One decision. Declining insurance, or an early surrender, is one only where it costs."""

    # Its place among the round's `moments`, and the table then.
    moment: int
    sitting: Sitting
    played: Chosen
    # None where the cards could have run out.
    best: Chosen | None
    cost: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundReview:
    """In units of its first bet."""

    played: Sitting
    decisions: tuple[Judged, ...]
    # Before the deal, with perfect play; None where the cards could run out.
    edge: float | None
    # What insurance was worth, if that was more than nothing.
    insurance_gain: float
    # With insurance; None if the player had no hand, or it was left unsettled.
    net: float | None

    @property
    def cost(self) -> float:
        return sum(each.cost or 0.0 for each in self.decisions)

    @property
    def luck(self) -> float | None:
        """The result, less what the shoe offered and the player's choices kept of that."""
        if self.net is None or self.edge is None or any(it.cost is None for it in self.decisions):
            return None
        return self.net - (self.edge + self.insurance_gain - self.cost)


class Account(NamedTuple):
    """In the bets' money: `result` is `edge`, less `errors`, plus `luck`."""

    result: float
    edge: float
    errors: float
    luck: float
    # The rounds that it covers; and those with a hand that it cannot, being unsettled or too deep.
    rounds: int
    left_out: int


def review_rounds(rounds: Sequence[Sitting], control: Control) -> list[RoundReview]:
    reviews = []
    for played in rounds:
        control.check()
        reviews.append(review_round(played, control.within()))
        control.report(len(reviews) / len(rounds))
    return reviews


@cached(LRUCache(2 * MOST_LOGGED), key=lambda played, _: played, lock=threading.Lock())
def review_round(played: Sitting, control: Control) -> RoundReview:
    """`played` has no log."""
    decisions, gain = [], 0.0
    for place, moment in enumerate(moments(played)):
        for offer, chosen in _choices(moment):
            priced = price(moment.sitting, offer, control)
            cost = priced.cost(chosen)
            if offer is Offer.INSURANCE:
                gain = max(priced.values.values(), default=0.0)
            if cost or chosen not in (Call.DECLINE, Call.PLAY_ON):
                decisions.append(Judged(place, moment.sitting, chosen, priced.best, cost))
    net, insurance = played.net, played.insurance_net
    return RoundReview(
        played=played,
        decisions=tuple(decisions),
        edge=_edge(played, control),
        insurance_gain=gain,
        net=None if net is None or insurance is None else net + insurance,
    )


def account(reviews: Sequence[RoundReview]) -> Account:
    result = errors = luck = 0.0
    rounds = left_out = 0
    for each in reviews:
        if each.luck is None or each.net is None:
            left_out += bool(each.played.table.hands[0].cards)
            continue
        bet = each.played.table.bet
        rounds += 1
        result, errors, luck = (
            result + bet * each.net,
            errors + bet * each.cost,
            luck + bet * each.luck,
        )
    return Account(result, result + errors - luck, errors, luck, rounds, left_out)


def _choices(moment: Moment) -> Iterator[tuple[Offer, Chosen]]:
    sitting, step = moment
    if isinstance(step, Call):
        yield Offer.INSURANCE, step
        return
    is_peek = isinstance(step, Dealt) and step.seat is Seat.DEALER
    if (isinstance(step, Action) or is_peek) and surrenders_ahead_of_peek(sitting):
        if step is Action.SURRENDER:
            yield Offer.EARLY_SURRENDER, step
            return
        yield Offer.EARLY_SURRENDER, Call.PLAY_ON
    if isinstance(step, Action):
        yield Offer.PLAY, step


def _edge(played: Sitting, control: Control) -> float | None:
    start = Sitting(played.game, Table(start=played.table.start, suited=played.table.suited))
    try:
        return value_round(start.next_shoe, quick_rules(played.rules), control, 1).ev
    except NoValueError:
        return None
