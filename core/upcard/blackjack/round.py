"""The player's edge before the deal."""

import threading
import time
from itertools import combinations_with_replacement

from cachetools import LRUCache, cached

from upcard.blackjack._kernel.whole_round import Round
from upcard.blackjack.compiled.book import compiled, memories
from upcard.blackjack.compiled.suits import suit_gains
from upcard.blackjack.results import RoundAnalysis
from upcard.blackjack.rules import Rules, rulebook
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Hand
from upcard.blackjack.runout import RunOut, pips, pips_needed
from upcard.cards import Rank, Value
from upcard.control import Control
from upcard.errors import NoValueError
from upcard.shoe import Shoe
from upcard.threads import enlist, thread_count

CACHED_ROUNDS = 1024
CARDS_IN_A_DEAL = 4


def analyze_round(shoe: Shoe, rules: Rules, *, threads: int | None = None) -> RoundAnalysis:
    """The exact edge, from every two-card hand against every up card.

    `threads` defaults to all cores, and never changes the answer.
    """
    return value_round(shoe, rules, Control(), threads)


def value_round(
    shoe: Shoe, rules: Rules, control: Control, threads: int | None = None
) -> RoundAnalysis:
    started = time.perf_counter()
    check_game(shoe, rules)
    # An analysis takes a few milliseconds, so stopping on either side of it is prompt.
    control.check()
    edge = cached_edge(shoe, rules, thread_count(threads))
    control.check()
    return RoundAnalysis(
        ev=edge, split_strategy=rules.split_strategy, seconds=time.perf_counter() - started
    )


@cached(
    LRUCache(CACHED_ROUNDS),
    key=lambda shoe, rules, _: (shoe, shoe.origin, rules),
    lock=threading.Lock(),
)
def cached_edge(shoe: Shoe, rules: Rules, threads: int) -> float:
    return solve_round(shoe, rules, threads)[1]


def solve_round(
    shoe: Shoe, rules: Rules, threads: int, *, edge_only: bool = True
) -> tuple[Round, float]:
    """Every deal's values, and the edge. For the edge alone, hopeless splits are not valued."""
    check_round_can_finish(shoe, rules)
    game = compiled(rules)
    tasks = Round(
        memories.main, game.pays(), shoe.counts, suit_gains(game, shoe), threads, edge_only
    )
    enlist(threads - 1, lambda: tasks.work(memories.scratch))
    return tasks, tasks.edge(memories.scratch)


def check_round_can_finish(shoe: Shoe, rules: Rules) -> None:
    """Refuse a shoe in which any action on any deal could run out of cards."""
    if pips(shoe.counts) >= pips_needed(rules, rules.max_hands):
        return
    if shoe.size < CARDS_IN_A_DEAL:
        raise NoValueError("the round has no value: too few cards are left to deal it")
    # Pairs are the first to run out, and with a whole hand's pips to spare only they can.
    hands = [(value, value) for value in Value]
    if pips(shoe.counts) < pips_needed(rules, 1):
        hands += combinations_with_replacement(Value, 2)
    for up in Value:
        run_out = RunOut(rules, up, rulebook.dealer_peeks(rules, up))
        for cards in hands:
            left = list(shoe.counts)
            for card in (up, *cards):
                left[card - 1] -= 1
            if min(left) < 0 or run_out.must_have_blackjack(tuple(left)):
                continue
            for action in rulebook.moves_against(rules, Hand(cards), up):
                if run_out.reason(action, tuple(left), Hand(cards)):
                    first, second, against = (Rank(card).label for card in (*cards, up))
                    raise NoValueError(
                        "the round has no value: the cards could run out "
                        f"({action} on {first},{second} against {against})"
                    )
