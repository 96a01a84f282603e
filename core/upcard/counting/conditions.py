"""A table's conditions, as a plan has them and takes them."""

from dataclasses import replace

from upcard.blackjack.rules.presets import Conditions
from upcard.counting.limits import SMALLEST_SUM
from upcard.counting.plan import Plan
from upcard.counting.ramp import LARGEST_UNIT
from upcard.counting.wording import penetration_text
from upcard.figures import dollars


def conditions_of(plan: Plan) -> Conditions:
    """Where no minimum is set, the smallest of the user's own bets stands for it."""
    bets = _own_bets(plan)
    return Conditions(
        penetration=plan.penetration,
        minimum=plan.unit or (min(*bets, LARGEST_UNIT) if bets else None),
        maximum=plan.max_bet,
        seats=plan.seats,
        rounds_per_hour=plan.rounds_per_hour,
    )


def at_table(plan: Plan, conditions: Conditions | None) -> Plan:
    """The plan at a table with these conditions, less any bets or chip meant for other limits."""
    now = conditions_of(plan)
    if conditions is None or conditions == now:
        return plan
    least, most = conditions.minimum, conditions.maximum
    moved = replace(
        plan,
        penetration=conditions.penetration,
        unit=least,
        max_bet=most,
        seats=conditions.seats,
        rounds_per_hour=conditions.rounds_per_hour,
    )
    if (least, most) == (now.minimum, now.maximum):
        return moved
    bets = _own_bets(plan)
    bets_suit = bets and min(bets) == least and (most is None or max(bets) <= most)
    chip_suits = plan.chip and _is_whole_chips(least or most or plan.chip, plan.chip)
    return replace(
        moved, ramp=plan.ramp if bets_suit else None, chip=plan.chip if chip_suits else None
    )


def conditions_text(conditions: Conditions, *, brief: bool = False) -> str:
    """As in "$25 to $500 · 75% dealt · 3 seats · 80 rounds an hour".

    In brief, that is "$25–$500 · 75% · 3 seats · 80/hour".
    """
    least, most = (dollars(it) if it else "" for it in (conditions.minimum, conditions.maximum))
    limits = f"{least} minimum" if least else f"up to {most}" if most else "any bet"
    seats, pace = conditions.seats, conditions.rounds_per_hour
    dealt = penetration_text(conditions.penetration)
    parts = (
        f"{least}{'–' if brief else ' to '}{most}" if least and most else limits,
        dealt.removesuffix(" dealt") if brief else dealt,
        "alone" if seats == 1 else f"{seats} seats",
        f"{pace:,}/hour" if brief else f"{pace:,} round{'' if pace == 1 else 's'} an hour",
    )
    return " · ".join(parts)


def _own_bets(plan: Plan) -> list[float]:
    return [bet for _, bet in plan.ramp.steps if bet] if plan.ramp else []


def _is_whole_chips(amount: float, chip: float) -> bool:
    return not round(amount / SMALLEST_SUM) % round(chip / SMALLEST_SUM)
