"""A counter's plan: the count, the table's conditions and the bets. It imports no NumPy."""

# ruff: noqa: RUF009  (these calls make fields)

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import count as numbers_from
from typing import Any

from upcard.blackjack.rules import Rules
from upcard.checks import choice, flag, real_number, whole_number
from upcard.counting import limits
from upcard.counting.count import LARGEST_COUNT, MOST_START, Count, Estimate, Rounding
from upcard.counting.deviations import IndexSet
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.habits import (
    ONE_SPOT,
    Habits,
    Spots,
    checked_minutes,
    checked_spots,
    takes_ace_side_count,
)
from upcard.counting.ramp import LARGEST_SPREAD, LARGEST_SUM, LARGEST_UNIT, Ramp, checked_risk
from upcard.counting.systems import DEFAULT_SYSTEM, NEWER_SYSTEMS, SYSTEMS, System, find_system
from upcard.errors import InputError
from upcard.notation import quoted

DEFAULT_INDICES = 20
LONGEST_TITLE = 40
MOST_OWN_COUNTS = 100
_CHIPS = (100, 25, 5)
_UNITS_A_BANKROLL = 1000


def _checked(default: object, check: Callable[[Any], object]) -> Any:
    return field(default=default, metadata={"check": check})


def _whole(default: int | None, what: str, lowest: int, highest: int) -> Any:
    return _checked(default, lambda value: whole_number(value, what, lowest, highest))


def _money(default: float | None, what: str, highest: float) -> Any:
    return _checked(default, lambda value: real_number(value, what, limits.SMALLEST_SUM, highest))


def _checked_indices(indices: object) -> int | IndexSet:
    if isinstance(indices, IndexSet):
        return indices
    return whole_number(indices, "indices", 0, limits.MOST_INDICES)


@dataclass(frozen=True, kw_only=True)
class Options:
    """The part of a plan that documents hold as it is, under these names and defaults."""

    rounding: Rounding = _checked(Rounding.FLOOR, partial(choice, Rounding, what="rounding"))
    estimate: Estimate = _checked(Estimate.HALF, partial(choice, Estimate, what="estimate"))
    penetration: float = _checked(
        DEFAULT_PENETRATION, lambda share: real_number(share, "penetration", 0, 1, "0.75 is 75%")
    )
    seats: int = _whole(1, "seats", 1, limits.MOST_SEATS)
    rounds: int = _whole(limits.DEFAULT_ROUNDS, "rounds", limits.FEWEST_ROUNDS, limits.MOST_ROUNDS)
    seed: int = _whole(0, "the seed", 0, limits.LARGEST_SEED)
    bankroll: float = _money(float(limits.DEFAULT_BANKROLL), "the bankroll", LARGEST_SUM)
    spread: int = _whole(limits.DEFAULT_SPREAD, "the spread", 1, LARGEST_SPREAD)
    sit_out: bool = _checked(False, partial(flag, what="sit_out"))
    # The smallest bet of the best ramp; None sizes it for the bankroll.
    unit: float | None = _money(None, "the minimum bet", LARGEST_UNIT)
    # Whether the counter plays the user's own chart, if there is one, and not the best.
    own_chart: bool = _checked(False, partial(flag, what="own_chart"))
    # The table's largest bet, if it has one; the smallest chip, or None to suit the minimum; and
    # the chance of ruin that the best bets may run.
    max_bet: float | None = _money(None, "the maximum bet", LARGEST_SUM)
    chip: float | None = _money(None, "the chip", LARGEST_UNIT)
    risk: float = _checked(limits.KELLY_RISK, checked_risk)
    # The running count off the top, for a count that is not divided; None is its usual one.
    start: int | None = _whole(None, "the starting count", -MOST_START, MOST_START)
    # As in Habits.
    enter_at: int | None = _whole(None, "the count to enter at", -LARGEST_COUNT, LARGEST_COUNT)
    leave_at: int | None = _whole(None, "the count to leave at", -LARGEST_COUNT, LARGEST_COUNT)
    no_mid_shoe_entry: bool = _checked(False, partial(flag, what="no_mid_shoe_entry"))
    # It has an effect only on a true count that leaves aces out.
    ace_side_count: bool = _checked(False, partial(flag, what="ace_side_count"))
    minutes_to_move: float = _checked(limits.DEFAULT_MINUTES_TO_MOVE, checked_minutes)
    # A trip: its length, the most that may be lost on it (None: the bankroll), and a sum to win.
    trip_hours: float = _checked(
        limits.DEFAULT_TRIP_HOURS,
        lambda hours: real_number(
            hours, "a trip's hours", limits.SHORTEST_TRIP, limits.LONGEST_TRIP
        ),
    )
    trip_loss: float | None = _money(None, "a trip's loss", LARGEST_SUM)
    trip_goal: float | None = _money(None, "a trip's goal", LARGEST_SUM)
    rounds_per_hour: int = _whole(
        limits.DEFAULT_ROUNDS_PER_HOUR, "the rounds in an hour", 1, limits.MOST_ROUNDS_PER_HOUR
    )


@dataclass(frozen=True, kw_only=True)
class Plan(Options):
    # The chosen count: a known system, or one of `own`.
    title: str = SYSTEMS[DEFAULT_SYSTEM].title
    own: tuple[System, ...] = ()
    # The user's own set, or how many of the most valuable: 0 is none, and MOST_INDICES is all.
    indices: int | IndexSet = _checked(DEFAULT_INDICES, _checked_indices)
    # Each holds from its count up to the next, as bets do.
    spots: Spots = _checked(ONE_SPOT, checked_spots)
    # The user's own bets; None takes the best.
    ramp: Ramp | None = _checked(None, lambda ramp: Ramp.of(dict(ramp.steps)))

    def __post_init__(self) -> None:
        for each in fields(self):
            if each.metadata and (value := getattr(self, each.name)) is not each.default:
                object.__setattr__(self, each.name, each.metadata["check"](value))
        object.__setattr__(self, "own", _checked_counts(self.own))
        object.__setattr__(self, "title", self.system.title)

    @property
    def system(self) -> System:
        return _find(self.title, self.own)

    @property
    def is_own(self) -> bool:
        return self.system in self.own

    @property
    def count(self) -> Count:
        """A game's own count, from `game`, also knows where `start` puts the running count."""
        count = Count(self.system, rounding=self.rounding, estimate=self.estimate)
        return count if count.balanced else replace(count, start=self.start)

    @property
    def smallest_chip(self) -> float:
        """Unless it is set: the largest that makes the minimum, or a likely one, in two or more."""
        unit = self.unit or self.bankroll / _UNITS_A_BANKROLL
        fitting = (it for it in _CHIPS if 2 * it <= unit and not (self.unit and self.unit % it))
        return self.chip or next(fitting, limits.SMALLEST_SUM if self.unit and unit % 1 else 1)

    @property
    def habits(self) -> Habits:
        """Where no shoe can be entered part way, there is no watching."""
        return Habits(
            spots=self.spots,
            enter_at=None if self.no_mid_shoe_entry else self.enter_at,
            leave_at=self.leave_at,
            no_mid_shoe_entry=self.no_mid_shoe_entry,
            ace_side_count=self.ace_side_count and takes_ace_side_count(self.count),
        )

    def game(self, decks: int, rules: Rules) -> CountedGame:
        return CountedGame(decks, rules, self.count, self.penetration)

    def choosing(self, title: str) -> "Plan":
        return self._with_count(title, self.own)

    def keeping(self, system: System, replacing: str | None = None) -> "Plan":
        """With this count of the user's kept and chosen, in place of the one named."""
        others = (each for each in self.own if each.title != replacing)
        return self._with_count(system.title, (*others, system))

    def adding(self, systems: Iterable[System]) -> "Plan":
        """With these counts kept too. One whose name is taken gets a number after it."""
        plan = self
        for system in systems:
            renamed = System(plan.unused_title(system.title), system.tags)
            plan = replace(plan, own=(*plan.own, renamed))
        return plan

    def deleting(self, title: str) -> "Plan":
        others = tuple(each for each in self.own if each.title != title)
        return self._with_count(DEFAULT_SYSTEM if title == self.title else self.title, others)

    def betting(self, bets: Mapping[int, float]) -> "Plan":
        return replace(self, ramp=Ramp.of(bets).tidied())

    def starting_at(self, start: int | None, decks: int, rules: Rules) -> "Plan":
        """Every count that the plan names moves with the starting count, so it plays the same."""
        plan = replace(self, start=start)
        by = round(plan.game(decks, rules).start - self.game(decks, rules).start)

        def moved(count: int) -> int:
            return max(-LARGEST_COUNT, min(count + by, LARGEST_COUNT))

        indices = self.indices
        if isinstance(indices, IndexSet):
            each = tuple(index._replace(at=moved(index.at)) for index in indices.indices)
            indices = replace(indices, indices=each)
        return replace(
            plan,
            indices=indices,
            spots=tuple((moved(count), number) for count, number in self.spots),
            ramp=self.ramp and Ramp.of({moved(count): bet for count, bet in self.ramp.steps}),
            enter_at=None if self.enter_at is None else moved(self.enter_at),
            leave_at=None if self.leave_at is None else moved(self.leave_at),
        )

    def unused_title(self, stem: str) -> str:
        taken = {_key(each.title) for each in self.own}
        endings = ("" if number == 1 else f" {number}" for number in numbers_from(1))
        titles = (stem[: LONGEST_TITLE - len(ending)] + ending for ending in endings)
        return next(title for title in titles if _key(title) not in taken)

    def _with_count(self, title: str, own: tuple[System, ...]) -> "Plan":
        """Bets and indices are tied to one count's scale, so other tags go back to the best."""
        plan = replace(self, title=title, own=own)
        if plan.count == self.count:
            return plan
        indices = len(self.indices.indices) if isinstance(self.indices, IndexSet) else self.indices
        spots = ((0, self.spots[0][1]),)
        return replace(
            plan, indices=indices, spots=spots, ramp=None, enter_at=None, leave_at=None, start=None
        )


def _find(title: str, own: tuple[System, ...]) -> System:
    mine = (each for each in own if _key(each.title) == _key(title))
    if system := next(mine, None) or find_system(title):
        return system
    titles = ", ".join(each.title for each in (*SYSTEMS.values(), *own))
    raise InputError(f'there is no count "{quoted(title)}": choose from {titles}')


def _checked_counts(own: Iterable[System]) -> tuple[System, ...]:
    kept: dict[str, System] = {}
    for given in own:
        title = _tidy(given.title)
        if not title:
            raise InputError("a count needs a name")
        if len(title) > LONGEST_TITLE:
            raise InputError(f"a count's name has at most {LONGEST_TITLE} characters")
        if (known := find_system(title)) and known not in NEWER_SYSTEMS:
            raise InputError(f"that name belongs to the built-in count {known.title}")
        if _key(title) in kept:
            raise InputError(f'you already have a count named "{quoted(title)}"')
        if len(kept) == MOST_OWN_COUNTS:
            raise InputError(f"at most {MOST_OWN_COUNTS} counts of your own can be kept")
        kept[_key(title)] = System(title, Count(given.tags).tags)
    return tuple(kept[key] for key in sorted(kept))


def _tidy(title: str) -> str:
    words = "".join(char if char.isprintable() else " " for char in title).split()
    return unicodedata.normalize("NFC", " ".join(words))


def _key(title: str) -> str:
    return _tidy(title).casefold()
