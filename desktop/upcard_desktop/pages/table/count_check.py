"""Sets the count's play beside the exact answer. It loads NumPy, so only a worker imports it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from upcard.blackjack.actions import TIE
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action, Ending
from upcard.blackjack.rules.wording import action_name
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Question
from upcard.control import Control
from upcard.counting.advice import Advice, advise
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import INSURE, IndexPlay
from upcard.counting.indices import WantedIndices


class Difference(NamedTuple):
    # What the count does, as in "hit" or "decline insurance".
    play: str
    # As a share of the first bet.
    cost: float
    # The indices in use that bear on the choice; with none, the play is the chart's.
    indices: Sequence[IndexPlay]


def differences(
    game: CountedGame,
    indices: WantedIndices,
    question: Question,
    exact: HandAnalysis,
    control: Control,
    own: OwnChart | None = None,
) -> list[Difference]:
    """Insurance first, if `exact` values it. A tie is no difference."""
    advice = advise(game, indices, question, control, own)
    found = (*_insurance(advice, exact), *_play(advice, exact, question))
    return [difference for difference in found if difference.cost > TIE]


def _insurance(advice: Advice, exact: HandAnalysis) -> Iterator[Difference]:
    if exact.insurance is not None:
        index = [each for each in advice.indices if each.action == INSURE]
        if advice.insures:
            yield Difference("insure", -exact.insurance, index)
        else:
            yield Difference("decline insurance", exact.insurance, index)


def _play(advice: Advice, exact: HandAnalysis, question: Question) -> Iterator[Difference]:
    if exact.best is None:
        return
    chosen, best = advice.action, exact.best
    cost = exact.ev[best] - exact.ev[chosen]
    if exact.before_peek is not None:
        surrender, play_on = exact.before_peek["surrender"], exact.before_peek["play_on"]
        if chosen is Action.SURRENDER:
            cost = play_on - surrender
        elif surrender > play_on:
            # The values of the other plays are from after the peek.
            best, blackjack = Action.SURRENDER, _chance_of_blackjack(question)
            beaten = rulebook.outcome(question.rules, question.played, Ending.BLACKJACK).net
            cost = surrender - ((1 - blackjack) * exact.ev[chosen] + blackjack * beaten)
    bearing = [
        each
        for each in advice.indices
        if each.action != INSURE and _decides(Action(each.action), {chosen, best})
    ]
    yield Difference(action_name(chosen, question.doubles > 0).lower(), cost, bearing)


def _chance_of_blackjack(question: Question) -> float:
    unseen = question.shoe.without((question.up, *question.hand))
    hole = rulebook.blackjack_hole(question.up.points)
    return unseen.counts[hole - 1] / unseen.size if hole else 0


def _decides(action: Action, between: set[Action]) -> bool:
    if action is Action.STAND:
        return between == {Action.STAND, Action.HIT}
    return action in between
