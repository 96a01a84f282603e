"""How a counter goes about a shoe: how many spots, and when to sit down and to leave."""

from collections.abc import Mapping
from dataclasses import dataclass

from upcard.cards import Value
from upcard.checks import Choice, choice, flag, real_number, whole_number
from upcard.counting.count import LARGEST_COUNT, Count
from upcard.counting.game import CountedGame
from upcard.counting.limits import MOST_MINUTES_TO_MOVE, MOST_SEATS, MOST_SPOTS
from upcard.counting.ramp import Ramp
from upcard.errors import InputError

# Each number of spots holds from its count up to the next; the first holds below it too.
Spots = tuple[tuple[int, int], ...]

ONE_SPOT: Spots = ((0, 1),)


class SideCount(Choice):
    ACES = "aces"


@dataclass(frozen=True, slots=True)
class Habits:
    spots: Spots = ONE_SPOT
    # The counter watches each shoe until its count reaches this, and then stays.
    enter_at: int | None = None
    # Watching or playing, the counter goes to a fresh shoe when the count falls to this.
    leave_at: int | None = None
    # A round that the bets sit out ends the counter's shoe.
    no_mid_shoe_entry: bool = False
    # Whether all of these, and the bets, go by the count adjusted for the aces left.
    ace_side_count: bool = False

    def __post_init__(self) -> None:
        flag(self.no_mid_shoe_entry, "no_mid_shoe_entry")
        for count, what in ((self.enter_at, "enter"), (self.leave_at, "leave")):
            if count is not None:
                whole_number(count, f"the count to {what} at", -LARGEST_COUNT, LARGEST_COUNT)

    def spots_at(self, count: int) -> int:
        return int(Ramp(self.spots).bet(count))

    def check(self, game: CountedGame, seats: int) -> None:
        if (taken := seats - 1 + max(spots for _, spots in self.spots)) > MOST_SEATS:
            raise InputError(
                f"the other players and your spots need {taken} seats, of {MOST_SEATS}"
            )
        if self.ace_side_count and not takes_ace_side_count(game.count):
            raise InputError("an ace side count is for a true count whose tag for an ace is 0")
        if self.enter_at is None:
            return
        if self.leave_at is not None and self.leave_at >= self.enter_at:
            raise InputError("the count to leave at must be below the count to enter at")
        if self.no_mid_shoe_entry and self.enter_at > game.count.whole(game.start, game.shoe.size):
            raise InputError("with no mid-shoe entry, a shoe that is watched can never be entered")


def takes_ace_side_count(count: Count) -> bool:
    return count.balanced and not count.tags[Value.ACE - 1] and bool(count.tags[Value.TEN - 1])


def counts_aces(side_count: object) -> bool:
    return side_count is not None and bool(choice(SideCount, side_count, "the side count"))


def checked_spots(spots: object) -> Spots:
    """From one number, a mapping of count to number, or such steps."""
    steps = dict(spots) if isinstance(spots, Mapping | tuple) and spots else {0: spots}
    checked = sorted(
        (
            whole_number(count, "a count in the spots", -LARGEST_COUNT, LARGEST_COUNT),
            whole_number(number, "the number of spots", 1, MOST_SPOTS),
        )
        for count, number in steps.items()
    )
    return tuple(checked) if len({number for _, number in checked}) > 1 else ((0, checked[0][1]),)


def spots_rising(first: int, two_from: object, three_from: object) -> Spots:
    """So many spots, until the counts, if any, at which they become two and three."""
    steps = {
        whole_number(
            count, f"the count for {number} spots", 1 - LARGEST_COUNT, LARGEST_COUNT
        ): number
        for number, count in ((2, two_from), (3, three_from))
        if count is not None and number != first
    }
    return checked_spots({min(steps, default=1) - 1: first} | steps)


def checked_minutes(minutes: object) -> float:
    return real_number(minutes, "the minutes to reach a fresh shoe", 0, MOST_MINUTES_TO_MOVE)
