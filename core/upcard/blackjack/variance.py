"""The exact variance of a round, and the chance of each net win."""

import math
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from upcard.blackjack._kernel.memory import Memory
from upcard.blackjack.compiled.book import compiled, memories
from upcard.blackjack.compiled.pays import Measure
from upcard.blackjack.compiled.suits import suit_gains
from upcard.blackjack.perfect import SplitHands
from upcard.blackjack.perfect_spread import check_spread_fits, perfect_spread
from upcard.blackjack.round import falls_back, perfect_splits, solve_round
from upcard.blackjack.rules import Rules, SplitStrategy, rulebook
from upcard.blackjack.rules.game import check_game
from upcard.blackjack.rules.hands import Ending, Hand
from upcard.blackjack.runout import split_may_run_out
from upcard.blackjack.split_spread import Spread, fixed_spread
from upcard.cards import Rank, Value
from upcard.control import Control
from upcard.pool import results_in_order
from upcard.shoe import Shoe
from upcard.threads import thread_count

# A chance is a difference of sums, so anything smaller is what rounding leaves of an impossibility.
_LEAST_CHANCE = 1e-15


@dataclass(frozen=True, slots=True, kw_only=True)
class NetWin:
    net: float
    chance: float


@dataclass(frozen=True, slots=True, kw_only=True)
class VarianceAnalysis:
    """For the round as `analyze_round` plays it, without insurance."""

    ev: float
    variance: float
    # Lowest first. None where `cdp1` or `cdz` can split a pair into more than two hands.
    net_wins: list[NetWin] | None
    split_strategy: SplitStrategy
    split_fallback: bool
    seconds: float = field(compare=False)


@cache
def _netting(net: float) -> Measure:
    """One function for each net win, so that its pays are compiled once."""
    return lambda outcome: outcome.net == net


def analyze_variance(shoe: Shoe, rules: Rules, *, threads: int | None = None) -> VarianceAnalysis:
    """The exact edge and variance of a round, and the chance of each net win."""
    return value_variance(shoe, rules, Control(), threads)


def value_variance(
    shoe: Shoe, rules: Rules, control: Control, threads: int | None = None
) -> VarianceAnalysis:
    started = time.perf_counter()
    check_game(shoe, rules)
    game, perfect = compiled(rules), perfect_splits(shoe, rules)
    for split in perfect:
        check_spread_fits(split)
    share = 0.25 if perfect else 0
    tasks, edge = solve_round(shoe, rules, thread_count(threads), control.within(0, share))
    unsplit = {each.net for kind in game.kinds if not kind.hand.is_split for each in kind.outcomes}
    chances: Counter[float] = Counter()
    for net in sorted(unsplit):
        gains = suit_gains(game, shoe, _netting(net))
        chances[float(net)] = tasks.score(memories.scratch, game.pays(_netting(net)), gains)  # type: ignore[assignment]
    squares = [net**2 * chance for net, chance in chances.items()]

    dealt = tasks.splits()
    splits = [_split(shoe, rules, Value(pair + 1), Value(up + 1)) for pair, up, _ in dealt]
    stopping = control.within()
    # Each perfect split may take all the memory that is allowed.
    workers = 1 if rules.split_strategy is SplitStrategy.PERFECT else threads
    spreads = results_in_order(lambda split: _spread(split, stopping), splits, control, workers)
    is_whole = True
    for done, ((_, _, chance), spread) in enumerate(zip(dealt, spreads, strict=True), 1):
        squares.append(chance * spread.mean_square)
        is_whole &= spread.chances is not None
        chances.update({net: chance * each for net, each in (spread.chances or {}).items()})
        control.report(share + (1 - share) * done / len(splits))
    wins = [NetWin(net=net + 0.0, chance=chances[net]) for net in sorted(chances)]
    return VarianceAnalysis(
        ev=edge,
        variance=max(math.fsum(squares) - edge**2, 0.0),
        net_wins=[win for win in wins if win.chance > _LEAST_CHANCE] if is_whole else None,
        split_strategy=rules.split_strategy,
        split_fallback=falls_back(shoe, rules),
        seconds=time.perf_counter() - started,
    )


def split_chances(
    shoe: Shoe, rules: Rules, up: Value, pair: Value, control: Control
) -> dict[str, float] | None:
    """How often splitting a dealt pair ends ahead, level and behind, as `analyze_hand` values it.

    None where VarianceAnalysis would have no `net_wins`. The split must have a value.
    """
    split = _split(shoe, rules, pair, up)
    if _is_perfect(split):
        check_spread_fits(split)
    elif split.resplits and split.counts[pair - 1] > (pair is up):
        return None
    chances = _spread(split, control).chances or Counter()
    hole = rulebook.blackjack_hole(up)
    if hole and not split.peeked and rulebook.blackjack_ignores_play(rules, up):
        size, lost = (
            sum(split.counts),
            rulebook.outcome(rules, Hand((pair, pair)), Ending.BLACKJACK),
        )
        chances.update(
            {lost.net: split.counts[up - 1] * split.counts[hole - 1] / size / (size - 1)}
        )
    total = chances.total()
    return {
        name: max(
            sum(each for net, each in chances.items() if (net > 0) - (net < 0) == sign) / total, 0.0
        )
        for name, sign in {"win": 1, "push": 0, "lose": -1}.items()
    }


def _split(shoe: Shoe, rules: Rules, pair: Value, up: Value) -> SplitHands:
    counts = shoe.without([Rank(pair)] * 2).counts
    return SplitHands.of_pair(rules, counts, up, rulebook.dealer_peeks(rules, up), pair)


def _is_perfect(split: SplitHands) -> bool:
    return split.rules.split_strategy is SplitStrategy.PERFECT or split_may_run_out(
        split.rules, split.counts, split.up, split.hand.cards[0]
    )


def _spread(split: SplitHands, control: Control) -> Spread:
    if _is_perfect(split):
        return perfect_spread(split, control)
    # Its own memory, which is large, and goes when it is done.
    return fixed_spread(split, (Memory(), memories.scratch))
