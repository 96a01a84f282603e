import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard.cards import Rank
from upcard.errors import InputError
from upcard.notation import Numbering, parse_card, parse_cards


def read(cards, numbering=Numbering.BLACKJACK):
    return "".join(rank.symbol for rank in parse_cards(cards, numbering))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("A 2 3 4 5 6 7 8 9 T J Q K", "A23456789TJQK"),
        ("a t j q k", "ATJQK"),
        ("10", "T"),
        ("TAJ", "TAJ"),
        ("1010A", "TTA"),
        ("210", "2T"),
        ("88", "88"),
        ("A,2; 3 ,\t4\r\n5,", "A2345"),
        ("Ah 10♠ KD tc", "ATKT"),
        ("AhKd10s", "AKT"),
        ("A♥️ ♠K Q♡", "AKQ"),
        ("jack", "J"),
        ("Ace KING queen ten deuce", "AKQT2"),
        ("two three four five six seven eight nine", "23456789"),
        ("aceking", "AK"),
        ("5six", "56"),
        ("Queen of Hearts, 10 of clubs", "QT"),
        ("1", "A"),
        ("1 6 1h", "A6A"),
        ("\ufeffA\u00a0K\u200b", "AK"),
        ("１０，Ａ", "TA"),
        ('"A","10"', "AT"),
        ("", ""),
        (" , ", ""),
        (["A", "10", "jack"], "ATJ"),
        ((1, 10, "5 5", Rank.KING), "AT55K"),
        (7, "7"),
        (Rank.QUEEN, "Q"),
    ],
)
def test_cards_as_people_type_them(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("16", "16 is not a card.*not a total"),
        ("21", "21 is not a card"),
        ("A1", "A1 is not a card"),
        ("12", "12 is not a card"),
        ("11", "ace.*jack"),
        (11, "ace.*jack"),
        ("0", "0 is not a card"),
        ("20", "20 is not a card"),
        ("100", "100 is not a card"),
        ("A X", "X is not a card"),
        ("joker", "joker is not a card"),
        ("eights", "eights is not a card"),
        ("♠", "♠ is not a card"),
        ("-5", "-5 is not a card"),
        ("2.5", "2.5 is not a card"),
        (23, "23 is not a card"),
        (0, "0 is not a card"),
        (True, "True is not a card"),
        (None, "None is not a card"),
        (5.0, "5.0 is not a card"),
        (b"AK", "is not a card"),
        ([["A"]], "is not a card"),
    ],
)
def test_what_is_not_a_card_is_named(typed, says):
    with pytest.raises(InputError, match=says):
        parse_cards(typed)


def test_higher_lower_numbers_the_court_cards():
    assert read("10 11 12 13 14 A", Numbering.HIGHER_LOWER) == "TJQKAA"
    assert read([11, 14], Numbering.HIGHER_LOWER) == "JA"


@pytest.mark.parametrize(("typed", "says"), [("1", "A or 14"), (1, "A or 14"), ("15", "15 is not")])
def test_higher_lower_refusals(typed, says):
    with pytest.raises(InputError, match=says):
        parse_cards(typed, Numbering.HIGHER_LOWER)


def test_one_card_is_read_alone():
    assert parse_card("10♠", "the up card") is Rank.TEN


@pytest.mark.parametrize("typed", ["", "A K"])
def test_one_card_is_not_none_or_two(typed):
    with pytest.raises(InputError, match="the up card must be one card"):
        parse_card(typed, "the up card")


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(Rank)),
    st.sampled_from(["", " ", ",", "; "]),
    st.sampled_from(["", "s", "H", "d", "c", "♣"]),
)
def test_written_cards_read_back(ranks, separator, suit):
    assert parse_cards(separator.join(rank.label + suit for rank in ranks)) == tuple(ranks)


@pytest.mark.parametrize(
    "typed", ["x" * 100_000, "\x1b[31m\x00", "\ud800", [10**5000]], ids=range(4)
)
def test_an_error_is_one_short_printable_line(typed):
    with pytest.raises(InputError) as refusal:
        parse_cards(typed)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 120


def test_long_runs_of_spaces_are_only_separators():
    gap = " " * 300_000
    assert read(f"ace{gap}of{gap}spades{gap}7") == "A7"
