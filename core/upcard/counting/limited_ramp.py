"""The bets, in whole chips between two limits, that win most for a given risk of ruin.

It is the exact best of all ramps that never fall as the count improves, judged by the very figures
that are then reported. So a wider choice of ramps can never give a worse one.

A ramp has a mean `win` and a mean `square`. For any price on the square, each count's best bet is
found alone, and no ramp can beat their total. Only ramps that come near that total need a look.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting.best_ramp import as_steps, trend
from upcard.counting.ramp import Ramp
from upcard.counting.tally import AtCount

Curve = NDArray[np.float64]

# Counts are pooled until they make up this share of the rounds, so that luck earns none a bet.
_RAREST_POOL = 0.002
_HALVINGS = 60
# Past so many part-built ramps, only the most promising are kept. That takes chips so small that
# the rest differ by a few millionths of the win.
_MOST_KEPT = 20_000
# Nor is a gain of this share of the win looked for: only such chips leave one so small.
NEGLIGIBLE = 3e-6


class Stakes(NamedTuple):
    """In chips."""

    least: int
    most: int
    may_sit_out: bool


class _Pool(NamedTuple):
    """Neighbouring counts with one bet. The sums are for a bet of 1."""

    counts: tuple[AtCount, ...]
    share: float
    win: float
    square: float

    def joined(self, other: "_Pool") -> "_Pool":
        return _Pool(
            self.counts + other.counts,
            self.share + other.share,
            self.win + other.win,
            self.square + other.square,
        )


class Found(NamedTuple):
    bets: Curve
    win: float
    # The variance over the win, which times the risk's logarithm is twice the bankroll needed.
    need: float


@dataclass(frozen=True, slots=True)
class Search:
    """In chips, and for each round that might be bet on."""

    pools: list[_Pool]
    wins: Curve
    squares: Curve
    # Where the number of spots changes, the bet on each may fall.
    starts_afresh: list[bool]

    @classmethod
    def of(cls, by_count: Sequence[AtCount], scale: float) -> "Search":
        """`scale` is the share of the time that these counts' rounds take up."""
        ordered = by_count if trend(by_count)[1] >= 0 else by_count[::-1]
        runs = [_pooled(list(run)) for _, run in groupby(ordered, lambda each: each.spots)]
        pools = [pool for run in runs for pool in run]
        wins, squares = np.array([(pool.win, pool.square) for pool in pools]).T * scale
        afresh = [place == 0 for run in runs for place in range(len(run))]
        return cls(pools, wins, np.maximum(squares, np.finfo(float).eps), afresh)

    def ramp(self, found: Found, chip: float) -> Ramp:
        bet_at = {
            each.count: (each, round(bet * chip, 10))
            for pool, bet in zip(self.pools, found.bets.tolist(), strict=True)
            for each in pool.counts
        }
        return as_steps(*zip(*map(bet_at.__getitem__, sorted(bet_at)), strict=True))

    def safest(self, stakes: Stakes) -> Found:
        """The winning ramp that needs the least bankroll; or else the one that loses least."""
        found = self._priced(stakes, 0)
        # Dinkelbach's method: each ramp's need is the price at which to look for a better.
        while found.win > 0:
            better = self._priced(stakes, 1 / (found.need + 2 * found.win))
            if not better.need < found.need:
                break
            found = better
        return found

    def bounds(self, stakes: Stakes, need: float) -> tuple[Found, float, float] | None:
        """A ramp within this need, a win that none can beat, and the price between the two."""
        safe, bold = self.safest(stakes), self._priced(stakes, 0)
        if safe.need > need:
            return None
        if bold.need <= need:
            return bold, bold.win, 0.0
        low, high = 0.0, 1 / (safe.need + 2 * safe.win)
        for _ in range(_HALVINGS):
            middle = self._priced(stakes, price := (low + high) / 2)
            if middle.need <= need:
                safe, high = max(safe, middle, key=lambda each: each.win), price
            else:
                bold, low = middle, price
        return safe, bold.win, high

    def best(self, stakes: Stakes, need: float) -> Found | None:
        """The ramp that wins most within this need, if there is one."""
        if (bounds := self.bounds(stakes, need)) is None:
            return None
        found, ceiling, price = bounds
        if not price or ceiling <= found.win * (1 + NEGLIGIBLE):
            return found
        alone = self._priced(stakes, price).bets
        total = float(self._merits(alone, price).sum())

        def shortfall(win: float) -> float:
            """The most by which a ramp within the need, with this win, can miss the total."""
            return total - win + price * win * (need + win)

        allowance = max(shortfall(found.win), 0) / 4**8
        while True:
            bets, is_whole = self._near(stakes, price, alone, allowance)
            wins = bets @ self.wins
            fits = (wins > found.win) & (bets**2 @ self.squares <= wins * (need + wins))
            if fits.any():
                found = self._found(bets[np.where(fits, wins, -math.inf).argmax()])
            if not is_whole or allowance >= max(shortfall(found.win), shortfall(ceiling)):
                return found
            allowance = (
                min(4 * allowance, max(shortfall(found.win), shortfall(ceiling))) or math.inf
            )

    def _merits(self, bets: Curve, price: float) -> Curve:
        return bets * (self.wins - price * self.squares * bets)

    def _priced(self, stakes: Stakes, price: float) -> Found:
        ideal = self.wins / (2 * price * self.squares) if price else self.wins * 1e300
        bets = np.clip(np.rint(ideal), stakes.least, stakes.most)
        return self._found(bets * (self._merits(bets, price) > 0) if stakes.may_sit_out else bets)

    def _found(self, bets: Curve) -> Found:
        win = float(bets @ self.wins)
        return Found(bets, win, float(bets**2 @ self.squares) / win - win if win > 0 else math.inf)

    def _near(
        self, stakes: Stakes, price: float, alone: Curve, allowance: float
    ) -> tuple[Curve, bool]:
        """The rising ramps within an allowance of the total, and whether that is all of them."""
        ramps, losses, is_whole = np.zeros((1, 0)), np.zeros(1), True
        for place, (bets, lost) in enumerate(self._choices(stakes, price, alone, allowance)):
            sums = losses[:, None] + lost
            allowed = sums <= allowance
            if not self.starts_afresh[place]:
                allowed &= bets >= ramps[:, -1:]
            old, new = np.nonzero(allowed)
            if len(old) > _MOST_KEPT:
                kept = np.argpartition(sums[old, new], _MOST_KEPT)[:_MOST_KEPT]
                old, new, is_whole = old[kept], new[kept], False
            ramps, losses = np.column_stack([ramps[old], bets[new]]), sums[old, new]
        return ramps, is_whole

    def _choices(
        self, stakes: Stakes, price: float, alone: Curve, allowance: float
    ) -> Iterator[tuple[Curve, Curve]]:
        """Each pool's bets that are within the allowance, and what each loses."""
        best = self._merits(alone, price)
        for win, square, bet, merit in zip(self.wins, self.squares, alone, best, strict=True):
            reach = min(math.sqrt(allowance / (price * square)) + 1, math.isqrt(_MOST_KEPT))
            middle = max(bet, stakes.least)
            bets = np.arange(
                max(middle - int(reach), stakes.least), min(middle + reach, stakes.most + 1)
            )
            bets = np.append(bets, 0) if stakes.may_sit_out else bets
            # More on a losing count is worse both ways.
            bets = np.array([bet]) if win <= 0 else bets
            lost = np.maximum(merit - bets * (win - price * square * bets), 0) * (bets != bet)
            yield bets[lost <= allowance], lost[lost <= allowance]


def _pooled(run: list[AtCount]) -> list[_Pool]:
    """Worst first, and with a win for its risk that rises from each pool to the next."""
    common: list[_Pool] = []
    for each in run:
        share = each.frequency
        pool = _Pool((each,), share, share * each.ev, share * (each.variance + each.ev**2))
        if common and common[-1].share < _RAREST_POOL:
            pool = common.pop().joined(pool)
        common.append(pool)
    if len(common) > 1 and common[-1].share < _RAREST_POOL:
        common[-2:] = [common[-2].joined(common[-1])]
    rising: list[_Pool] = []
    for pool in common:
        while rising and rising[-1].win * pool.square >= pool.win * rising[-1].square:
            pool = rising.pop().joined(pool)
        rising.append(pool)
    return rising
