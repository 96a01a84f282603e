"""Holds each choice to the standard that the player has chosen, and prices it exactly."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.offers import Chosen, Offer, Priced, price
from upcard.blackjack.table.replay import Call
from upcard.checks import Choice
from upcard.control import Control
from upcard.counting.advice import advise
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import INSURE, IndexPlay, insurance_play
from upcard.counting.indices import chosen_indices
from upcard.counting.plan import Plan
from upcard.errors import InputError


class Standard(Choice):
    BEST_CHART = "best_chart"
    OWN_CHART = "own_chart"
    # The chart that the counting plan plays, with its indices.
    INDICES = "indices"
    # The Table page's best play, from every card seen.
    PERFECT = "perfect"


@dataclass(frozen=True, slots=True, kw_only=True)
class Grade:
    # The table when the choice was made, without its log.
    sitting: Sitting
    offer: Offer
    standard: Standard
    played: Chosen
    # What the standard calls for. Perfect play has no answer where the cards could run out.
    wanted: Chosen | None
    # Where that is to play on, its play once the dealer has peeked.
    then: Action | None
    priced: Priced
    # The whole count then, and the indices in use that bear on the choice.
    count: int
    indices: tuple[IndexPlay, ...]

    @property
    def is_right(self) -> bool:
        """Whether it is the standard's choice, or one worth just the same."""
        if self.wanted is None or self.played is self.wanted:
            return True
        return self.priced.cost(self.played, self.wanted) == 0 == self.gain

    @property
    def cost(self) -> float:
        """Beside the standard's choice, in units of the first bet; 0 if that is not known."""
        return self.priced.cost(self.played, self.wanted) or 0.0

    @property
    def gain(self) -> float:
        """A chart's play is not always the best for the cards left, so a miss may even gain."""
        return (self.wanted and self.priced.cost(self.wanted, self.played)) or 0.0


@dataclass(frozen=True, slots=True)
class Judge:
    standard: Standard
    game: CountedGame
    own: OwnChart | None
    indices: IndexSet

    @classmethod
    def of(
        cls,
        standard: Standard,
        game: CountedGame,
        plan: Plan,
        own: OwnChart | None,
        control: Control,
    ) -> "Judge":
        """Finding the best indices takes about a second."""
        if standard is Standard.INDICES:
            chart = own if plan.own_chart else None
            return cls(standard, game, chart, chosen_indices(game, plan.indices, control))
        if standard is Standard.OWN_CHART and own is None:
            raise InputError("you have no chart of your own yet: make one on the Strategy page")
        return cls(standard, game, own if standard is Standard.OWN_CHART else None, IndexSet())

    def grade(
        self,
        sitting: Sitting,
        offer: Offer,
        played: Chosen,
        control: Control,
        choices: Sequence[Chosen] = (),
    ) -> Grade:
        """`choices` are those that were offered, if they were not all that the rules allow."""
        sitting = Sitting(sitting.game, sitting.table)
        priced = price(sitting, offer, control)
        if choices:
            offered = {each: value for each, value in priced.values.items() if each in choices}
            priced = priced._replace(values=offered)
        unseen, counting = sitting.table.next_shoe, self.game.count
        count = counting.whole(counting.running(unseen), unseen.size)
        wanted: Chosen | None
        wanted, indices = self._by_the_book(sitting, offer, count, choices, control)
        if self.standard is Standard.PERFECT:
            wanted = priced.best
        then = None
        if wanted is Call.PLAY_ON:
            plays = [each for each in sitting.actions if each is not Action.SURRENDER]
            later = self.grade(sitting, Offer.PLAY, plays[0], control, plays).wanted
            then = later if isinstance(later, Action) else None
        return Grade(
            sitting=sitting,
            offer=offer,
            standard=self.standard,
            played=played,
            wanted=wanted,
            then=then,
            priced=priced,
            count=count,
            indices=indices,
        )

    def _by_the_book(
        self,
        sitting: Sitting,
        offer: Offer,
        count: int,
        choices: Sequence[Chosen],
        control: Control,
    ) -> tuple[Chosen, tuple[IndexPlay, ...]]:
        question = sitting.question
        if offer is Offer.INSURANCE or question is None:
            index = self.indices.find(None)
            shown = (insurance_play(index),) if index else ()
            return Call.INSURE if count in self.indices.insurance else Call.DECLINE, shown
        allowed = [each for each in choices if isinstance(each, Action) and offer is Offer.PLAY]
        advice = advise(self.game, self.indices, question, control, self.own, allowed)
        plays_on = offer is Offer.EARLY_SURRENDER and advice.action is not Action.SURRENDER
        bearing = tuple(each for each in advice.indices if each.action != INSURE)
        return Call.PLAY_ON if plays_on else advice.action, bearing
