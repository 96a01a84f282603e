from fractions import Fraction

import pytest

from upcard.errors import InputError
from upcard.numbers import cell_number, is_number, money, number, odds, share, spread


@pytest.mark.parametrize(
    "text",
    ["1e8", "100,000,000", "100_000_000", "100 000 000", "100’000’000", "100M", "1.0E+8", " 1e5k"],
)
def test_numbers_as_people_type_them(text):
    assert repr(number(text)) == "100000000"


@pytest.mark.parametrize(
    "text", ["1,5", "0,750", "1e999999999", "nan", "inf", "", ".", "k", "1,00,000", "9" * 5000]
)
def test_doubtful_numbers_are_not_guessed_at(text):
    assert number(text) == text


def test_other_values_as_people_type_them():
    assert number(str(2**64 - 1)) == 2**64 - 1
    assert [number(text) for text in ("−.5", "12.345", "1,000.50")] == [-0.5, 12.345, 1000.5]
    assert {share(text, "it") for text in ("75 %", "4.5/6", ".75", "75.000%")} == {0.75}
    assert {spread(text, 100) for text in ("8", "1:8", "1–8", "1 to 8")} == {8}
    assert money("$2,500") == money("2.5k €") == 2500


@pytest.mark.parametrize(
    ("cell", "separator", "meant"),
    [
        ("24,0", ";", 24),
        ("2,4E+01", ";", 24),
        ('="24"', ",", 24),
        ("1.000", ",", 1),
        ("1,000", ",", 1000),
        ("1\xa0000", ";", 1000),
        ("1.000,00", ";", 1000),
        ("4.000", ";", 4),
        ("0,5", ";", Fraction(1, 2)),
        ("2k", ",", None),
    ],
)
def test_numbers_as_spreadsheets_save_them(cell, separator, meant):
    assert cell_number(cell, separator, 1000) == meant
    assert is_number(cell) == (meant is not None)


def test_a_mark_that_could_go_either_way_is_refused():
    for cell in ("1.000", "1,000"):
        with pytest.raises(InputError, match=r"ambiguous.*write 1 or 1000"):
            cell_number(cell, ";", 1000)
    with pytest.raises(InputError, match="write 10 or 10000"):
        number("10.000", highest=10_000)
    assert number("1.000", highest=20) == 1


def test_three_decimals_are_decimals_where_a_number_need_not_be_whole():
    assert (money("10.000"), share("0.750", "it"), share("4.500/6.000", "it")) == (10, 0.75, 0.75)
    assert {odds(text) for text in ("1.500", "3.000:2.000", "3/2", "3 to 2", "1,500:1,000")} == {
        1.5
    }
    assert [odds(text) for text in ("3:0", "3:", ":2", "3:2:1")] == ["3:0", "3:", ":2", "3:2:1"]
