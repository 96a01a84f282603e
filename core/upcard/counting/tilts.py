"""How each action's value moves with the cards left, from exact values for very large shoes.

A shoe's tilt is how far the mean tag of its cards is from a deck's, in standard deviations of the
tags. A value is a curve over the tilts, plus a slope for each way in which the shoe differs from
one that is only tilted.
"""

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from cachetools import LRUCache, cached

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules import Rules
from upcard.blackjack.strategy.instructions import total_row
from upcard.blackjack.strategy.rows import ROWS, Section, chart_shape
from upcard.blackjack.strategy.solver import BestChart, best_strategy
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.correlation import standardised
from upcard.counting.frequencies import Curve
from upcard.pool import results_in_order
from upcard.shoe import MAX_DECKS, Shoe

if TYPE_CHECKING:
    from upcard.blackjack._kernel.chart_search import Mix

# Shares of the way to the most tilt. A value has a kink wherever a later play changes, so they
# are close together where counts are common: for Hi-Lo, one true count apart.
_STEPS = np.array([*np.arange(1, 9) * 0.045, 0.45, 0.6, 0.8, 1])
_STEPS = np.concatenate([-_STEPS[::-1], [0], _STEPS])
TILTS = len(_STEPS)
# The places among them at which the slopes are measured, and a fixed chart's bend.
_SLOPED = (6, 18)
_BENT = (1, 4, 12, 20, 23)
# For Hi-Lo, a true count of 23.
_MOST_TILT = 0.5
# No tilt takes more than this share of any value.
_MOST_TAKEN = 0.9
_NUDGE = 0.004
# Large enough that whole cards follow any tilt closely, with room for a nudge.
_LARGE_DECKS = MAX_DECKS * 0.99


@dataclass(frozen=True, slots=True, kw_only=True)
class Fit:
    """The last axis of each array is the edge, then each action by size, row and up card."""

    # The tags, with a mean of 0 and a spread of 1.
    tags: Curve
    tilts: Curve
    # The value at each tilt; then half a fixed chart's second derivative, as a quadratic in it.
    curve: Curve
    # For a tilt of 0 and for each unit of tilt, then for each value's share of the shoe.
    slopes: Curve

    def inside(self, tilts: Curve) -> Curve:
        return np.clip(tilts, self.tilts[0], self.tilts[-1])

    def terms(self, tilts: Curve, variance: Curve | float = 0) -> Curve:
        """What multiplies the curve, which goes on straight past its ends.

        A fixed play's value, averaged over all the shoes at one depth, is its value off the top.
        So at each depth, what its bend would make of the tilt's `variance` is taken away.
        """
        below = np.searchsorted(self.tilts[1:-1], tilts)
        onward = (tilts - self.tilts[below]) / np.diff(self.tilts)[below]
        near, each = np.zeros((len(tilts), TILTS)), np.arange(len(tilts))
        near[each, below], near[each, below + 1] = 1 - onward, onward
        bend = np.vander(self.inside(tilts), len(_BENT) - 2, increasing=True)
        return np.hstack([near, -np.reshape(variance, (-1, 1)) * bend])


@cached(LRUCache(16), key=lambda *game: game[:3], lock=threading.Lock())
def fit_values(
    deck: Shoe, rules: Rules, tags: tuple[float, ...], control: Control, threads: int | None
) -> Fit:
    standard, shares = np.array(standardised(tags, deck)), np.array(deck.counts) / deck.size
    low, high = (min(_MOST_TILT, _MOST_TAKEN / abs(end)) for end in (max(standard), min(standard)))
    tilts = _STEPS * np.where(_STEPS < 0, low, high)
    tilted = shares * (1 + np.outer(tilts, standard))
    nudged = [tilted[at] + _NUDGE * one for at in _SLOPED for one in np.eye(len(Value))]

    def valued(shoes: Iterable[Curve], chart: bytes | None = None) -> Curve:
        large = (_large_shoe(deck, each) for each in shoes)
        work = partial(_value, rules, chart)
        return np.array(list(results_in_order(work, large, control, threads)))

    values = valued(tilted)
    level = best_strategy(_large_shoe(deck, shares), rules)[0].for_kernel(chart_shape(rules))
    quartic = np.linalg.inv(np.vander(tilts[list(_BENT)], increasing=True))
    bend = np.diag([1, 3, 6]) @ quartic[2:] @ valued(tilted[list(_BENT)], level)
    slopes = valued(nudged).reshape(len(_SLOPED), len(Value), -1) - values[_SLOPED, None]
    # What a nudge does through the tilt is in the curve already.
    off_tilt = np.eye(len(Value)) - shares - np.outer(standard, shares * standard)
    lines = np.linalg.inv(np.vander(tilts[list(_SLOPED)], increasing=True))
    return Fit(
        tags=standard,
        tilts=tilts,
        curve=np.vstack([values, bend]),
        slopes=np.tensordot(lines, off_tilt @ slopes / _NUDGE, 1),
    )


def _large_shoe(deck: Shoe, shares: Curve) -> Shoe:
    return Shoe.from_counts(np.rint(shares * _LARGE_DECKS * deck.size).astype(int))


def _value(rules: Rules, given: bytes | None, shoe: Shoe) -> Curve:
    chart = BestChart(shoe, rules, given)
    values = dealt_values(chart)
    # In so large a shoe, hands of one total are worth the same, unless the rules count cards.
    for place, row in enumerate(ROWS):
        if row.section is Section.PAIRS and (total := total_row(row)) in ROWS:
            _fill(values[ROWS.index(total)], values[place])
    by_size = [values]
    for size in range(1, chart.shape.sizes):
        longer = np.full_like(values, math.nan)
        if chart.shape.counts_cards:
            longer = drawn_values(chart, drawn_hands(chart, size))
        by_size.append(_fill(longer, by_size[-1]))
    return np.concatenate([[chart.edge], np.ravel(by_size)])


def _fill(values: Curve, stand_ins: Curve) -> Curve:
    np.copyto(values, stand_ins, where=np.isnan(values))
    return values


def dealt_values(chart: BestChart) -> Curve:
    """By row, up card and MOVES, given that the hand is played; NaN where it is not allowed."""
    cells = [cell for row in ROWS for cell in chart.deals(row)]
    sums = np.array([(cell["played"] or math.nan, cell["found"], *cell["edge"]) for cell in cells])
    values: Curve = (sums[:, 2:] - sums[:, 1:2]) / sums[:, :1]
    return values.reshape(len(ROWS), len(Value), -1)


def drawn_hands(chart: BestChart, size: int) -> list["Mix"]:
    """By row and up card, the hands of `size` cards more than two. The last size takes the rest."""
    most = () if size == chart.shape.sizes - 1 else (size + 2,)
    mixes = chart.hands(size + 2, *most)
    return [mix for row in ROWS for mix in mixes[row]]


def drawn_values(chart: BestChart, mixes: list["Mix"]) -> Curve:
    """As `dealt_values`."""
    sums = np.array([(mix["chance"] or math.nan, *mix["net"]) for mix in mixes])
    values = np.full((len(mixes), len(MOVES)), math.nan)
    values[:, : sums.shape[1] - 1] = sums[:, 1:] / sums[:, :1]
    allowed = np.array([[move in chart.shape.longer_plays[row] for move in MOVES] for row in ROWS])
    return np.where(allowed[:, None], values.reshape(len(ROWS), len(Value), -1), math.nan)
