"""The Counting page's plan, and the user's own counts."""

from upcard.checks import whole_number
from upcard.counting.count import LARGEST_COUNT
from upcard.counting.limits import MOST_INDICES
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.counting.systems import System
from upcard.documents.fields import Fields
from upcard.documents.json_text import Json
from upcard.errors import InputError

BLANK = Plan()

_ALL = "all"
_DEFAULTS = {
    "rounding": "floor",
    "estimate": "half",
    "penetration": 0.75,
    "seats": 1,
    "rounds": 100_000_000,
    "seed": 0,
    "bankroll": 10_000,
    "spread": 12,
    "sit_out": False,
    "unit": None,
    "rounds_per_hour": 100,
}


def write(plan: Plan) -> Json:
    steps = plan.ramp.steps if plan.ramp else ()
    return {
        "count": plan.title,
        "own_counts": [{"name": each.title, "tags": list(each.tags)} for each in plan.own],
        "indices": _ALL if plan.indices == MOST_INDICES else plan.indices,
        **{name: getattr(plan, name) for name in _DEFAULTS},
        "bets": [{"count": count, "bet": bet} for count, bet in steps],
    }


def read(fields: Fields) -> Plan:
    indices, steps = fields.get("indices", 20), fields.parts("bets", _read_step)
    if len(dict(steps)) < len(steps):
        raise InputError("the bets give one count twice")
    return Plan(
        title=fields.text("count") or "Hi-Lo",
        own=fields.parts("own_counts", _read_count),
        indices=MOST_INDICES if indices == _ALL else indices,
        ramp=Ramp(steps) if steps else None,
        **{name: fields.get(name, default) for name, default in _DEFAULTS.items()},
    )


def _read_count(fields: Fields) -> System:
    return System(fields.text("name"), fields.values("tags"))


def _read_step(fields: Fields) -> tuple[int, float]:
    count = whole_number(fields.get("count"), "count", -LARGEST_COUNT, LARGEST_COUNT)
    return count, fields.get("bet")
