"""How much to bet at each count."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from upcard.checks import real_number, whole_number
from upcard.counting.count import LARGEST_COUNT
from upcard.counting.limits import SMALLEST_SUM
from upcard.errors import InputError
from upcard.notation import described

LARGEST_SUM = 10**12
LARGEST_SPREAD = 1000
LARGEST_UNIT = LARGEST_SUM // LARGEST_SPREAD
_LEAST_RISK, _MOST_RISK = 0.000001, 0.99


@dataclass(frozen=True, slots=True)
class Ramp:
    """Each bet holds from its count up to the next; the first holds below it too. 0 sits out."""

    steps: tuple[tuple[int, float], ...]

    @classmethod
    def of(cls, bets: object) -> "Ramp":
        """From a mapping of count to bet."""
        if not isinstance(bets, Mapping) or not bets:
            raise InputError(
                f"bets must map counts to bets, as in {{0: 10, 2: 50}}, not {described(bets)}"
            )
        steps = (
            (
                whole_number(count, "a count in the bets", -LARGEST_COUNT, LARGEST_COUNT),
                _checked_bet(bet, f"the bet at {count}"),
            )
            for count, bet in bets.items()
        )
        return cls(tuple(sorted(steps)))

    def bet(self, count: int) -> float:
        return self.steps[max(bisect_right(self.steps, count, key=lambda step: step[0]) - 1, 0)][1]

    def tidied(self) -> "Ramp":
        """Less any step that only repeats the one below it."""
        changes = (step for below, step in pairwise(self.steps) if step[1] != below[1])
        return Ramp((self.steps[0], *changes))

    def scaled(self, unit: float) -> "Ramp":
        return Ramp(tuple((count, round(bet * unit, 10)) for count, bet in self.steps))


def checked_risk(risk: object) -> float:
    return real_number(risk, "the risk of ruin", _LEAST_RISK, _MOST_RISK, "0.05 is 5%")


def _checked_bet(bet: object, what: str) -> float:
    checked = real_number(bet, what, 0, LARGEST_SUM)
    if 0 < checked < SMALLEST_SUM:
        raise InputError(f"{what} must be 0 or at least {SMALLEST_SUM}, not {described(bet)}")
    return checked
