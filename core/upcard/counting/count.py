"""A count: a tag for each card, and how the running count becomes the number that is acted on."""

import operator
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, cast

from upcard.cards import Value
from upcard.checks import Choice, choice, int_if_whole, real_number, whole_number
from upcard.counting.systems import DEFAULT_SYSTEM, SYSTEMS, System, find_system
from upcard.errors import InputError
from upcard.notation import described
from upcard.shoe import Shoe

LARGEST_TAG = 20
# Counts beyond this, either way, are pooled with it.
LARGEST_COUNT = 100
# It leaves a running count room to move.
MOST_START = 60
COUNTS = range(-LARGEST_COUNT, LARGEST_COUNT + 1)

# Counts are balanced on this deck, and the cards left are measured in it, whatever the game's is.
_USUAL_DECK = Shoe.decks(1)
CARDS_IN_A_DECK = _USUAL_DECK.size


class Rounding(Choice):
    """How a true count is made whole."""

    FLOOR = "floor"
    TRUNCATE = "truncate"  # toward zero
    NEAREST = "nearest"  # halves away from zero


class Estimate(Choice):
    """How finely the decks left are judged: to the nearest such step, and never less than one."""

    EXACT = "exact"
    QUARTER = "quarter"
    HALF = "half"
    DECK = "deck"

    @property
    def cards(self) -> int:
        return {"exact": 1, "quarter": 13, "half": 26, "deck": CARDS_IN_A_DECK}[self]


@dataclass(frozen=True, slots=True, init=False)
class Count:
    """A way of counting cards: the name of a known system, or ten tags."""

    # Added as each card is seen: A, 2 to 9, ten-valued. Whole numbers or halves.
    tags: tuple[float, ...]
    rounding: Rounding
    estimate: Estimate
    # The running count off the top, if not the usual one. A true count has none.
    start: float | None = field(default=None, repr=False)
    # As in System.
    never_divided: bool = field(default=False, repr=False)
    red_sevens: bool = field(default=False, repr=False)
    # What a game adds to the usual running count, so that it begins at `start`.
    shift: float = field(default=0.0, repr=False)

    def __init__(
        self,
        tags: str | Iterable[float] | System = DEFAULT_SYSTEM,
        *,
        rounding: str = Rounding.FLOOR,
        estimate: str = Estimate.HALF,
        start: float | None = None,
        never_divided: bool = False,
        red_sevens: bool = False,
        shift: float = 0.0,
    ) -> None:
        system = _checked_system(tags)
        settle = partial(object.__setattr__, self)
        settle("tags", system.tags)
        settle("rounding", choice(Rounding, rounding, "rounding"))
        settle("estimate", choice(Estimate, estimate, "estimate"))
        settle("never_divided", system.never_divided or never_divided)
        settle("red_sevens", system.red_sevens or red_sevens)
        settle("shift", shift)
        if start is not None:
            start = whole_number(int_if_whole(start), "the starting count", -MOST_START, MOST_START)
            if self.balanced:
                raise InputError(
                    "a true count starts at 0: only a running count can start elsewhere"
                )
        settle("start", start)

    def starting_in(self, shoe: Shoe) -> "Count":
        """With the `shift` for a game whose full shoe this is."""
        if self.start is None:
            return self
        return replace(self, shift=self.shift + self.start - self.running(shoe))

    @property
    def imbalance(self) -> float:
        """The sum of the tags of 52 cards."""
        return self.tags_of(_USUAL_DECK.counts)

    @property
    def balanced(self) -> bool:
        """A balanced count is divided by the decks left; any other is used as it runs."""
        return self.imbalance == 0 and not self.never_divided

    @property
    def pivot(self) -> float:
        """The running count once every card has been seen."""
        return self.shift + self.imbalance * (not self.red_sevens)

    def tags_of(self, counts: Iterable[float]) -> float:
        return float(sum(map(operator.mul, self.tags, counts)))

    def running(self, left: Shoe) -> float:
        """The running count with these cards unseen.

        It starts where it will end on one deck's imbalance: at 0 for a balanced count, and at
        4 - 4 x decks for KO. Red Seven ends on 0. Cards that the game's decks lack count as seen.
        """
        return self.pivot - self.tags_of(left.counts)

    def true(self, running: float, cards_left: int) -> Fraction:
        """The running count for each deck left, before it is made whole."""
        return Fraction(running) * CARDS_IN_A_DECK / self._judged(cards_left)

    def whole(self, running: float, cards_left: int) -> int:
        """The number that bets and indices go by."""
        return int(max(-LARGEST_COUNT, min(self.rounded(running, cards_left), LARGEST_COUNT)))

    def rounded(self, running: Any, cards_left: Any) -> Any:
        """As `whole`, with no limit. It is only arithmetic, so that it takes arrays too."""
        # Both are whole, so the quotient is exact wherever rounding could go either way.
        count = running * CARDS_IN_A_DECK / self._judged(cards_left) if self.balanced else running
        if self.rounding is Rounding.FLOOR:
            return count // 1
        size = abs(count) + (0.5 if self.rounding is Rounding.NEAREST else 0)
        return size // 1 * (2 * (count > 0) - 1)

    def _judged(self, cards_left: int) -> int:
        step = self.estimate.cards
        steps = (2 * cards_left + step) // (2 * step)
        return (steps + (steps == 0)) * step


def as_count(count: object) -> Count:
    """Wherever a Count is wanted, a system's name or ten tags will do."""
    return count if isinstance(count, Count) else Count(cast(str, count))


def _checked_system(tags: object) -> System:
    system = _named(tags) if isinstance(tags, str) else tags
    if isinstance(system, System):
        return system._replace(tags=_checked_tags(system.tags))
    return System("", _checked_tags(tags))


def _checked_tags(tags: object) -> tuple[float, ...]:
    given = None
    if isinstance(tags, Iterable) and not isinstance(tags, bytes | Mapping | Set):
        with suppress(TypeError):  # A NumPy array of no dimensions only claims to be iterable.
            given = tuple(tags)
    if given is None:
        raise InputError(f"a count is a name or a list of 10 tags, not {described(tags)}")
    if len(given) != len(Value):
        raise InputError(f"a count needs 10 tags (A, 2 to 9, ten-valued), not {len(given)}")
    checked = tuple(
        real_number(tag, f"the tag for {value.symbol}", -LARGEST_TAG, LARGEST_TAG) + 0.0
        for value, tag in zip(Value, given, strict=True)
    )
    for value, tag in zip(Value, checked, strict=True):
        if tag * 2 % 1:
            raise InputError(
                f"the tag for {value.symbol} must be a whole number or a half, not {tag:g}"
            )
    if len(set(checked)) == 1:
        raise InputError("a count's tags cannot all be the same: it would tell no cards apart")
    return checked


def _named(name: str) -> System:
    system = find_system(name)
    if system is None:
        raise InputError(
            f"the count must be one of {', '.join(SYSTEMS)}, or 10 tags, not {described(name)}"
        )
    return system
