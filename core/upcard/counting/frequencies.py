"""How often each whole count comes up with each tilt, over the depths that are dealt."""

import math
from collections import Counter
from functools import lru_cache

import numpy as np

from upcard.control import Control
from upcard.counting.correlation import deck_mean, deck_spread
from upcard.counting.count import COUNTS
from upcard.counting.gains import TILTS, Curve
from upcard.counting.game import CountedGame

_DEPTHS = 48
# Running counts are taken out to this many standard deviations, and at about this many points.
_REACH = 5
_POINTS = 60
# A decision comes with at least the hand and the up card dealt.
_CARDS_IN_PLAY = 3


class Frequencies:
    """The running count at each depth is taken to be normal, on the steps that the tags allow."""

    def __init__(self, game: CountedGame, control: Control) -> None:
        count, size = game.count, game.shoe.size - _CARDS_IN_PLAY
        depths = (np.arange(_DEPTHS) + 0.5) / _DEPTHS * game.penetration * size
        mean, spread = deck_mean(count.tags, game.deck), deck_spread(count.tags, game.deck)
        step = math.gcd(*(round(2 * tag) for tag in count.tags)) / 2
        points = []
        for left, times in Counter(size - int(depth) for depth in depths).items():
            control.check()
            # Half a step more keeps the first round, which has no spread, on the lattice.
            deviation = math.hypot(spread * math.sqrt(left * (size - left) / (size - 1)), step / 2)
            neutral = count.imbalance - left * mean
            reach = _REACH * deviation + _CARDS_IN_PLAY * np.ptp(count.tags)
            stride = step * math.ceil(min(2 * reach / _POINTS, deviation) / step)
            for multiple in range(
                math.floor((neutral - reach) / stride), math.ceil((neutral + reach) / stride) + 1
            ):
                running = multiple * stride
                tilt = (neutral - running) / (left * spread)
                row = COUNTS.index(count.whole(running, left))
                weight = times / _DEPTHS * stride / (deviation * math.sqrt(math.tau))
                points.append((row, tilt, deviation / (left * spread), weight))
        rows, self._tilts, self._deviations, self._weights = np.array(points).T
        place = np.interp(self._tilts, TILTS, np.arange(len(TILTS)))
        below = np.minimum(place.astype(int), len(TILTS) - 2)
        self._cells = rows.astype(int) * len(TILTS) + below
        self._above = place - below
        self._around = lru_cache(maxsize=None)(self._table)

    def around(self, tilt: float) -> Curve:
        """By count, then by TILTS: the chances when the cards in play leave this mean tilt."""
        return self._around(round(tilt, 3))

    def _table(self, tilt: float) -> Curve:
        chances = self._weights * np.exp(-(((self._tilts - tilt) / self._deviations) ** 2) / 2)
        size = len(COUNTS) * len(TILTS)
        table = np.bincount(self._cells, chances * (1 - self._above), size) + np.bincount(
            self._cells + 1, chances * self._above, size
        )
        return np.asarray(table.reshape(len(COUNTS), len(TILTS)) / table.sum())
