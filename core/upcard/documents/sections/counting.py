"""The Counting page's plan, and the user's own counts."""

from dataclasses import dataclass, fields
from typing import Any

from msgspec import Struct

from upcard.counting.limits import ALL_INDICES, MOST_INDICES
from upcard.counting.plan import Options, Plan
from upcard.counting.ramp import Ramp
from upcard.counting.systems import System
from upcard.errors import InputError

BLANK = Plan()


class _Count(Struct):
    name: str = ""
    tags: tuple[float, ...] = ()


class _Step(Struct):
    count: int
    bet: float


@dataclass(frozen=True, kw_only=True)
class Saved(Options):
    count: str = ""
    own_counts: tuple[_Count, ...] = ()
    indices: int | str = 20
    bets: tuple[_Step, ...] = ()


def write(plan: Plan) -> Saved:
    return Saved(
        count=plan.title,
        own_counts=tuple(_Count(*each) for each in plan.own),
        indices=ALL_INDICES if plan.indices == MOST_INDICES else plan.indices,
        bets=tuple(_Step(*step) for step in plan.ramp.steps) if plan.ramp else (),
        **_options(plan),
    )


def read(saved: Saved) -> Plan:
    bets = {step.count: step.bet for step in saved.bets}
    if len(bets) < len(saved.bets):
        raise InputError("the bets give one count twice")
    indices: Any = MOST_INDICES if saved.indices == ALL_INDICES else saved.indices
    return Plan(
        title=saved.count or "Hi-Lo",
        own=tuple(System(each.name, each.tags) for each in saved.own_counts),
        indices=indices,
        ramp=Ramp.of(bets) if bets else None,
        **_options(saved),
    )


def _options(holder: Options) -> dict[str, Any]:
    return {field.name: getattr(holder, field.name) for field in fields(Options)}
