"""The small whole tags that follow a bet's effects of removal most closely."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from upcard.cards import Rank

LARGEST_TAG = 12
# The smallest tags that correlate this well are taken; failing that, the best.
_GOOD_ENOUGH = 0.97
# Ranks that are alike share a tag, unless balancing them would take a larger one than this.
_SMALL = 4
_SCALES = np.linspace(0.6, 1.6, 11)
# Effects that differ by less are the same but for rounding.
_PLACES = 11


class Tags(NamedTuple):
    # For each rank, A to K. They sum to 0 over a deck.
    tags: tuple[int, ...]
    correlation: float


def best_tags(effects: Mapping[Rank, float]) -> Tags | None:
    """`effects` has each rank in the deck. None if all are alike."""
    mean = math.fsum(effects.values()) / len(effects)
    alike: dict[float, list[Rank]] = {}
    for rank, effect in effects.items():
        alike.setdefault(round(effect - mean, _PLACES), []).append(rank)
    if len(alike) == 1:
        return None
    together = list(alike.items())
    apart = [(effect, [rank]) for effect, ranks in together for rank in ranks]
    tries = [(together, largest) for largest in range(1, _SMALL + 1)]
    tries += [(apart, largest) for largest in range(1, LARGEST_TAG + 1)]
    best: Tags | None = None
    for groups, largest in tries:
        for scale in _SCALES * largest / max(map(abs, alike)):
            chosen = _nearest([(effect * scale, len(it)) for effect, it in groups], largest)
            by_rank = {
                rank: tag for (_, it), tag in zip(groups, chosen, strict=True) for rank in it
            }
            tags = tuple(by_rank.get(rank, 0) for rank in Rank)
            fit = correlation(tags, effects)
            if round(fit - (best.correlation if best else 0), _PLACES) > 0:
                best = Tags(tags, fit)
        if best and best.correlation >= _GOOD_ENOUGH:
            break
    return best


def correlation(tags: tuple[float, ...], effects: Mapping[Rank, float]) -> float:
    mine = [tags[rank - 1] for rank in effects]
    if np.ptp(mine) == 0 or round(float(np.ptp(list(effects.values()))), _PLACES) == 0:
        return 0.0
    return float(np.corrcoef(mine, list(effects.values()))[0, 1])


def _nearest(wanted: list[tuple[float, int]], largest: int) -> tuple[int, ...]:
    """The balanced tags nearest to those wanted, each of which is for so many ranks."""
    by_sum: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for target, ranks in wanted:
        near = round(max(-largest, min(target, largest)))
        choices = {0, *range(max(near - 1, -largest), min(near + 1, largest) + 1)}
        later: dict[int, tuple[float, tuple[int, ...]]] = {}
        for total, (error, tags) in by_sum.items():
            for tag in choices:
                way = (error + ranks * (tag - target) ** 2, (*tags, tag))
                later[total + ranks * tag] = min(way, later.get(total + ranks * tag, way))
        by_sum = later
    return by_sum[0][1]
