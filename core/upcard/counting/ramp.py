"""How much to bet at each count."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from upcard.checks import real_number, whole_number
from upcard.counting.count import LARGEST_COUNT
from upcard.counting.limits import SMALLEST_SUM
from upcard.errors import InputError
from upcard.notation import described

if TYPE_CHECKING:
    from upcard.counting.tally import AtCount

LARGEST_SUM = 10**12
LARGEST_SPREAD = 1000
# The slopes tried, in units bet for each whole edge: from flat bets to all or nothing.
_SLOPES = tuple(1.04**power for power in range(400))
# With this many rounds, a count's own edge weighs as much as the straight line through them all.
# Its error is then about 0.2%, which is about how far real edges bend from that line.
_ROUNDS_TO_TRUST = 300_000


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

    def scaled(self, unit: float) -> "Ramp":
        return Ramp(tuple((count, round(bet * unit, 10)) for count, bet in self.steps))


def _checked_bet(bet: object, what: str) -> float:
    checked = real_number(bet, what, 0, LARGEST_SUM)
    if 0 < checked < SMALLEST_SUM:
        raise InputError(f"{what} must be 0 or at least {SMALLEST_SUM}, not {described(bet)}")
    return checked


def best_shape(by_count: Sequence["AtCount"], spread: int, sit_out: bool) -> Ramp:
    """The bets, in whole units from 1 to `spread`, that win most for their risk."""
    edges = _steady_edges(by_count)
    # A rare count's own variance is mostly noise, and the variance hardly changes with the count.
    square = sum(each.frequency * (each.variance + each.ev**2) for each in by_count) or 1.0
    shapes = [
        shape
        for shape in dict.fromkeys(
            tuple(min(max(round(slope * edge), 1 - sit_out), spread) for edge in edges)
            for slope in _SLOPES
        )
        # The smallest bet made is the unit.
        if 1 in shape or not any(shape)
    ] or [(1,) * len(edges)]

    def merit(shape: tuple[int, ...]) -> float:
        bets = list(zip(by_count, edges, shape, strict=True))
        win = sum(each.frequency * edge * bet for each, edge, bet in bets)
        risk = sum(each.frequency * square * bet**2 for each, _, bet in bets)
        return float(win / risk**0.5) if risk else 0.0

    return _as_steps(by_count, max(shapes, key=merit))


def _as_steps(by_count: Sequence["AtCount"], bets: Sequence[int]) -> Ramp:
    counts = [each.count for each in by_count]
    commonest = max(by_count, key=lambda each: each.frequency).count
    changes = [place for place in range(1, len(bets)) if bets[place] != bets[place - 1]]
    first = counts[changes[0]] - 1 if changes else commonest
    steps = [(first, bets[0]), *((counts[place], bets[place]) for place in changes)]
    return Ramp(tuple((count, float(bet)) for count, bet in steps))


def _steady_edges(by_count: Sequence["AtCount"]) -> list[float]:
    """Edges that luck has little part in, and that move one way with the count."""
    mean = sum(each.frequency * each.count for each in by_count)
    overall = sum(each.frequency * each.ev for each in by_count)
    spread = sum(each.frequency * (each.count - mean) ** 2 for each in by_count) or 1.0
    slope = sum(each.frequency * (each.count - mean) * each.ev for each in by_count) / spread
    pools: list[tuple[float, float, int]] = []  # each pool's edge, frequency and number of counts
    for each in by_count:
        line = overall + slope * (each.count - mean)
        edge = line + (each.ev - line) * each.rounds / (each.rounds + _ROUNDS_TO_TRUST)
        weight, size = each.frequency, 1
        while pools and (pools[-1][0] > edge) == (slope >= 0):
            last_edge, last_weight, last_size = pools.pop()
            edge = (edge * weight + last_edge * last_weight) / (weight + last_weight)
            weight, size = weight + last_weight, size + last_size
        pools.append((edge, weight, size))
    return [edge for edge, _, size in pools for _ in range(size)]
