"""How each action's value moves with the cards left, from exact values for very large shoes.

A shoe's tilt is how far the mean tag of its cards is from a deck's, in standard deviations of the
tags. A value is a polynomial in the tilt, plus a slope for each way in which the shoe differs from
one that is only tilted.
"""

import math
import threading
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from upcard.blackjack.compiled.book import MOVES
from upcard.blackjack.rules import Rules
from upcard.blackjack.strategy.instructions import total_row
from upcard.blackjack.strategy.rows import ROWS, Section
from upcard.blackjack.strategy.solver import BestChart
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.correlation import standardised
from upcard.counting.frequencies import Curve
from upcard.pool import results_in_order
from upcard.shoe import MAX_DECKS, Shoe

if TYPE_CHECKING:
    from upcard.blackjack._kernel.chart_search import Mix

POWERS = np.arange(7)
# For Hi-Lo, a true count of 23.
_MOST_TILT = 0.5
# No tilt takes more than this share of any value.
_MOST_TAKEN = 0.9
_TILTS = 11
# The two among them at which the slopes are measured.
_SLOPED = (4, 6)
_NUDGE = 0.004
# Large enough that whole cards follow any tilt closely, with room for a nudge.
_LARGE_DECKS = MAX_DECKS * 0.99


@dataclass(frozen=True, slots=True, kw_only=True)
class Fit:
    """The last axis of each array is the edge, then each action by size, row and up card."""

    # The tags, with a mean of 0 and a spread of 1; and the least and most tilt that were valued.
    tags: Curve
    reach: tuple[float, float]
    # For each of POWERS.
    polynomial: Curve
    # For a tilt of 0 and for each unit of tilt, then for each value's share of the shoe.
    slopes: Curve

    def powers(self, tilts: Curve, variance: Curve | float = 0) -> Curve:
        """What multiplies the polynomial, which goes on straight past its reach.

        A fixed play's value, averaged over all the shoes at one depth, is its value off the top.
        So at each depth, the bend that the tilt's `variance` would add is taken away.
        """
        inside = np.clip(tilts, *self.reach)
        powers = np.vander(inside, len(POWERS), increasing=True)
        terms, beyond = powers.copy(), tilts - inside
        terms[:, 1:] += POWERS[1:] * powers[:, :-1] * beyond[:, None]
        bend = np.where(beyond == 0, variance / 2, 0)
        terms[:, 2:] -= POWERS[2:] * POWERS[1:-1] * powers[:, :-2] * bend[:, None]
        return terms


@cached(LRUCache(16), key=lambda *game: game[:3], lock=threading.Lock())
def fit_values(
    deck: Shoe, rules: Rules, tags: tuple[float, ...], control: Control, threads: int | None
) -> Fit:
    standard, shares = np.array(standardised(tags, deck)), np.array(deck.counts) / deck.size
    low, high = (min(_MOST_TILT, _MOST_TAKEN / abs(end)) for end in (max(standard), min(standard)))
    # Chebyshev's points, which keep a polynomial true near its ends.
    steps = -np.cos(np.linspace(0, math.pi, _TILTS))
    tilts = steps * np.where(steps < 0, low, high)
    tilted = shares * (1 + np.outer(tilts, standard))
    nudged = [tilted[at] + _NUDGE * one for at in _SLOPED for one in np.eye(len(Value))]
    shoes = (np.rint(each * _LARGE_DECKS * deck.size).astype(int) for each in (*tilted, *nudged))
    values = np.array(list(results_in_order(partial(_value, rules), shoes, control, threads)))

    slopes = values[_TILTS:].reshape(len(_SLOPED), len(Value), -1) - values[_SLOPED, None]
    # What a nudge does through the tilt is the polynomial's to say.
    off_tilt = np.eye(len(Value)) - shares - np.outer(standard, shares * standard)
    lines = np.linalg.inv(np.vander(tilts[list(_SLOPED)], increasing=True))
    return Fit(
        tags=standard,
        reach=(-low, high),
        polynomial=np.linalg.pinv(np.vander(tilts, len(POWERS), increasing=True)) @ values[:_TILTS],
        slopes=np.tensordot(lines, off_tilt @ slopes / _NUDGE, 1),
    )


def _value(rules: Rules, counts: NDArray[np.int64]) -> Curve:
    chart = BestChart(Shoe.from_counts(counts), rules)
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
