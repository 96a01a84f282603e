"""The most that knowing every card could gain, and the share of it that a count captures."""

import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from upcard.checks import whole_number
from upcard.control import Control
from upcard.counting.frequencies import Curve
from upcard.counting.game import CountedGame
from upcard.counting.indices import WantedIndices
from upcard.counting.limits import LARGEST_SEED, MOST_SHOES
from upcard.counting.sampling import SampledShoe, Sampler
from upcard.pool import results_in_order

# Under this many, a standard error is itself too rough to show.
_FEWEST_SHOES = 30
# A share's error comes from the shoes that the count misjudges, and with fewer it runs far too low.
_FEWEST_MISSES = 10
_SHOES_A_TASK = 2
_SHOES_A_REMOTE_TASK = 50
# Gains are differences of exact values, so anything smaller is rounding.
_NO_GAIN = 1e-12


@dataclass(frozen=True, slots=True, kw_only=True)
class Capture:
    """Gains in bets a round. Each error is one standard error, from the choice of shoes."""

    perfect: float
    perfect_error: float
    counted: float
    counted_error: float
    # `counted` over `perfect`; None if there is nothing to gain.
    share: float | None
    # None also while the count has misjudged too few shoes.
    share_error: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class CeilingAnalysis:
    shoes: list[SampledShoe]
    # Shoes that were left out because the cards could run out.
    skipped: int
    # From betting 1 on good shoes and nothing on the rest. None until there are enough shoes.
    betting: Capture | None
    # From departing from the chart, insurance included, with flat bets.
    play: Capture | None
    seed: int
    seconds: float = field(compare=False)


def ceiling_live(
    game: CountedGame,
    indices: WantedIndices,
    shoes: int,
    seed: int,
    control: Control,
    threads: int | None = None,
    executor: Executor | None = None,
    interval: float = 0.1,
) -> Iterator[CeilingAnalysis]:
    """The results so far, about every `interval` seconds, and last of all the whole run's."""
    started = time.perf_counter()
    numbers = range(whole_number(shoes, "the number of shoes", 1, MOST_SHOES))
    seed = whole_number(seed, "the seed", 0, LARGEST_SEED)
    work = partial(Sampler.of(game, indices, control, threads).value_shoes, seed)
    step = _SHOES_A_REMOTE_TASK if executor else _SHOES_A_TASK
    tasks = (numbers[first : first + step] for first in numbers[::step])
    valued: list[SampledShoe] = []
    done, due = 0, started + interval
    for batch in results_in_order(work, tasks, control, threads, executor):
        valued.extend(batch)
        done = min(done + step, len(numbers))
        control.report(done / len(numbers))
        if time.perf_counter() >= due or done == len(numbers):
            enough = len(valued) >= _FEWEST_SHOES
            yield CeilingAnalysis(
                shoes=list(valued),
                skipped=done - len(valued),
                betting=_betting(valued) if enough else None,
                play=_play(valued) if enough else None,
                seed=seed,
                seconds=time.perf_counter() - started,
            )
            due = time.perf_counter() + interval


def _play(shoes: Sequence[SampledShoe]) -> Capture:
    return _capture(
        np.array([shoe.ev + shoe.insurance_gain - shoe.chart_ev for shoe in shoes]),
        np.array([shoe.count_ev - shoe.chart_ev for shoe in shoes]),
    )


def _betting(shoes: Sequence[SampledShoe]) -> Capture:
    """Both bettors play by the count, so that only their bets differ."""
    edges = np.array([shoe.count_ev for shoe in shoes])
    counts = np.array([shoe.count for shoe in shoes])
    # With no count, the choice is to play every shoe or none.
    blind = edges * (edges.mean() > 0)
    choices = [side for count in np.unique(counts) for side in (counts >= count, counts < count)]
    chosen = max(choices, key=lambda played: edges @ played)
    return _capture(np.maximum(edges, 0) - blind, edges * chosen - blind)


def _capture(perfect: Curve, count: Curve) -> Capture:
    most, got = float(perfect.mean()), float(count.mean())
    share = got / most if most > _NO_GAIN else None
    known = np.count_nonzero(perfect - count > _NO_GAIN) >= _FEWEST_MISSES
    return Capture(
        perfect=most,
        perfect_error=_error(perfect),
        counted=got,
        counted_error=_error(count),
        share=share,
        share_error=_error(count - share * perfect) / most if known and share is not None else None,
    )


def _error(gains: Curve) -> float:
    # Taken from the first, so that equal gains have no error at all.
    return float(np.std(gains - gains[0], ddof=1)) / math.sqrt(len(gains))
