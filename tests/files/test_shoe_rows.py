import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard.errors import InputError
from upcard.readers.shoe_rows import ShoeReader
from upcard.readers.table import LONGEST_ROW

COUNTS = (21, 22, 23, 24, 25, 26, 27, 28, 29, 90)
SHOE = ",".join(map(str, COUNTS))
LOW = SHOE.removesuffix(",90")
HEADER = "A,2,3,4,5,6,7,8,9,T"


def read(text, encoding="utf-8"):
    notes = []
    data = text if isinstance(text, bytes) else text.encode(encoding)
    return list(ShoeReader(io.BytesIO(data), notes.append)), notes


def shoes(text, encoding="utf-8"):
    return [(row.label, row.fault or row.counts) for row in read(text, encoding)[0]]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " ", ", ", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding_separator_and_line_ending(encoding, separator, ending):
    # Long enough that the first accent is some blocks in.
    text = f"id,{HEADER}\n" + f"a,{SHOE}\n" * 150 + f"Zoë,{SHOE}"
    found = shoes(text.replace(",", separator).replace("\n", ending), encoding)
    assert found == [("a", COUNTS)] * 150 + [("Zoë", COUNTS)]


@pytest.mark.parametrize(
    "text",
    [
        SHOE,
        f"{LOW},20,25,15,30",
        f"Shoes from 25 December 2026\n\n{HEADER}\n,,,\n{SHOE},,,\n\n",
        f"sep=;\n{SHOE.replace(',', ';')}",
        f'"Shoes,\nsecond study"\n{SHOE}',
        f"```csv\n{SHOE}\n```",
        f",,{SHOE}",
        ",".join(f'"{count}"' for count in COUNTS),
        ",".join(f"{count}.0" for count in COUNTS),
        ";".join(f"{count},00" for count in COUNTS),
        "# A 2 3 4 5 6 7 8 9 T\n" + " ".join(f"{n:.18e}" for n in COUNTS),
        "# counts\n" + " ".join(f"{count:.18e}" for count in COUNTS),
        f"2,3,4,5,6,7,8,9,10,A\n{SHOE[3:]},21",
        f"n2,n3,n4,n5,n6,n7,n8,n9,n10,n11\n{SHOE[3:]},21",
        f"K,Q,J,10,{HEADER[:-2]}\n20,25,15,30,{LOW}",
        f"Ten-valued,Aces,Twos,Threes,Fours,Fives,Sixes,Sevens,Eights,Nines\n90,{LOW}",
        f"10/J/Q/K,count_A,2s,3's,4.0,5,6,7,8,9\n90,{LOW}",
        ",".join(f"c{index}" for index in range(10)) + f"\n{SHOE}",
    ],
)
def test_each_way_of_saving_a_shoe(text):
    assert shoes(text) == [("", COUNTS)]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (f"late,{SHOE}", "late"),
        (f"{SHOE},late", "late"),
        (f"id,{HEADER}\n7,{SHOE}", "7"),
        (f",{HEADER}\n0,{SHOE}", "0"),
        (f"id,1,2,3,4,5,6,7,8,9,10\n7,{SHOE}", "7"),
        (f"true count,{HEADER},Shoe ID\n-1,{SHOE},007", "007"),
        (f'name,{HEADER}\n"a, ""b""\nc",{SHOE}', 'a, "b"\nc'),
        (f'{SHOE},"a\nb"', "a\nb"),
    ],
)
def test_labels(text, label):
    assert shoes(text) == [(label, COUNTS)]


def test_a_label_that_is_a_card_does_not_make_a_header():
    assert shoes("K,1,2,3,4,5,6,7,8,9,30") == [("K", (1, 2, 3, 4, 5, 6, 7, 8, 9, 30))]


@pytest.mark.parametrize("separator", [",", ";", " "])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("2,3,4,5,6,7,8,9,10,11", f"{SHOE[3:]},21"),
        ("2,3,4,5,6,7,8,9,10,1", f"{SHOE[3:]},21"),
        ("11,2,3,4,5,6,7,8,9,10", SHOE),
        ("11,10,9,8,7,6,5,4,3,2", "21,90,29,28,27,26,25,24,23,22"),
        ("10,9,8,7,6,5,4,3,2,1", "90,29,28,27,26,25,24,23,22,21"),
        ("2.0,3.0,4.0,5.0,6.0,7.0,8.0,9.0,10.0,11.0", f"{SHOE[3:]},21"),
        ("2,3,4,5,6,7,8,9,10,11,12,13,14", f"{LOW[3:]},20,25,15,30,21"),
        ("2,3,4,5,6,7,8,9,10,10,10,10,11", f"{LOW[3:]},20,25,15,30,21"),
        ("1,2,3,4,5,6,7,8,9,10,11,12,13", f"{LOW},20,25,15,30"),
        ("Case,2,3,4,5,6,7,8,9,10,11", f"x,{SHOE[3:]},21"),
        ("0,1,2,3,4,5,6,7,8,9", SHOE),
        ("0,1,2,3,4,5,6,7,8,9,10,11,12", f"{LOW},20,25,15,30"),
        ("0,1,2,3,4,5,6,7,8,9,10", f"x,{SHOE}"),
        ("1,2,3,4,5,6,7,8,9,10,11", f"x,{SHOE}"),
        ("id,0,1,2,3,4,5,6,7,8,9", f"7,{SHOE}"),
    ],
)
def test_a_first_row_that_numbers_the_cards_or_the_columns_is_a_header(header, row, separator):
    rows, notes = read(f"{header}\n{row}\n".replace(",", separator) * 2)
    assert [row.counts for row in rows] == [COUNTS] * 2
    assert "line 1" in notes[0]


def test_a_table_as_pandas_saves_it():
    assert shoes(f",0,1,2,3,4,5,6,7,8,9\n0,{SHOE}") == [("0", COUNTS)]


def test_a_label_in_another_encoding_than_an_earlier_one_is_noted():
    stream, notes = io.BytesIO(f"é,{SHOE}\n".encode() * 200 + f"Zoë,{SHOE}".encode("cp1252")), []
    assert list(ShoeReader(stream, notes.append))[-1].counts == COUNTS
    assert notes == ["line 201: a label has unreadable letters: save it as UTF-8"]


def test_thousands():
    assert shoes(f'{LOW},"1,600"')[0][1][-1] == 1600
    assert shoes(LOW.replace(",", ";") + ";1\u00a0600")[0][1][-1] == 1600
    assert "decimals or thousands" in shoes(LOW.replace(",", ";") + ";4.000")[0][1]


@pytest.mark.parametrize("first", [True, False], ids=["first", "later"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x" + SHOE, "aces"),
        ("A" + SHOE[2:], "aces"),
        (SHOE[2:], "aces"),
        (SHOE.replace("25", "2S"), "fives"),
        (SHOE.replace("25", "-1"), "fives"),
        (SHOE.replace("25", "2.5"), "fives"),
        (SHOE.replace("25", "9" * 5000), "fives"),
        (LOW, "not 9"),
        ("24,24", "not 2"),
        (f"1,{SHOE}", "if one is an id"),
        (SHOE.replace(",", "x,"), "aces"),
        (",,," + SHOE, "aces"),
        ("6000," * 10, "at most 1,000 decks"),
        ('"' + SHOE, "never closed"),
        ("1," * LONGEST_ROW, "longer than 65,536"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_reported_and_never_skipped(line, cause, first):
    before = [] if first else [SHOE]
    *_, bad, after = rows = read("\n".join([*before, line, f'"21"{SHOE[2:]}']))[0]
    assert len(rows) == len(before) + 2
    assert bad.fault.startswith(f"line {len(before) + 1}: ")
    assert cause in bad.fault
    assert after.counts == COUNTS


def test_a_row_that_is_wider_or_narrower_than_its_header():
    wide, narrow = shoes(f"{HEADER},J,Q,K\n{SHOE},1,1,1,1\n{SHOE}")
    assert "14 cells" in wide[1]
    assert "jacks" in narrow[1]


def test_joined_files_keep_their_own_column_order():
    assert shoes(f"{HEADER}\n{SHOE}\n\ufeffT,{HEADER[:-2]}\n90,{LOW}") == [("", COUNTS)] * 2


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"Study\nof shoes\n{SHOE}", "skipped lines 1 to 2 as a title"),
        (f"id,{HEADER},weight\n1,{SHOE},5", "ignored these columns: weight"),
        ("4,4,4,4,4,4,4,4,16,4", "16 nines and 4 ten-valued"),
        ("1,2,3,4,5,6,7,8,9,10", "read line 1 as a shoe"),
        (f"id,1,2,3,4,5,6,7,8,9,10\n7,{SHOE}", "read line 1 as a header"),
    ],
)
def test_what_is_passed_over_or_assumed_is_said(text, note):
    rows, (said,) = read(text)
    assert note in said
    assert len(rows) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no shoes"),
        (HEADER, "no shoes"),
        (f"2,3,4,5,6,7,8,9,0,1\n{SHOE}", "out of order"),
        (f"{HEADER[:-2]}\n{LOW}", "no columns for 10"),
        (f"{HEADER},2\n{SHOE},1", "2 columns for 2"),
        (b"PK\x03\x04sheet", "workbook"),
        (b"\x89PNG\0\0\0\0", "not text"),
    ],
)
def test_what_cannot_be_read_at_all(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("0129,;\t \"'.-eAx\r\n\0é", max_size=60))
def test_no_rubbish_costs_the_rows_around_it(rubbish):
    rows = shoes(f"{SHOE}\n" * 200 + f"{rubbish}\n{SHOE}")
    assert rows[199] == rows[-1] == ("", COUNTS)
