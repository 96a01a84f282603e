"""The player's edge before the deal."""

import threading
import time
from collections.abc import Iterator
from itertools import combinations_with_replacement

from cachetools import LRUCache, cached

from upcard.blackjack._kernel.whole_round import Round
from upcard.blackjack.compiled.book import compiled, memories
from upcard.blackjack.compiled.suits import suit_gains
from upcard.blackjack.perfect import MOST_BYTES, Nets, SplitHands, checked_costs
from upcard.blackjack.results import RoundAnalysis
from upcard.blackjack.rules import Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Action, Hand
from upcard.blackjack.runout import Counts, RunOut, pips, pips_needed, split_may_run_out
from upcard.cards import Rank, Value
from upcard.control import Control
from upcard.errors import NoValueError
from upcard.pool import results_in_order
from upcard.shoe import Shoe
from upcard.threads import enlist, thread_count

CACHED_ROUNDS = 1024
CARDS_IN_A_DEAL = 4
_NO_EDGE = "the next round has no exact edge"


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
    control.check()
    edge = cached_edge(shoe, rules, thread_count(threads), control)
    control.check()
    return RoundAnalysis(
        ev=edge,
        split_strategy=rules.split_strategy,
        split_fallback=falls_back(shoe, rules),
        seconds=time.perf_counter() - started,
    )


@cached(
    LRUCache(CACHED_ROUNDS),
    key=lambda shoe, rules, *_: (shoe, shoe.origin, rules),
    lock=threading.Lock(),
)
def cached_edge(shoe: Shoe, rules: Rules, threads: int, control: Control) -> float:
    return solve_round(shoe, rules, threads, control)[1]


def solve_round(
    shoe: Shoe,
    rules: Rules,
    threads: int,
    control: Control | None = None,
    *,
    edge_only: bool = True,
) -> tuple[Round, float]:
    """Every deal's values, and the edge. For the edge alone, hopeless splits are not valued."""
    check_round_can_finish(shoe, rules)
    splits = perfect_splits(shoe, rules)
    nets = list(_solve_splits(splits, control or Control(), threads)) if splits else []
    game = compiled(rules)
    gains = suit_gains(game, shoe)
    tasks = Round(memories.main, game.pays(), shoe.counts, gains, threads, edge_only)
    enlist(threads - 1, lambda: tasks.work(memories.scratch))
    tasks.finish(memories.scratch)
    for split, net in zip(splits, nets, strict=True):
        tasks.set_split(split.hand.cards[0] - 1, split.up - 1, net)
    return tasks, tasks.edge()


def falls_back(shoe: Shoe, rules: Rules) -> bool:
    """Whether so few cards are left that some split is valued as `perfect` unasked."""
    return rules.split_strategy is not SplitStrategy.PERFECT and bool(short_splits(shoe, rules))


def perfect_splits(shoe: Shoe, rules: Rules) -> list[SplitHands]:
    """Those that the round values as `perfect`."""
    if rules.split_strategy is SplitStrategy.PERFECT:
        return list(_splits(shoe, rules))
    return short_splits(shoe, rules)


def short_splits(shoe: Shoe, rules: Rules) -> list[SplitHands]:
    """Those for which a fixed way of playing is not sure to have enough cards."""
    if pips(shoe.counts) >= pips_needed(rules, rules.max_hands):
        return []
    return [
        split
        for split in _splits(shoe, rules)
        if split_may_run_out(rules, split.counts, split.up, split.hand.cards[0])
    ]


def _splits(shoe: Shoe, rules: Rules) -> Iterator[SplitHands]:
    for up in Value:
        run_out = _run_out(rules, up)
        for pair in Value:
            if _left_in_play(shoe, run_out, up, (pair, pair)) and Action.SPLIT in (
                rulebook.moves_against(rules, Hand((pair, pair)), up)
            ):
                counts = tuple(
                    n - 2 * (card is pair) for card, n in zip(Value, shoe.counts, strict=True)
                )
                yield SplitHands.of_pair(rules, counts, up, rulebook.dealer_peeks(rules, up), pair)


def _solve_splits(splits: list[SplitHands], control: Control, threads: int) -> Iterator[float]:
    costs = checked_costs(splits)
    room = int(MOST_BYTES // max(cost.bytes for cost in costs))
    done, total = [0.0] * len(splits), sum(cost.states for cost in costs)

    def solve(number: int) -> Nets:
        def note(share: float) -> None:
            done[number] = share * costs[number].states
            control.report(sum(done) / total)

        nets = splits[number].solve(Control(note))
        note(1)
        return nets

    solved = results_in_order(solve, range(len(splits)), control, min(threads, room))
    for split, nets in zip(splits, solved, strict=True):
        if Action.HIT not in nets.by_action:
            raise _refusal(Action.SPLIT, split.hand.cards * 2, split.up)
        yield nets.by_action[Action.HIT]


def check_round_can_finish(shoe: Shoe, rules: Rules) -> None:
    """Refuse a shoe in which any action but a split could run out of cards, on any deal."""
    if pips(shoe.counts) >= pips_needed(rules, 1):
        return
    if shoe.size < CARDS_IN_A_DEAL:
        raise NoValueError(f"{_NO_EDGE}: too few cards are left to deal it")
    for up in Value:
        run_out = _run_out(rules, up)
        for cards in combinations_with_replacement(Value, 2):
            if left := _left_in_play(shoe, run_out, up, cards):
                for action in rulebook.moves_against(rules, Hand(cards), up):
                    if run_out.reason(action, left, Hand(cards)):
                        raise _refusal(action, cards, up)


def _run_out(rules: Rules, up: Value) -> RunOut:
    return RunOut(rules, up, rulebook.dealer_peeks(rules, up))


def _left_in_play(
    shoe: Shoe, run_out: RunOut, up: Value, cards: tuple[Value, ...]
) -> Counts | None:
    """None if the deal cannot come, or is never played."""
    left = list(shoe.counts)
    for card in (up, *cards):
        left[card - 1] -= 1
    return None if min(left) < 0 or run_out.must_have_blackjack(tuple(left)) else tuple(left)


def _refusal(action: Action, cards: tuple[Value, ...], up: Value) -> NoValueError:
    first, second, against = (Rank(card).label for card in (*cards, up))
    return NoValueError(
        f"{_NO_EDGE}: the cards could run out ({action} on {first},{second} against {against})"
    )
