"""What a counter would do with the hand on the table, to set beside the exact answer."""

from dataclasses import dataclass
from functools import lru_cache

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import ROWS, Row
from upcard.blackjack.strategy.solver import best_strategy
from upcard.blackjack.table import Question
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.game import CountedGame
from upcard.counting.indices import IndexPlay, deviations_of, find_indices, hand_name
from upcard.shoe import Shoe


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    action: Action
    # None unless the up card is an ace.
    insures: bool | None
    # The whole count, with the hand and the up card seen.
    count: int
    # The indices in use for this hand and up card.
    indices: tuple[IndexPlay, ...]


def advise(game: CountedGame, indices: int, question: Question, control: Control) -> Advice:
    """The full shoe's chart, changed by the most valuable `indices`."""
    known = find_indices(game, control, 1)[:indices] if indices else ()
    deviations = deviations_of(known)
    unseen = question.shoe.without((question.up, *question.hand))
    count = game.count.whole(game.count.running(unseen), unseen.size)
    up = question.up.points
    strategy = deviations.strategy_at(_chart(game.shoe, game.rules), count)
    row = Row.of_hand(question.played)
    cell = hand_name(row), up.symbol
    return Advice(
        action=strategy.action(question.played, up, question.moves),
        insures=count in deviations.insurance if up is Value.ACE else None,
        count=count,
        indices=tuple(play for play in known if (play.hand, play.up) == cell and row in ROWS),
    )


@lru_cache(maxsize=8)
def _chart(shoe: Shoe, rules: Rules) -> Strategy:
    return best_strategy(shoe, rules)[0]
