"""What a counter would do with the hand on the table, to set beside the exact answer."""

from dataclasses import dataclass
from functools import lru_cache

from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import Row
from upcard.blackjack.strategy.solver import best_strategy
from upcard.blackjack.table import Question
from upcard.control import Control
from upcard.counting.gains import Decision
from upcard.counting.game import CountedGame
from upcard.counting.indices import Ranked, deviations_of, rank_indices
from upcard.shoe import Shoe


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    action: Action
    # None unless the up card is an ace.
    insures: bool | None
    # The whole count, with the hand and the up card seen.
    count: int
    # The indices in use for this hand and up card, and that for insurance.
    indices: tuple[Ranked, ...]


def advise(game: CountedGame, indices: int, question: Question, control: Control) -> Advice:
    """The full shoe's chart, changed by the most valuable `indices`."""
    known = rank_indices(game, control, 1)[:indices] if indices else ()
    deviations = deviations_of(known)
    unseen = question.shoe.without((question.up, *question.hand))
    count = game.count.whole(game.count.running(unseen), unseen.size)
    up = question.up.points
    strategy = deviations.strategy_at(_chart(game.shoe, game.rules), count)
    return Advice(
        action=strategy.action(question.played, up, question.moves),
        insures=count in deviations.insurance if rulebook.offers_insurance(up) else None,
        count=count,
        indices=tuple(
            each for each in known if not each.decision or _covers(each.decision, question)
        ),
    )


def _covers(decision: Decision, question: Question) -> bool:
    hand = question.played
    # A pair splits again as it would have at first, whoever's bet it carries.
    row = Row.of_hand(Hand(hand.cards) if decision.action is Action.SPLIT else hand)
    longer = decision.limit is not None and len(hand.cards) >= decision.limit
    return (decision.row, decision.up) == (row, question.up.points) and longer == decision.longer


@lru_cache(maxsize=8)
def _chart(shoe: Shoe, rules: Rules) -> Strategy:
    return best_strategy(shoe, rules)[0]
