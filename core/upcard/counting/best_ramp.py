"""The bet ramp that wins most for its risk."""

from collections.abc import Sequence

import numpy as np

from upcard.counting.ramp import Ramp
from upcard.counting.tally import AtCount

# The slopes tried, in units bet for each whole edge: from flat bets to all or nothing.
_SLOPES = 0.1 * 1.04 ** np.arange(460)
# With this many rounds, a count's own edge weighs as much as the straight line through them all.
# Its error is then about 0.2%, which is about how far real edges bend from that line.
_ROUNDS_TO_TRUST = 300_000


def best_shape(by_count: Sequence[AtCount], spread: int, sit_out: bool) -> Ramp:
    """The bets in whole units, from 1 to `spread`."""
    edges = np.array(_steady_edges(by_count))
    frequencies = np.array([each.frequency for each in by_count])
    shapes = np.clip(np.rint(np.outer(_SLOPES, edges)), 0 if sit_out else 1, spread).astype(int)
    # The smallest bet made is the unit.
    shapes = shapes[(shapes == 1).any(axis=1) | ~shapes.any(axis=1)]
    # A round's variance hardly changes with the count, so risk goes by the bets alone.
    risks = np.sqrt(shapes**2 @ frequencies)
    merits = shapes @ (frequencies * edges) / np.where(risks, risks, 1)
    return as_steps(by_count, shapes[merits.argmax()].tolist())


def as_steps(by_count: Sequence[AtCount], bets: Sequence[float]) -> Ramp:
    counts = [each.count for each in by_count]
    commonest = max(by_count, key=lambda each: each.frequency).count
    changes = [place for place in range(1, len(bets)) if bets[place] != bets[place - 1]]
    first = counts[changes[0]] - 1 if changes else commonest
    steps = [(first, bets[0]), *((counts[place], bets[place]) for place in changes)]
    return Ramp(tuple((count, float(bet)) for count, bet in steps))


def trend(by_count: Sequence[AtCount]) -> tuple[float, float]:
    """The mean count, and the slope of the straight line through the edges."""
    mean = sum(each.frequency * each.count for each in by_count)
    spread = sum(each.frequency * (each.count - mean) ** 2 for each in by_count) or 1.0
    return mean, sum(each.frequency * (each.count - mean) * each.ev for each in by_count) / spread


def _steady_edges(by_count: Sequence[AtCount]) -> list[float]:
    """Edges that luck has little part in, and that move one way with the count."""
    (mean, slope), overall = trend(by_count), sum(each.frequency * each.ev for each in by_count)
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
