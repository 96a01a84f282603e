"""A count: a tag for each card, and how the running count becomes the number that is acted on."""

import math
from dataclasses import dataclass
from fractions import Fraction

from upcard.cards import Value
from upcard.checks import Choice, choice
from upcard.errors import InputError
from upcard.notation import described
from upcard.shoe import Shoe

CARDS_IN_A_DECK = 52
LARGEST_TAG = 20
# Counts beyond this, either way, are pooled with it.
LARGEST_COUNT = 100

_ONE_DECK = Shoe.decks(1).counts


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


@dataclass(frozen=True, slots=True)
class Count:
    # Added as each card is seen: A, 2 to 9, ten-valued. Whole numbers or halves.
    tags: tuple[float, ...]
    rounding: Rounding = Rounding.FLOOR
    estimate: Estimate = Estimate.HALF

    def __post_init__(self) -> None:
        object.__setattr__(self, "tags", _checked_tags(self.tags))
        object.__setattr__(self, "rounding", choice(Rounding, self.rounding, "rounding"))
        object.__setattr__(self, "estimate", choice(Estimate, self.estimate, "estimate"))

    @property
    def imbalance(self) -> float:
        """The sum of one deck's tags."""
        return self.tags_of(_ONE_DECK)

    @property
    def balanced(self) -> bool:
        """A balanced count is divided by the decks left; any other is used as it runs."""
        return self.imbalance == 0

    def tags_of(self, counts: tuple[int, ...]) -> float:
        return sum(tag * count for tag, count in zip(self.tags, counts, strict=True))

    def running(self, left: Shoe) -> float:
        """The running count with these cards unseen.

        It starts where it will end on one deck's imbalance: at 0 for a balanced count, and at
        4 - 4 x decks for KO.
        """
        return self.imbalance - self.tags_of(left.counts)

    def true(self, running: float, cards_left: int) -> Fraction:
        """The running count for each deck left, before it is made whole."""
        step = self.estimate.cards
        judged = max(1, (2 * cards_left + step) // (2 * step)) * step
        return Fraction(running) * CARDS_IN_A_DECK / judged

    def whole(self, running: float, cards_left: int) -> int:
        """The number that bets and indices go by."""
        count = self.true(running, cards_left) if self.balanced else Fraction(running)
        if self.rounding is Rounding.FLOOR:
            return math.floor(count)
        if self.rounding is Rounding.TRUNCATE:
            return math.trunc(count)
        return math.trunc(count + Fraction(1 if count > 0 else -1, 2))


def _checked_tags(tags: object) -> tuple[float, ...]:
    if not isinstance(tags, tuple | list) or len(tags) != len(Value):
        raise InputError(f"a count needs 10 tags (A, 2 to 9, ten-valued), not {described(tags)}")
    for value, tag in zip(Value, tags, strict=True):
        is_number = isinstance(tag, int | float) and not isinstance(tag, bool)
        if not is_number or not abs(tag) <= LARGEST_TAG or tag * 2 % 1:
            raise InputError(
                f"the tag for {value.symbol} must be a whole number or a half, "
                f"from -{LARGEST_TAG} to {LARGEST_TAG}, not {described(tag)}"
            )
    return tuple(float(tag) + 0.0 for tag in tags)
