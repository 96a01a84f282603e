"""What the player is asked to choose between, and the exact value of each choice."""

from typing import NamedTuple

from upcard.blackjack.actions import TIE
from upcard.blackjack.hand import value_hand
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table.replay import Call
from upcard.blackjack.table.sitting import Sitting
from upcard.cards import Value
from upcard.checks import Choice
from upcard.control import Control
from upcard.errors import NoValueError

Chosen = Action | Call


class Offer(Choice):
    """In the order that they come."""

    INSURANCE = "insurance"
    EARLY_SURRENDER = "early_surrender"  # only ahead of a peek
    PLAY = "play"


class Priced(NamedTuple):
    """In units of the first bet, from every card seen so far."""

    # Empty where the cards could run out, so that no choice is known to be best.
    values: dict[Chosen, float]
    analysis: HandAnalysis | None = None

    @property
    def best(self) -> Chosen | None:
        """A tie goes to the first."""
        highest = max(self.values.values(), default=0)
        return next((each for each, value in self.values.items() if value >= highest - TIE), None)

    def cost(self, played: Chosen, beside: Chosen | None = None) -> float | None:
        """What is lost beside another choice, or else the best. One that is no worse costs 0."""
        if (beside := beside or self.best) is None or not self.values:
            return None
        lost = self.values[beside] - self.values[played]
        return lost if lost > TIE else 0.0


def surrenders_ahead_of_peek(sitting: Sitting) -> bool:
    up = sitting.table.up
    if up is None or not sitting.peek_is_open or Action.SURRENDER not in sitting.actions:
        return False
    return rulebook.surrenders_early(sitting.rules, up.points)


def price(sitting: Sitting, offer: Offer, control: Control) -> Priced:
    if offer is Offer.INSURANCE:
        unseen = sitting.table.next_shoe
        if not unseen.size:
            return Priced({})
        value = rulebook.insurance_value(unseen.counts[Value.TEN - 1], unseen.size)
        return Priced({Call.DECLINE: 0.0, Call.INSURE: value})
    if (asked := sitting.question) is None:
        return Priced({})
    try:
        analysis = value_hand(
            *(asked.shoe, asked.rules, asked.up, asked.hand, control),
            split_hands=asked.split_hands,
            doubles=asked.doubles,
            free=asked.free,
            waiting=asked.waiting,
        )
    except NoValueError:
        return Priced({})
    if analysis.unavailable:
        return Priced({}, analysis)
    if offer is Offer.EARLY_SURRENDER and (early := analysis.before_peek):
        return Priced(
            {Call.PLAY_ON: early["play_on"], Action.SURRENDER: early["surrender"]}, analysis
        )
    return Priced(
        {action: analysis.ev[action] for action in Action if action in analysis.ev}, analysis
    )
