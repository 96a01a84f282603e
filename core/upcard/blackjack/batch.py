"""The edge of many shoes. Chunks of them share the cores, unless their splits are perfect."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from upcard.blackjack.round import CARDS_IN_A_DEAL, falls_back, solve_round
from upcard.blackjack.rules import Rules, SplitStrategy
from upcard.blackjack.rules.game import check_rules
from upcard.blackjack.rules.rulebook import insurance_value
from upcard.cards import Rank, Value
from upcard.checks import int_if_whole
from upcard.control import Control
from upcard.errors import InputError, NoValueError
from upcard.pool import generator_threads, results_in_order
from upcard.shoe import MAX_CARDS, Shoe
from upcard.threads import thread_count

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_SHOES_A_LOCAL_TASK = 16
_SHOES_A_REMOTE_TASK = 256
# Fewer shoes than fill this many tasks are cut finer, so that every worker has some.
_FEWEST_TASKS = 64
_ROWS_A_CHECK = 2**14
_SHAPE = "counts must have a row for each shoe, of 10 counts (A, 2 to 9, ten-valued) or 13 (A to K)"


class ShoeValue(NamedTuple):
    """NaN stands for a figure that does not exist."""

    ev: float
    insurance: float
    # Why there is no `ev`; otherwise empty.
    unavailable: str
    split_fallback: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class ShoesAnalysis:
    # The player's edge before the deal, without insurance; NaN for a shoe with no value.
    ev: "NDArray[np.float64]"
    # The half-stake side bet under an ace, whatever the player holds; NaN if it cannot arise.
    insurance: "NDArray[np.float64]"
    # For the index of each NaN in `ev`, the reason.
    unavailable: dict[int, str]
    split_strategy: SplitStrategy
    # For each shoe, as in RoundAnalysis.
    split_fallback: "NDArray[np.bool_]"
    seconds: float


def analyze_shoes(
    counts: "ArrayLike",
    rules: Rules,
    *,
    threads: int | None = None,
    executor: Executor | None = None,
) -> ShoesAnalysis:
    """The exact edge of each row of `counts`: 10 counts (A, 2 to 9, ten-valued) or 13 (A to K).

    The work runs on `executor`, or else on `threads` threads (default: all cores). Neither
    changes an answer, and each is that of `analyze_round`.
    """
    import numpy as np

    started = time.perf_counter()
    check_rules(rules)
    table = _checked_table(counts)
    step = min(shoes_a_task(rules, executor), len(table) // _FEWEST_TASKS + 1)
    chunks = (
        table[first : first + step].astype(int).tolist() for first in range(0, len(table), step)
    )
    ev, insurance = np.empty(len(table)), np.empty(len(table))
    fallback = np.zeros(len(table), bool)
    unavailable = {}
    done = value_chunks(chunks, rules, Control(), threads, executor)
    for index, value in enumerate(value for chunk in done for value in chunk):
        ev[index], insurance[index] = value.ev, value.insurance
        fallback[index] = value.split_fallback
        if value.unavailable:
            unavailable[index] = value.unavailable
    return ShoesAnalysis(
        ev=ev,
        insurance=insurance,
        unavailable=unavailable,
        split_strategy=rules.split_strategy,
        split_fallback=fallback,
        seconds=time.perf_counter() - started,
    )


def shoes_a_task(rules: Rules, executor: Executor | None) -> int:
    """Few enough to stop promptly, and enough to be worth sending."""
    if _has_perfect_splits(rules):
        return 1
    return _SHOES_A_LOCAL_TASK if executor is None else _SHOES_A_REMOTE_TASK


def value_chunks(
    chunks: Iterable[Sequence[Sequence[int]]],
    rules: Rules,
    control: Control,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Iterator[list[ShoeValue]]:
    """The values of each chunk of valid counts, in order."""
    if executor is None and _has_perfect_splits(rules):
        return _value_in_turn(chunks, rules, control, thread_count(threads))
    # A stop cannot reach another process.
    work = partial(_value_chunk, rules, 1, Control() if executor else control.within())
    return results_in_order(work, chunks, control, threads, executor)


def _has_perfect_splits(rules: Rules) -> bool:
    return rules.split_strategy is SplitStrategy.PERFECT and rules.max_hands > 1


def _value_in_turn(
    chunks: Iterable[Sequence[Sequence[int]]], rules: Rules, control: Control, threads: int
) -> Iterator[list[ShoeValue]]:
    """The threads share one shoe's splits, as many at once as the limit on memory allows."""
    stopping = Control()
    with generator_threads(1) as worker:
        try:
            work = partial(_value_chunk, rules, threads, stopping)
            yield from results_in_order(work, chunks, control, executor=worker)
        finally:
            stopping.cancel()


def _value_chunk(
    rules: Rules, threads: int, control: Control, chunk: Sequence[Sequence[int]]
) -> list[ShoeValue]:
    return [_value_shoe(Shoe(tuple(counts)), rules, threads, control) for counts in chunk]


def _value_shoe(shoe: Shoe, rules: Rules, threads: int, control: Control) -> ShoeValue:
    control.check()
    insurance = _insurance_before_deal(shoe)
    try:
        edge = solve_round(shoe, rules, threads, control)[1]
        return ShoeValue(edge, insurance, "", falls_back(shoe, rules))
    except NoValueError as error:
        return ShoeValue(math.nan, insurance, str(error))


def _insurance_before_deal(shoe: Shoe) -> float:
    if not shoe.counts[Value.ACE - 1] or shoe.size < CARDS_IN_A_DEAL:
        return math.nan
    return insurance_value(shoe.counts[Value.TEN - 1], shoe.size - 1)


def _checked_table(counts: "ArrayLike") -> "NDArray[np.number]":
    """Finds any bad count before the work starts, rather than hours into it."""
    import numpy as np

    try:
        table = np.asarray(counts)
    except ValueError:
        raise InputError(f"{_SHAPE}, and all rows of one length") from None
    if table.dtype.kind in "SU":
        # One piece of text turns every count into text, and the first would get the blame.
        table = np.asarray(counts, object)
    if table.shape == (0,):
        return table
    if table.ndim != 2 or table.shape[1] not in (len(Value), len(Rank)):
        raise InputError(f"{_SHAPE}, not the shape {table.shape}")
    for first in range(0, len(table), _ROWS_A_CHECK):
        block = table[first : first + _ROWS_A_CHECK]
        suspect = np.ones(len(block), bool)
        if block.dtype.kind in "iuf":
            in_range = (block >= 0) & (block == np.floor(block))
            with np.errstate(over="ignore", invalid="ignore"):
                sizes = block.sum(axis=1, dtype=float)
            suspect = ~in_range.all(axis=1) | (sizes > MAX_CARDS)
        for index in np.flatnonzero(suspect):
            try:
                Shoe.from_counts(map(int_if_whole, block[index].tolist()))
            except InputError as error:
                raise InputError(f"counts[{first + index}]: {error}") from None
    return table
