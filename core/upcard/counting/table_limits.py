"""What a table and its chips let a counter bet, and the best ramp within that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from upcard.checks import real_number
from upcard.counting.limited_ramp import NEGLIGIBLE, Found, Search, Stakes
from upcard.counting.limits import SMALLEST_SUM
from upcard.counting.ramp import LARGEST_SUM, LARGEST_UNIT, Ramp
from upcard.counting.tally import AtCount
from upcard.errors import InputError

# Sums such as 0.3 are not quite whole numbers of chips such as 0.1.
_ROUNDING = 1e-9
# With no minimum given, at most so many are tried on each side of the likeliest.
_MINIMUMS_TRIED = 12


@dataclass(frozen=True, slots=True)
class TableLimits:
    chip: float
    # In chips. With no `least`, the smallest bet is sized for the bankroll.
    least: int | None
    most: int
    spread: int | None

    @classmethod
    def of(
        cls, unit: float | None, max_bet: float | None, spread: int | None, chip: float | None
    ) -> "TableLimits":
        if unit is not None:
            unit = real_number(unit, "the minimum bet", SMALLEST_SUM, LARGEST_UNIT)
        if chip is None:
            chip = SMALLEST_SUM if unit and unit % 1 else 1
        chip = real_number(chip, "the chip", SMALLEST_SUM, LARGEST_UNIT)
        highest = LARGEST_SUM if max_bet is None else max_bet
        highest = real_number(highest, "the maximum bet", SMALLEST_SUM, LARGEST_SUM)
        least = None if unit is None else math.ceil(unit / chip - _ROUNDING)
        most = math.floor(highest / chip + _ROUNDING)
        if most < (least or 1):
            lowest = (least or 1) * chip
            raise InputError(
                f"the maximum bet is below the smallest that the minimum and the chips allow, "
                f"{lowest:,.2f}".removesuffix(".00")
            )
        return cls(chip, least or (None if spread else 1), most, spread)

    def best_ramp(
        self, by_count: Sequence[AtCount], scale: float, bankroll: float, risk: float, sit_out: bool
    ) -> Ramp:
        """If none keeps within the risk, the one that needs the smallest bankroll."""
        search = Search.of(by_count, scale)
        # Less a hair, so that rounding never reports a risk over the one asked for.
        need = 2 * bankroll / self.chip / -math.log(risk) * (1 - _ROUNDING)
        minimums = [self.least] if self.least else self._minimums(search, need, sit_out)
        choices = [self._stakes(least, sit_out) for least in minimums]
        hopes = [(it[1], stakes) for stakes in choices if (it := search.bounds(stakes, need))]
        best: Found | None = None
        for ceiling, stakes in sorted(hopes, reverse=True):
            if best is None or ceiling > best.win * (1 + NEGLIGIBLE):
                found = search.best(stakes, need)
                best = max(filter(None, (best, found)), key=lambda each: each.win)
        return search.ramp(best or search.safest(choices[0]), self.chip)

    def _stakes(self, least: int, sit_out: bool) -> Stakes:
        return Stakes(least, min(self.most, least * (self.spread or self.most)), sit_out)

    def _minimums(self, search: Search, need: float, sit_out: bool) -> list[int]:
        """The lowest, and those near the one whose ramps could win most."""

        def hope(least: int) -> float:
            bounds = search.bounds(self._stakes(least, sit_out), need)
            return bounds[0].win if bounds else -math.inf

        low, high = 1, min(self.most, math.ceil(need))
        while high - low > _MINIMUMS_TRIED:
            lower, upper = (round(low * (high / low) ** share) for share in (1 / 3, 2 / 3))
            low, high = (lower + 1, high) if hope(lower) < hope(upper) else (low, upper - 1)
        return sorted({1, *range(max(low - 1, 1), min(high + 1, self.most) + 1)})
