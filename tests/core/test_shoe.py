import pickle
from collections import Counter
from dataclasses import FrozenInstanceError
from types import MappingProxyType

import pytest

from upcard import Shoe
from upcard.cards import Rank, total_of
from upcard.errors import InputError
from upcard.notation import parse_cards
from upcard.shoe import Pack


def test_every_way_to_make_six_decks_gives_one_shoe():
    shoe = Shoe.decks(6)
    assert (shoe.counts, shoe.size) == ((24,) * 9 + (96,), 312)
    same = [
        Shoe.from_counts([24] * 9 + [96]),
        Shoe.from_counts(24 for _ in range(13)),
        Pack.decks(6).shoe,
        pickle.loads(pickle.dumps(shoe)),
    ]
    assert set(same) == {shoe}


def test_without_pools_the_tens_and_leaves_the_original():
    shoe = Shoe.decks(1)
    assert shoe.without("5 5 K K K K K").counts == (4, 4, 4, 4, 2, 4, 4, 4, 4, 11)
    assert shoe.size == 52
    with pytest.raises(FrozenInstanceError):
        shoe.counts = ()


def test_a_pack_tracks_each_rank():
    pack = Pack.decks(1).without(parse_cards("K K K K"))
    assert (pack.count(Rank.KING), pack.count(Rank.QUEEN), pack.size) == (0, 4, 48)
    with pytest.raises(InputError, match="no kings left"):
        pack.without([Rank.KING])


def test_taking_more_than_the_shoe_holds():
    with pytest.raises(InputError, match="5 sixes are needed, but the shoe has only 4"):
        Shoe.decks(1).without("66666")
    with pytest.raises(InputError, match="no ten-valued cards left"):
        Shoe.from_counts([0] * 10).without("J")


def test_a_thousand_decks_is_the_limit():
    assert Shoe.decks(1000).size == 52_000


@pytest.mark.parametrize("decks", [0, -1, 1001, 1.5, "6", True, None])
def test_bad_deck_counts(decks):
    with pytest.raises(InputError, match="decks must be a whole number from 1 to 1,000"):
        Shoe.decks(decks)


@pytest.mark.parametrize(
    ("counts", "says"),
    [
        ([4] * 9, "10 counts.*or 13.*not 9"),
        ([4] * 11, "not 11"),
        ([4, -1] + [4] * 8, "count of twos"),
        ([4] * 12 + [0.5], "count of kings"),
        ([float("nan")] * 10, "count of aces"),
        ([6000] * 10, "at most 1,000 decks"),
        ("4444444444", "list of numbers"),
        (52, "list of numbers"),
        (Counter(range(1, 11)), "list of numbers"),
        (MappingProxyType(dict.fromkeys(range(1, 11), 4)), "list of numbers"),
        (frozenset(range(10)), "list of numbers"),
    ],
)
def test_bad_counts(counts, says):
    with pytest.raises(InputError, match=says):
        Shoe.from_counts(counts)


def test_a_pack_needs_all_thirteen_counts():
    with pytest.raises(InputError, match=r"needs 13 counts \(A to K\), not 10"):
        Pack((4,) * 10)


@pytest.mark.parametrize(
    ("cards", "points", "soft"),
    [("", 0, False), ("AA", 12, True), ("AK", 21, True), ("A6T", 17, False), ("KQ2", 22, False)],
)
def test_totals(cards, points, soft):
    assert total_of(parse_cards(cards)) == (points, soft)
