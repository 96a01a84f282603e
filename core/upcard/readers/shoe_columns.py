"""Which cells of a row are a shoe's counts, and which is its label."""

import re
from dataclasses import dataclass
from fractions import Fraction

from upcard.cards import Rank, Value
from upcard.errors import InputError
from upcard.notation import quoted
from upcard.numbers import cell_number, is_number
from upcard.readers.card_names import card_named, from_the_ace

_WIDTHS = (len(Value), len(Rank))
# A row that names this many different cards is meant as a header.
_CARDS_IN_A_HEADER = 8
# The ace low or high, with the ten-valued cards together, as four 10s, or numbered on.
_NUMBERED_CARDS = [
    *(sorted([ace, *range(2, 10), *[10] * tens]) for ace in (1, 11) for tens in (1, 4)),
    *(sorted([ace, *range(2, 14)]) for ace in (1, 14)),
]
# In order of preference.
_LABEL_NAMES = [
    re.compile(rf"(?<![a-z]){name}(?![a-z])", re.IGNORECASE)
    for name in ("label", "(?:shoe)?id", "name", "shoe", "index", "row")
]


@dataclass(frozen=True, slots=True)
class NamedColumns:
    """The columns in the order that a header gives."""

    # Where each card's count is, from the ace up.
    places: tuple[int, ...]
    label_places: tuple[int, ...]
    width: int
    unused: tuple[str, ...]

    @property
    def labelled(self) -> bool:
        return bool(self.label_places)

    def label(self, cells: list[str]) -> str:
        return " ".join(cells[place] for place in self.label_places if place < len(cells)).strip()

    def counts(self, cells: list[str]) -> list[str]:
        if len(cells) > self.width:
            raise InputError(f"the row has {len(cells)} cells, and the header only {self.width}")
        return [cells[place] if place < len(cells) else "" for place in self.places]


@dataclass(frozen=True, slots=True)
class PlainColumns:
    """The counts from the ace up, with a label before or after them."""

    start: int
    labelled: bool

    def label(self, cells: list[str]) -> str:
        after = cells[self.start + len(self.counts(cells)) :]
        return " ".join(filter(None, cells[: self.start] + after))

    def counts(self, cells: list[str]) -> list[str]:
        counts = cells[self.start :]
        return counts[:-1] if len(counts) - 1 in _WIDTHS and not is_number(counts[-1]) else counts


def columns_of_header(cells: list[str], separator: str) -> NamedColumns | None:
    """None if the row is not a header. One that names only some of the cards is an error."""
    if cells[:1] == ["#"] and separator == " ":  # as NumPy writes a header
        cells = cells[1:]
    names = {place: cell for place, cell in enumerate(cells) if card_named(cell)}
    others = [place for place in range(len(cells)) if place not in names]
    label = _label_place(cells, others)
    cards = set(map(card_named, names.values()))
    if len(cards) < _CARDS_IN_A_HEADER or _has_other_number(cells, others):
        return None
    # Numbers are surely a header beside the word "id" or its like. Otherwise they could be a shoe,
    # unless they name each card once; 1 to 10 in order is promised to be one even so.
    if all(map(is_number, names.values())):
        numbers = _numbers_alone(cells)
        if not numbers or (label is None and numbers == list(range(1, len(Value) + 1))):
            return None
        if sorted(numbers) not in _NUMBERED_CARDS and (label is None or len(cards) < len(names)):
            return None
    named = [place for place in others if cells[place]]
    # A column of row numbers often has no heading.
    label_places = [label] if label is not None else named[:1] or others
    return NamedColumns(
        places=from_the_ace(names, "columns"),
        label_places=tuple(label_places),
        width=len(cells),
        unused=tuple(quoted(cells[place]) for place in named if place not in label_places),
    )


def numbers_the_columns(cells: list[str]) -> bool:
    """As 0,1,...,9 does, or 1,2,...,11 over a label and ten counts. It names no cards."""
    numbers = _numbers_alone(cells)
    if numbers and len(numbers) in _WIDTHS and sorted(numbers) == list(range(len(numbers))):
        if numbers != sorted(numbers):
            raise InputError("the header numbers its columns out of order: name the cards instead")
        return True
    runs = ([*range(first, first + width + 1)] for first in (0, 1) for width in _WIDTHS)
    return numbers in runs


def columns_of_shoe(cells: list[str], title: list[str]) -> PlainColumns | None:
    """None if the row is not 10 or 13 numbers, apart from any text. `title` is the row above."""
    start = next((place for place, cell in enumerate(cells) if is_number(cell)), 0)
    one_more = len(title) == len(cells) and len(cells) - 1 in _WIDTHS
    if one_more and (not title[0] or _label_place(title, [0]) == 0):
        start = 1
    counts = PlainColumns(start, False).counts(cells)
    if len(counts) not in _WIDTHS or not all(map(is_number, counts)):
        return None
    # These could as well be 13 counts, of which the first three are mistyped.
    if start + len(counts) == len(Rank) and start:
        return None
    return PlainColumns(start, labelled=len(counts) < len(cells))


def likely_columns(cells: list[str]) -> PlainColumns:
    """For naming the fault in a row that comes before any good one."""
    labelled = len(cells) - 1 in _WIDTHS and not is_number(cells[0])
    return PlainColumns(int(labelled), labelled)


def _has_other_number(cells: list[str], places: list[int]) -> bool:
    """A number that is no card, or a heading such as c0, whose numbers are not cards either."""
    return any(re.fullmatch(r"\d+|\w0", cells[place]) for place in places)


def _label_place(cells: list[str], places: list[int]) -> int | None:
    return next((at for name in _LABEL_NAMES for at in places if name.search(cells[at])), None)


def _numbers_alone(cells: list[str]) -> list[Fraction]:
    """A row's numbers; none if another cell has a digit, as a shoe's label may."""
    numbers = [cell_number(cell, ",", 0) for cell in cells if re.search(r"\d", cell)]
    return [] if None in numbers else [number for number in numbers if number is not None]
