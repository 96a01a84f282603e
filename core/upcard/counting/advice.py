"""What a counter would do with the hand on the table, to set beside the exact answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.blackjack.rules import rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import Row
from upcard.blackjack.table import Question
from upcard.control import Control
from upcard.counting.deviations import Decision
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import IndexPlay, index_plays
from upcard.counting.indices import WantedIndices, chosen_indices


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    action: Action
    # None unless the up card is an ace.
    insures: bool | None
    # The whole count, with the hand and the up card seen.
    count: int
    # The indices in use for this hand and up card, and that for insurance.
    indices: tuple[IndexPlay, ...]


def advise(
    game: CountedGame,
    indices: WantedIndices,
    question: Question,
    control: Control,
    own: OwnChart | None = None,
    allowed: Sequence[Action] = (),
) -> Advice:
    """The user's chart or else the full shoe's best, changed by the indices.

    `allowed` narrows the moves that the rules allow.
    """
    chosen = chosen_indices(game, indices, control, 1)
    chart = played_strategy(game.shoe, game.rules, own)
    unseen = question.shoe.without((question.up, *question.hand))
    count = game.count.whole(game.count.running(unseen), unseen.size)
    up = question.up.points
    bearing = [
        index
        for each in chosen.by_cell(chart).values()
        for decision, index in each
        if _covers(decision, chart, question)
    ]
    return Advice(
        action=chosen.strategy_at(chart, count).action(
            question.played, up, allowed or question.moves
        ),
        insures=count in chosen.insurance if rulebook.offers_insurance(up) else None,
        count=count,
        indices=tuple(
            index_plays(chosen, chart, game.rules, filter(None, (chosen.find(None), *bearing)))
        ),
    )


def _covers(decision: Decision, chart: Strategy, question: Question) -> bool:
    hand, limit = question.played, decision.limit(chart)
    # A pair splits again as it would have at first, whoever's bet it carries.
    row = Row.of_hand(Hand(hand.cards) if decision.action is Action.SPLIT else hand)
    longer = limit is not None and len(hand.cards) >= limit
    return (decision.row, decision.up) == (row, question.up.points) and longer == decision.longer
