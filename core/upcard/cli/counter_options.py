"""The flags of `simulate` that say how a counter goes about a shoe, bets, and travels."""

from dataclasses import dataclass, fields
from functools import partial
from typing import Any

import click

from upcard.blackjack.rules.presets import Conditions
from upcard.cli import numbers
from upcard.cli.options import (
    Command,
    Decorator,
    choice_option,
    number_option,
    parsed_option,
    with_options,
)
from upcard.counting import limits
from upcard.counting.count import LARGEST_COUNT
from upcard.counting.habits import ONE_SPOT, Habits, SideCount
from upcard.counting.ramp import LARGEST_SUM, LARGEST_UNIT
from upcard.errors import InputError

_FOR_THE_BEST_RAMP = ("spread", "unit", "sit_out", "max_bet", "chip")
_HABITS = ("spots", "enter_at", "leave_at", "no_mid_shoe_entry", "side_count")
_TRIP = ("trip_hours", "trip_loss", "trip_goal")
_BASIC = {"bets", "spread", "unit", "sit_out", "bankroll", "rounds_per_hour"}


def _sum_option(flag: str, highest: float, help: str) -> Decorator:
    parse = partial(numbers.parse_sum, flag=flag, lowest=limits.SMALLEST_SUM, highest=highest)
    return parsed_option(flag, parse, metavar="SUM", help=help)


def _count_option(flag: str, help: str) -> Decorator:
    return number_option(flag, -LARGEST_COUNT, LARGEST_COUNT, help, metavar="COUNT")


_OPTIONS = (
    parsed_option(
        "--spots",
        numbers.parse_spots,
        metavar="N|PAIRS",
        help=f"Your hands a round, 1 to {limits.MOST_SPOTS}, each with the same bet (default 1); "
        "or by count, as for --bets: 0:1,2:2 plays two from +2 up.",
    ),
    _count_option("--enter-at", "Watch each shoe until the count reaches this."),
    _count_option("--leave-at", "Go to a fresh shoe when the count falls to this."),
    click.option(
        "--no-mid-shoe-entry",
        is_flag=True,
        default=None,
        help="A round that you sit out ends your shoe.",
    ),
    choice_option(
        "--side-count", SideCount, "Bet by the count adjusted for aces, if its tags leave them out."
    ),
    parsed_option(
        "--bets",
        numbers.parse_bets,
        metavar="RAMP",
        help="Your bets by count, such as 1:10,2:50,4:100. Each holds up to the next count, and "
        "the first below it too. 0 sits out.",
    ),
    parsed_option(
        "--spread",
        numbers.parse_spread,
        metavar="N",
        help=f"Find the best bets from 1 to N units (default {limits.DEFAULT_SPREAD}, or with "
        "--max-bet no limit).",
    ),
    _sum_option(
        "--unit",
        LARGEST_UNIT,
        "The smallest of the best bets, such as the table's minimum (default: sized for the "
        "bankroll).",
    ),
    _sum_option("--max-bet", LARGEST_SUM, "The most that the best bets may put on a spot."),
    _sum_option("--chip", LARGEST_UNIT, "The best bets are whole chips of this size."),
    parsed_option(
        "--risk",
        numbers.parse_risk,
        metavar="SHARE",
        help="The risk of ruin that you accept, such as 5%. The best bets win the most within it "
        f"(default with --max-bet or --chip: {limits.KELLY_RISK}).",
    ),
    click.option(
        "--sit-out", is_flag=True, default=None, help="The best bets may skip bad counts."
    ),
    _sum_option(
        "--bankroll", LARGEST_SUM, f"The money at risk (default {limits.DEFAULT_BANKROLL:,})."
    ),
    number_option(
        "--rounds-per-hour",
        1,
        limits.MOST_ROUNDS_PER_HOUR,
        f"The pace of the game (default {limits.DEFAULT_ROUNDS_PER_HOUR}).",
    ),
    parsed_option(
        "--move-minutes",
        numbers.parse_minutes,
        metavar="N",
        help="The time from leaving a shoe to starting a fresh one "
        f"(default {limits.DEFAULT_MINUTES_TO_MOVE:g}).",
    ),
    parsed_option(
        "--trip-hours",
        numbers.parse_hours,
        metavar="N",
        help=f"Play out trips of this length (default {limits.DEFAULT_TRIP_HOURS:g}).",
    ),
    _sum_option(
        "--trip-loss", LARGEST_SUM, "The most that a trip may lose (default: the bankroll)."
    ),
    _sum_option("--trip-goal", LARGEST_SUM, "A sum that a trip hopes to win."),
)


def counter_options(command: Command) -> Command:
    """Give a command these flags; `Counter.of` takes what it receives."""
    return with_options(command, *_OPTIONS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Betting:
    """The arguments of `analyze_bets`."""

    bets: dict[int, float] | None = None
    bankroll: float = limits.DEFAULT_BANKROLL
    spread: int | None = limits.DEFAULT_SPREAD
    sit_out: bool = False
    unit: float | None = None
    rounds_per_hour: int = limits.DEFAULT_ROUNDS_PER_HOUR
    max_bet: float | None = None
    chip: float | None = None
    risk: float | None = None
    minutes_to_move: float = limits.DEFAULT_MINUTES_TO_MOVE

    @property
    def risk_accepted(self) -> float:
        return self.risk or limits.KELLY_RISK


@dataclass(frozen=True, slots=True)
class TripFlags:
    hours: float
    loss: float
    goal: float | None


@dataclass(frozen=True, slots=True)
class Counter:
    """What the flags add up to. Bets and a trip are None unless they were asked for."""

    habits: Habits
    betting: Betting | None
    trip: TripFlags | None
    # Whether no habit, limit or trip was named.
    is_basic: bool

    @classmethod
    def of(cls, flags: dict[str, Any], table: Conditions | None) -> "Counter":
        """A saved table gives defaults. It does not by itself ask for bets."""
        typed = {name: value for name, value in flags.items() if value is not None}
        for name in _FOR_THE_BEST_RAMP:
            if "bets" in typed and name in typed:
                flag = "--" + name.replace("_", "-")
                raise InputError(f"give --bets or {flag}, not both: {flag} is for the best bets")
        habits = Habits(
            typed.get("spots", ONE_SPOT),
            flags["enter_at"],
            flags["leave_at"],
            "no_mid_shoe_entry" in typed,
            "side_count" in typed,
        )
        if table and typed.keys() - _HABITS:
            typed = _defaults(table, has_bets="bets" in typed) | typed
        betting = _betting(typed)
        trip = TripFlags(
            typed.get("trip_hours", limits.DEFAULT_TRIP_HOURS),
            typed.get("trip_loss", betting.bankroll),
            flags["trip_goal"],
        )
        return cls(
            habits,
            betting if typed.keys() - _HABITS else None,
            trip if typed.keys() & _TRIP else None,
            typed.keys() <= _BASIC,
        )

    def check(self, rounds: int) -> None:
        """Before the simulation, so that a mistake wastes no run."""
        # Imported late, so that --help does not wait for NumPy.
        from upcard.counting.table_limits import TableLimits
        from upcard.counting.trips import trip_rounds

        if (betting := self.betting) is None:
            return
        if rounds < limits.FEWEST_ROUNDS:
            raise InputError(f"to judge bets, --rounds must be at least {limits.FEWEST_ROUNDS:,}")
        if not betting.bets:
            TableLimits.of(betting.unit, betting.max_bet, betting.spread, betting.chip)
        if self.trip:
            trip_rounds(self.trip.hours, betting.rounds_per_hour)


def _defaults(table: Conditions, *, has_bets: bool) -> dict[str, Any]:
    bounds = {} if has_bets else {"unit": table.minimum, "max_bet": table.maximum}
    defaults = {"rounds_per_hour": table.rounds_per_hour, **bounds}
    return {name: value for name, value in defaults.items() if value is not None}


def _betting(typed: dict[str, Any]) -> Betting:
    given = {each.name: typed[each.name] for each in fields(Betting) if each.name in typed}
    if "move_minutes" in typed:
        given["minutes_to_move"] = typed["move_minutes"]
    if "max_bet" in given:
        given.setdefault("spread", None)
    return Betting(**given)
