"""The Counting page's plan, and the user's own counts."""

from dataclasses import dataclass, fields
from typing import Any

from msgspec import Struct

from upcard.counting.deviations import IndexSet
from upcard.counting.habits import ONE_SPOT
from upcard.counting.limits import ALL_INDICES, MOST_INDICES
from upcard.counting.plan import DEFAULT_INDICES, Options, Plan
from upcard.counting.ramp import Ramp
from upcard.counting.systems import System
from upcard.documents.index_sets import SavedIndexSet, saved_set, set_from
from upcard.errors import InputError

BLANK = Plan()


class _Count(Struct):
    name: str = ""
    tags: tuple[float, ...] = ()


class _Step(Struct):
    count: int
    bet: float


class _Spots(Struct):
    count: int
    spots: int


@dataclass(frozen=True, kw_only=True)
class Saved(Options):
    count: str = ""
    own_counts: tuple[_Count, ...] = ()
    indices: int | str = DEFAULT_INDICES
    # In place of that number.
    own_indices: SavedIndexSet | None = None
    bets: tuple[_Step, ...] = ()
    spots: tuple[_Spots, ...] = ()


def write(plan: Plan) -> Saved:
    own = plan.indices if isinstance(plan.indices, IndexSet) else None
    number = plan.indices if isinstance(plan.indices, int) else DEFAULT_INDICES
    return Saved(
        count=plan.title,
        own_counts=tuple(_Count(each.title, each.tags) for each in plan.own),
        indices=ALL_INDICES if number == MOST_INDICES else number,
        own_indices=saved_set(own) if own else None,
        bets=tuple(_Step(*step) for step in plan.ramp.steps) if plan.ramp else (),
        spots=() if plan.spots == ONE_SPOT else tuple(_Spots(*step) for step in plan.spots),
        **_options(plan),
    )


def read(saved: Saved) -> Plan:
    bets = {step.count: step.bet for step in saved.bets}
    if len(bets) < len(saved.bets):
        raise InputError("the bets give one count twice")
    if len({step.count for step in saved.spots}) < len(saved.spots):
        raise InputError("the spots give one count twice")
    indices: Any = MOST_INDICES if saved.indices == ALL_INDICES else saved.indices
    return Plan(
        title=saved.count or "Hi-Lo",
        own=tuple(System(each.name, each.tags) for each in saved.own_counts),
        indices=set_from(saved.own_indices) if saved.own_indices else indices,
        ramp=Ramp.of(bets) if bets else None,
        spots=tuple((step.count, step.spots) for step in saved.spots) or ONE_SPOT,
        **_options(saved),
    )


def _options(holder: Options) -> dict[str, Any]:
    return {field.name: getattr(holder, field.name) for field in fields(Options)}
