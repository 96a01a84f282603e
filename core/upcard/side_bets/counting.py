"""Whether a side bet can be counted: its exact edge before each round of the simulator's shoes."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.cards import Rank, Suit, Value
from upcard.checks import Choice, flag, real_number, whole_number
from upcard.control import Control
from upcard.counting.count import LARGEST_TAG, Count
from upcard.counting.game import CountedGame
from upcard.counting.simulation import Dealing, Trial
from upcard.errors import InputError
from upcard.pool import results_in_order
from upcard.side_bets.bets import SideBet
from upcard.side_bets.limits import FEWEST_SAMPLES, MOST_SAMPLES
from upcard.side_bets.odds import pays_of, value_side_bet
from upcard.side_bets.outcomes import Grain, Mask
from upcard.side_bets.tags import best_tags, correlation
from upcard.side_bets.terms import compile_terms
from upcard.side_bets.unseen import CARDS, RANK_OF, VALUE_OF, Numbers, Unseen

# Part of what a seed means.
_ROUNDS_A_TASK = 2048
_CARDS_A_SEAT = 2.7
_SHOES_AT_ONCE = 128
_FEWEST_SHOES = 30
# A win of less than this many bets in 100 rounds beats nothing.
LEAST_WIN = 0.05


class Beaten(Choice):
    """The least that it takes."""

    BY_THE_COUNT = "by_the_count"
    BY_RANKS = "by_ranks"  # knowing how many of each rank are left
    BY_SUITS = "by_suits"  # knowing every card
    NEVER = "never"


@dataclass(frozen=True, slots=True, kw_only=True)
class Chosen:
    """Betting 1 on some rounds. Each error is one standard error, from the choice of shoes."""

    frequency: float
    frequency_error: float
    # The mean edge of those bets; None if there are none.
    edge: float | None
    edge_error: float | None
    # In 100 rounds dealt.
    win: float
    win_error: float


@dataclass(frozen=True, slots=True, kw_only=True)
class SideBetCount:
    beaten: Beaten
    # For each rank, and how closely they follow its effect of removal. None if no rank differs.
    tags: dict[str, float] | None
    correlation: float | None
    # The true count to bet from; None if no count gains.
    bet_from: int | None
    by_count: Chosen
    knowing_ranks: Chosen
    knowing_cards: Chosen
    # The rounds that were valued.
    samples: int
    seed: int
    seconds: float = field(compare=False)


class _Rounds(NamedTuple):
    shoe: Numbers
    true_count: Numbers
    # The edge given every card seen, and given only their ranks.
    edge: Numbers
    edge_by_ranks: Numbers


@dataclass(frozen=True, slots=True)
class _Sampler:
    game: CountedGame
    bet: SideBet
    tags: tuple[float, ...]
    dealing: Dealing
    shoes: int
    late_rounds: int

    def value_stream(self, stream: int) -> _Rounds:
        shoe, left = self._cards_left(stream)
        unseen, full = Unseen.known(left), np.array(self._pack)[:, None]
        terms = compile_terms(self.bet.conditions, self.game.rules)
        edges = _edges_of(self.bet, self.game.rules)

        def valued(cards: Unseen) -> Numbers:
            starts = range(0, len(shoe), _SHOES_AT_ONCE)
            parts = (Unseen(*(it[:, at : at + _SHOES_AT_ONCE] for it in cards)) for at in starts)
            return np.concatenate([edges(part) for part in parts])

        by_ranks = edge = valued(unseen)
        if Grain.CARD in terms.grains:
            by_ranks = valued(unseen._replace(copies=np.full_like(left, self.game.decks)))
        running = np.array(self.tags) @ (full - unseen.ranks)
        # Any balanced count is divided and rounded alike.
        dividing = Count(rounding=self.game.count.rounding, estimate=self.game.count.estimate)
        counts = dividing.rounded(running, left.sum(axis=0))
        kept = ~np.isnan(edge)
        return _Rounds((shoe + stream * self.shoes)[kept], counts[kept], edge[kept], by_ranks[kept])

    def _cards_left(self, stream: int) -> tuple[Numbers, Numbers]:
        """Each round's shoe, and its cards. The simulator deals only their values."""
        data = self.dealing.deals(stream, self.shoes, self.late_rounds)
        values, starts = np.frombuffer(data, np.uint8).reshape(self.shoes, 2, -1).transpose(1, 0, 2)
        full = np.repeat(self._pack, len(Suit)) // len(Suit)
        labels = np.repeat(np.arange(len(CARDS)), full)
        chance = np.random.default_rng([self.dealing.meaning.seed, stream])
        mixed = labels[np.argsort(VALUE_OF[RANK_OF[labels]] + chance.random(values.shape))]
        cards = np.empty_like(mixed)
        np.put_along_axis(cards, np.argsort(values, kind="stable"), mixed, axis=1)
        # Each round takes the cards up to the next, so the shoes before it add up to whole shoes.
        rounds = np.cumsum(starts.ravel(), dtype=np.intp) - 1
        taken = np.bincount(
            rounds * len(CARDS) + cards.ravel(), minlength=(rounds[-1] + 1) * len(CARDS)
        )
        taken = taken.reshape(-1, len(CARDS))
        shoe = np.nonzero(starts)[0]
        left = (shoe[:, None] + 1) * full - (np.cumsum(taken, axis=0) - taken)
        return shoe.astype(float), np.ascontiguousarray(left.T, float)

    @property
    def _pack(self) -> tuple[int, ...]:
        return Game(self.game.decks, self.game.rules).pack.counts


@lru_cache(maxsize=1)
def _edges_of(bet: SideBet, rules: Rules) -> Callable[[Unseen], Numbers]:
    return compile_terms(bet.conditions, rules).edges_with(pays_of(bet))


def count_side_bet_live(
    game: CountedGame,
    bet: SideBet,
    samples: int,
    seed: int,
    control: Control,
    *,
    tags: Iterable[float] | None = None,
    seats: int = 1,
    late_round: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    interval: float = 0.2,
) -> Iterator[SideBetCount]:
    """The results so far, about every `interval` seconds, and last of all with about `samples`.

    Of the game's count it uses only the rounding and the estimate. With `late_round`, one more
    round is dealt after the cut card comes out.
    """
    started = time.perf_counter()
    samples = whole_number(samples, "the rounds to sample", FEWEST_SAMPLES, MOST_SAMPLES)
    late_round, seats = flag(late_round, "late_round"), Trial(game, seats=seats).seats
    removal = value_side_bet(game.shoe, game.rules, bet).removal
    effects = {rank: it for rank, it in zip(Rank, removal.values(), strict=True) if it is not None}
    best = best_tags(effects) if tags is None else None
    used = (best.tags if best else None) if tags is None else _checked_tags(tags, effects)
    rounds_a_shoe = 1 + late_round + game.cut / (_CARDS_A_SEAT * (seats + 1))
    shoes = math.ceil(_ROUNDS_A_TASK / rounds_a_shoe)
    dealing = Dealing.of(Trial(game, seats=seats), seed)
    sampler = _Sampler(game, bet, used or (0,) * len(Rank), dealing, shoes, late_round)
    streams = range(max(math.ceil(samples / _ROUNDS_A_TASK), math.ceil(_FEWEST_SHOES / shoes)))
    parts, due = [], started + interval
    for part in results_in_order(sampler.value_stream, streams, control, threads, executor):
        parts.append(part)
        control.report(len(parts) / len(streams))
        if time.perf_counter() < due and len(parts) < len(streams):
            continue
        rounds = _Rounds(*map(np.concatenate, zip(*parts, strict=True)))
        bet_from = _best_count(rounds)
        counted = _chosen(
            rounds,
            rounds.edge_by_ranks,
            rounds.true_count >= (math.inf if bet_from is None else bet_from),
        )
        ranks, cards = (_chosen(rounds, it, it > 0) for it in (rounds.edge_by_ranks, rounds.edge))
        ways = zip(Beaten, (counted, ranks, cards), strict=False)
        yield SideBetCount(
            beaten=next((way for way, it in ways if it.win > LEAST_WIN), Beaten.NEVER),
            tags={rank.symbol: used[rank - 1] for rank in effects} if used else None,
            correlation=correlation(used, effects) if used else None,
            bet_from=bet_from,
            by_count=counted,
            knowing_ranks=ranks,
            knowing_cards=cards,
            samples=len(rounds.edge),
            seed=seed,
            seconds=time.perf_counter() - started,
        )
        due = time.perf_counter() + interval


def is_clear(count: SideBetCount) -> bool:
    """Whether each win that decides the verdict is over two standard errors from the threshold."""
    ways = (count.by_count, count.knowing_ranks, count.knowing_cards)
    deciding = ways[: list(Beaten).index(count.beaten) + 1]
    return all(abs(way.win - LEAST_WIN) > 2 * way.win_error for way in deciding)


def _checked_tags(tags: Iterable[float], effects: Iterable[Rank]) -> tuple[float, ...]:
    given = [real_number(tag, "a tag", -LARGEST_TAG, LARGEST_TAG) for tag in tags]
    if len(given) not in (len(Value), len(Rank)):
        raise InputError(f"a count needs 10 tags (A, 2 to 9, ten-valued) or 13, not {len(given)}")
    by_rank = tuple(given[min(rank, len(given)) - 1] for rank in Rank)
    if total := math.fsum(by_rank[rank - 1] for rank in effects):
        raise InputError(f"a true count's tags must sum to 0 over the ranks, not {total:g}")
    return by_rank


def _best_count(rounds: _Rounds) -> int | None:
    counts, place = np.unique(rounds.true_count, return_inverse=True)
    from_each = np.cumsum(np.bincount(place, rounds.edge_by_ranks)[::-1])[::-1]
    return int(counts[from_each.argmax()]) if from_each.max() > 0 else None


def _chosen(rounds: _Rounds, edge: Numbers, bets: Mask) -> Chosen:
    """Rounds of one shoe are alike, so the errors come from the spread between shoes."""
    _, shoe = np.unique(rounds.shoe, return_inverse=True)
    dealt, made, won = (np.bincount(shoe, each).astype(float) for each in (None, bets, bets * edge))
    frequency, win = _ratio(made, dealt), _ratio(100 * won, dealt)
    mean = _ratio(won, made) if made.any() else (None, None)
    return Chosen(
        frequency=frequency[0],
        frequency_error=frequency[1],
        edge=mean[0],
        edge_error=mean[1],
        win=win[0],
        win_error=win[1],
    )


def _ratio(top: Numbers, bottom: Numbers) -> tuple[float, float]:
    ratio = float(top.sum() / bottom.sum())
    return ratio, float(np.linalg.norm(top - ratio * bottom) / bottom.sum())
