"""What the answer costs in time, and what it assumes or ignores. Usually there is nothing."""

from collections.abc import Iterator

from upcard.counting.bankroll import BetAnalysis
from upcard.counting.habits import ONE_SPOT
from upcard.counting.outlook import idle_time
from upcard.counting.plan import Plan
from upcard.counting.tally import Simulation
from upcard_desktop.pages.counting.figures import short_money, two_digits

EDITED_SHOE = "These figures start from a full shoe, and ignore the Table page’s edited one."
_LEAST_TIME = 0.0005
_IDLE = ("watching", "changing tables", "sitting out")


def notes(simulation: Simulation, bets: BetAnalysis, plan: Plan) -> Iterator[str]:
    idle = idle_time(simulation, bets, plan)
    shares = [
        f"{two_digits(share, percent=True)} {name}"
        for name, share in zip(_IDLE, idle, strict=True)
        if share >= _LEAST_TIME
    ]
    if shares and bets.played:
        yield f"Your time: {', '.join(shares)}."
    if plan.seats == 1 and bets.played and max(idle.watching, idle.sitting_out) >= _LEAST_TIME:
        yield "Nobody deals to an empty table: this assumes that someone plays while you do not."
    if plan.spots != ONE_SPOT:
        yield "Extra spots slow a table: lower Rounds an hour to suit."
    made = [bet for bet in bets.bets.values() if bet] if plan.ramp else []
    if made and plan.unit and min(made) < plan.unit:
        yield f"Your {short_money(min(made))} bet is below the table’s minimum."
    if made and plan.max_bet and max(made) > plan.max_bet:
        yield f"Your {short_money(max(made))} bet is above the table’s maximum."


def dropped_note(before: Plan, after: Plan) -> str:
    """What a change of count took away, if anything."""
    changed = {
        "bets": before.ramp != after.ramp,
        "indices": before.indices != after.indices,
        "spots": before.spots != after.spots,
        "counts to watch or leave at": (before.enter_at, before.leave_at)
        != (after.enter_at, after.leave_at),
    }
    lost = [name for name in changed if changed[name]]
    if not lost:
        return ""
    names = " and ".join(filter(None, (", ".join(lost[:-1]), lost[-1])))
    back = "them all" if lost[1:] else "both"
    return f"Your own {names} were for the other count; Undo brings {back} back."
