"""Which cells of a row are a shoe's counts, and which is its label."""

import re
from collections import Counter
from dataclasses import dataclass

from upcard.cards import Rank, Value
from upcard.errors import InputError
from upcard.notation import quoted
from upcard.readers.shoe_cells import card_named, is_number

_WIDTHS = (len(Value), len(Rank))
# A row that names this many different cards is meant as a header.
_CARDS_IN_A_HEADER = 8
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
    cards = {place: card for place, cell in enumerate(cells) if (card := card_named(cell))}
    others = [place for place in range(len(cells)) if place not in cards]
    label = _label_place(cells, others)
    if len(set(cards.values())) < _CARDS_IN_A_HEADER or _has_other_number(cells, others):
        return None
    # Numbers alone could be a shoe, unless they stand beside the word "id" or its like.
    if all(is_number(cells[place]) for place in cards) and (
        label is None
        or any(char.isdigit() for place in others for char in cells[place])
        or len(set(cards.values())) < len(cards)
    ):
        return None
    if Rank.ACE not in cards.values():
        cards |= {place: Rank.ACE for place in cards if re.sub(r"\D", "", cells[place]) == "11"}
    _check_each_card_once(Counter(cards.values()))
    named = [place for place in others if cells[place]]
    # A column of row numbers often has no heading.
    label_places = [label] if label is not None else named[:1] or others
    return NamedColumns(
        places=tuple(sorted(cards, key=cards.__getitem__)),
        label_places=tuple(label_places),
        width=len(cells),
        unused=tuple(quoted(cells[place]) for place in named if place not in label_places),
    )


def columns_of_shoe(cells: list[str], title: list[str]) -> PlainColumns | None:
    """None if the row is not 10 or 13 numbers, apart from any text. `title` is the row above."""
    start = next((place for place, cell in enumerate(cells) if is_number(cell)), 0)
    if len(title) == len(cells) and len(cells) - 1 in _WIDTHS and _label_place(title, [0]) == 0:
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


def _check_each_card_once(columns: Counter[Rank]) -> None:
    wanted = len(Rank) if max(columns) > Rank.TEN else len(Value)
    for rank in list(Rank)[:wanted]:
        if columns[rank] != 1:
            raise InputError(
                f"the header has {columns[rank] or 'no'} columns for {rank.label}: name one each "
                "A, 2 to 9 and T, and J, Q and K too if they are counted apart"
            )
