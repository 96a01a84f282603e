"""A bankroll as a random walk that ends at zero, in steps that are small beside it.

`win` and `variance` are for one step of time, whichever that is.
"""

import math

_HALVINGS = 40
# Past this, the normal tail's own size must be cancelled by hand, or it would underflow.
_FAR_TAIL = 30


def risk_of_ruin(bankroll: float, win: float, variance: float) -> float:
    """The chance of ever reaching zero."""
    if not variance:
        return float(win < 0)
    return math.exp(-2 * win * bankroll / variance) if win > 0 else 1.0


def bankroll_for(risk: float, win: float, variance: float) -> float:
    """The one that runs this risk of ruin, given a win."""
    return -math.log(risk) * variance / (2 * win)


def chance_above(level: float, bankroll: float, win: float, variance: float, time: float) -> float:
    """The chance of holding more than `level` after this time, having never been ruined."""
    spread = math.sqrt(variance * time)
    if not spread:
        return float(bankroll + win * time > level)
    # By reflection: the paths that end above the level, less those that touched zero on the way.
    weight = -2 * win * bankroll / variance
    distance = (level + bankroll - win * time) / spread
    if distance < _FAR_TAIL:
        touched = math.exp(weight) * _tail(distance)
    else:
        touched = math.exp(weight - distance**2 / 2) / (distance * math.sqrt(math.tau))
    return max(_tail((level - bankroll - win * time) / spread) - touched, 0.0)


def percentile(share: float, bankroll: float, win: float, variance: float, time: float) -> float:
    """The bankroll that this share of players is at or below; 0 if that many are ruined."""
    low, high = 0.0, bankroll + abs(win) * time + 10 * math.sqrt(variance * time)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if chance_above(middle, bankroll, win, variance, time) > 1 - share:
            low = middle
        else:
            high = middle
    return low


def _tail(distance: float) -> float:
    return math.erfc(distance / math.sqrt(2)) / 2
