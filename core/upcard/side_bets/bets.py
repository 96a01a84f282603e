"""A side bet: ordered lines, each a name, a pay and a condition. It imports no NumPy."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from upcard.cards import Card
from upcard.checks import Choice, choice, int_if_whole, real_number, whole_number
from upcard.errors import InputError
from upcard.names import checked_name
from upcard.notation import described, parse_suited, quoted, words_of
from upcard.numbers import number

MOST_LINES = 40
LARGEST_PAY = 10**9
_MOST_ALTERNATIVES = 40
_LARGEST_NUMBER = 99
_RANGES = ("total", "hard", "count")
_SPAN = re.compile(r"\w\s*(?:[-\u2010-\u2015]|\.\.)\s*\w")


class Slot(Choice):
    """The player's first three cards, the dealer's from the up card, and the finished hand."""

    P1 = "p1"
    P2 = "p2"
    P3 = "p3"
    D1 = "d1"
    D2 = "d2"
    D3 = "d3"
    DEALER = "dealer"


class Trait(Choice):
    RANK = "rank"
    VALUE = "value"
    SUIT = "suit"
    COLOUR = "colour"


class Range(NamedTuple):
    """Both ends are in it. None is no limit."""

    least: int | None = None
    most: int | None = None


@dataclass(frozen=True, slots=True)
class Test:
    """All of these, on some cards."""

    slots: tuple[Slot, ...]
    # One for each card, in any order: the cards that it may be. One with no suit is of any.
    are: tuple[tuple[Card, ...], ...] = ()
    same: tuple[Trait, ...] = ()
    # Consecutive ranks, the ace high or low.
    run: bool = False
    # As a blackjack hand; with every ace as 1; and the number of the dealer's cards.
    total: Range | None = None
    hard: Range | None = None
    count: Range | None = None


# Any one alternative will do, and it needs all of its tests.
Condition = tuple[tuple[Test, ...], ...]


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    # To 1: 0 is a push, and -1 a loss.
    pays: float
    when: Condition

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", checked_name(self.name, "a line"))
        object.__setattr__(self, "pays", real_number(self.pays, "the pay", -1, LARGEST_PAY))


@dataclass(frozen=True, slots=True)
class SideBet:
    """The first line that matches pays. If none does, the bet is lost."""

    name: str
    lines: tuple[Line, ...]
    about: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", checked_name(self.name, "a side bet"))
        if not 1 <= len(self.lines) <= MOST_LINES:
            raise InputError(f"a side bet has 1 to {MOST_LINES} lines, not {len(self.lines):,}")

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(line.when for line in self.lines)

    def paying(self, pays: Iterable[float]) -> "SideBet":
        if isinstance(pays, str) or not isinstance(pays, Iterable):
            raise InputError(f"pays must be a list of numbers, not {described(pays)}")
        given = tuple(pays)
        if len(given) != len(self.lines):
            raise InputError(f"{self.name} needs {len(self.lines)} pays, not {len(given)}")
        lines = (replace(line, pays=pay) for line, pay in zip(self.lines, given, strict=True))
        return replace(self, lines=tuple(lines))


def condition_from(when: object) -> Condition:
    """From its form in a file: one alternative or a list, each mapping cards to their tests."""
    alternatives = when if isinstance(when, list) else [when]
    if not 1 <= len(alternatives) <= _MOST_ALTERNATIVES:
        raise InputError(f'"when" has 1 to {_MOST_ALTERNATIVES} alternatives')
    return tuple(map(_alternative, alternatives))


def plain_condition(when: Condition) -> list[dict[str, dict[str, Any]]]:
    """As `condition_from` reads it."""
    return [{" ".join(test.slots): _plain(test) for test in tests} for tests in when]


def _entries(value: object, what: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping) or not value:
        raise InputError(f"{what} needs {{ … }} with something in it, not {described(value)}")
    return value


def _alternative(given: object) -> tuple[Test, ...]:
    tests = tuple(_test(cards, each) for cards, each in _entries(given, '"when"').items())
    # Saved, they would be one key, and one of them would be lost.
    for cards, times in Counter(" ".join(test.slots) for test in tests).items():
        if times > 1:
            raise InputError(f'"{cards}" is given twice')
    return tests


def _test(cards: str, tests: object) -> Test:
    slots = tuple(choice(Slot, word, "a card") for word in words_of(cards))
    if not slots or len(set(slots)) < len(slots) or (Slot.DEALER in slots and len(slots) > 1):
        raise InputError(f'"{quoted(cards)}" must name each card once, or else be "dealer"')
    known = _RANGES if Slot.DEALER in slots else ("are", "same", "run", "total", "hard")
    found: dict[str, Any] = {}
    for written, value in _entries(tests, f'"{quoted(cards)}"').items():
        key = written.strip().lower()
        if key not in known or key in found:
            raise InputError(
                f'"{quoted(cards)}" takes {", ".join(known)}, each once, not "{quoted(written)}"'
            )
        if key in _RANGES:
            found[key] = _range(key, value)
        elif key == "are":
            found[key] = _are(value, cards, len(slots))
        elif len(slots) == 1:
            raise InputError(f'"{key}" compares cards, and "{quoted(cards)}" is only one')
        elif key == "same":
            traits = (str(each).lower().replace("color", "colour") for each in _listed(value))
            found[key] = tuple(choice(Trait, each, '"same"') for each in traits)
            if not found[key]:
                raise InputError(f'"same" needs one or more of {", ".join(Trait)}')
        elif str(value).strip().lower() == "true":
            found[key] = True
        else:
            raise InputError(f'"run" can only be true, not {described(value)}')
    return Test(slots, **found)


def _are(value: object, cards: str, wanted: int) -> tuple[tuple[Card, ...], ...]:
    entries = _listed(value)
    for entry in entries:
        # A dash only separates cards, so 2-6 would leave out the 3, 4 and 5.
        if isinstance(entry, str) and _SPAN.search(entry):
            raise InputError(f'"are" takes no range such as "{quoted(entry)}": name each card')
    are = tuple(map(parse_suited, entries))
    if len(are) != wanted or not all(are):
        raise InputError(
            f'"are" needs one entry for each of "{quoted(cards)}", '
            'where "JQK" is one entry for any of the three'
        )
    return are


def _listed(value: object) -> Sequence[Any]:
    return (
        words_of(value) if isinstance(value, str) else value if isinstance(value, list) else [value]
    )


def _range(key: str, value: object) -> Range:
    given = value if isinstance(value, list) else [value, value]
    ends = [number(end) if isinstance(end, str) else end for end in given]
    if len(ends) != 2 or ends == [None, None] or any(isinstance(end, str) for end in ends):
        raise InputError(
            f'"{key}" is a number, or its least and most as in [17, 21] or [22, null], '
            f"not {described(value)}"
        )
    least, most = (
        None if end is None else whole_number(int_if_whole(end), f'"{key}"', 0, _LARGEST_NUMBER)
        for end in ends
    )
    if least is not None and most is not None and least > most:
        raise InputError(f'"{key}" must give its least first')
    return Range(least, most)


def _plain(test: Test) -> dict[str, Any]:
    plain = {
        "are": ["".join(card.label for card in cards) for cards in test.are],
        "same": [trait.value for trait in test.same],
        "run": test.run,
        **{key: list(getattr(test, key) or ()) for key in _RANGES},
    }
    return {key: value for key, value in plain.items() if value}
