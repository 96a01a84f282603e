"""Play's bet and unit, which are remembered. Progress prices errors at that bet."""

from upcard.checks import real_number
from upcard.counting.limits import SMALLEST_SUM
from upcard_desktop.settings import Settings

LARGEST_BET = 1_000_000
_USUAL_BET = 10.0


def remembered_sum(settings: Settings, key: str = "bet") -> float:
    return settings.option(f"play/{key}", _sum, _USUAL_BET)


def _sum(text: str) -> float:
    return real_number(float(text), "the bet", SMALLEST_SUM, LARGEST_BET)
