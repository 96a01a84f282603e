"""The user's own sets of indices, on their shelf and in documents."""

from msgspec import Struct

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import cell_name
from upcard.blackjack.strategy.rows import ROWS
from upcard.cards import Value
from upcard.checks import choice
from upcard.counting.count import Count
from upcard.counting.deviations import UNNAMED, Decision, Index, IndexSet
from upcard.counting.illustrious import ILLUSTRIOUS, ILLUSTRIOUS_TITLE
from upcard.counting.index_plays import INSURE
from upcard.documents.formats import Format
from upcard.documents.shelf import Shelf
from upcard.errors import InputError
from upcard.names import name_key
from upcard.notation import quoted

_CELLS = {name_key(cell_name(row, up)): (row, up) for row in ROWS for up in Value}


class _SavedIndex(Struct, omit_defaults=True):
    play: str
    count: int
    # As in "hard 16 v T"; empty for insurance.
    cell: str = ""
    below: bool = False
    longer: bool = False


class SavedIndexSet(Struct):
    name: str = UNNAMED
    tags: tuple[float, ...] = ()
    indices: tuple[_SavedIndex, ...] = ()


def saved_set(chosen: IndexSet) -> SavedIndexSet:
    return SavedIndexSet(chosen.name, chosen.tags or (), tuple(map(_saved, chosen.indices)))


def set_from(saved: SavedIndexSet) -> IndexSet:
    tags = Count(saved.tags).tags if saved.tags else None
    return IndexSet(tuple(map(_index, saved.indices)), saved.name, tags)


def _saved(index: Index) -> _SavedIndex:
    if index.decision is None:
        return _SavedIndex(INSURE, index.at, below=not index.at_or_above)
    row, up, action, longer = index.decision
    cell = cell_name(row, up)
    return _SavedIndex(action.value, index.at, cell, not index.at_or_above, longer)


def _index(saved: _SavedIndex) -> Index:
    decision = None
    if name_key(saved.play) != INSURE:
        if (cell := _CELLS.get(name_key(saved.cell))) is None:
            raise InputError(f'"{quoted(saved.cell)}" is not a cell, such as "hard 16 v T"')
        decision = Decision(*cell, choice(Action, saved.play, "the play"), saved.longer)
    return Index(decision, saved.count, not saved.below)


OWN_INDEX_SETS = Shelf[IndexSet](
    format=Format("set of indices"),
    folder="indices",
    saved=SavedIndexSet,
    write=saved_set,
    read=set_from,
    built_in={
        **dict.fromkeys((ILLUSTRIOUS, ILLUSTRIOUS_TITLE), ILLUSTRIOUS_TITLE),
        **{word: f'"{word}"' for word in ("all", "none")},
    },
)
