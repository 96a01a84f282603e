import csv
import io
import json

import pytest

from upcard import Rules, Shoe, analyze_chart, analyze_removal, analyze_round
from upcard.blackjack.rule_changes import value_rule_changes
from upcard.blackjack.strategy.layout import View
from upcard.control import Control
from upcard.exports import strategy_tables as tables
from upcard.exports.tables import ExportTable, as_csv, as_json, as_text

SHOE = Shoe.decks(2).without("5 K")
RULES = Rules(double="9-11", surrender="late", split_strategy="cdz")


def read(table):
    return list(csv.DictReader(io.StringIO(as_csv(table).decode("utf-8-sig"), newline="")))


def one_cell(value):
    return ExportTable(title="Title", context={"name": value}, columns=["cell"], rows=[[value]])


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "+A1", "-A1", "@SUM(A1)", "  =A1", "9-11", "3:2", "8,8", "8,5,3", "1/2", "007"),
        *("1e5", "1E+5", "Mar 3", "2-DEC", "3 pm", "50%", "(5)", "TRUE", "1234567890123456789"),
    ],
)
def test_text_that_a_spreadsheet_would_change_is_guarded(text):
    assert read(one_cell(text)) == [{"cell": "'" + text, "name": "'" + text}]
    assert as_text(one_cell(text)).endswith(f"\n'{text}\n")
    assert json.loads(as_json(one_cell(text)))["rows"] == [{"cell": text}]


@pytest.mark.parametrize("text", ["16", "8+8", "A,7", "1 deck", 'My "big", game\nII', "Café ♠", ""])
def test_other_text_is_unchanged(text):
    assert read(one_cell(text))[0]["cell"] == text


@pytest.mark.parametrize("separator", ";\t\r\n")
def test_a_formula_after_another_separator_is_guarded(separator):
    assert read(one_cell(f"x{separator}=A1"))[0]["cell"] == f"x{separator}'=A1"


def test_only_text_beyond_ascii_needs_the_mark():
    assert as_csv(one_cell("é")).startswith(b"\xef\xbb\xbf")
    assert as_csv(one_cell(-0.1 - 0.2)) == b"cell,name\r\n" + b"%r,%r\r\n" % ((-0.1 - 0.2,) * 2)


def test_an_empty_table_still_states_its_context():
    table = ExportTable(title="Title", context={"rules": "S17"}, columns=["hand"], rows=[])
    assert read(table) == [{"hand": "", "rules": "S17"}]
    assert json.loads(as_json(table))["rows"] == []


@pytest.fixture(scope="module")
def game():
    return tables.ChartedGame(analyze_chart(SHOE, RULES), SHOE, RULES)


def test_every_table_states_its_game_and_keeps_every_digit(game):
    for table in (
        *(
            build(game, view)
            for build in (tables.chart_table, tables.letters_table)
            for view in View
        ),
        tables.departures_table(game),
        tables.removal_table(analyze_removal(SHOE, RULES), SHOE, RULES),
        tables.rule_changes_table(value_rule_changes(SHOE, RULES, 2, Control()), SHOE, RULES),
    ):
        data = json.loads(as_json(table))
        context = data["context"]
        stated = Shoe.from_counts(context["shoe"].values()), Rules(**context["rules"])
        assert stated == (SHOE, RULES)
        assert context["ev"] == analyze_round(*stated).ev
        assert data["rows"]
        for line, row in zip(read(table), data["rows"], strict=True):
            assert "double 9-11" in line["rules"]
            assert line["shoe"].startswith("102 cards (A: 8")
            assert line["split_strategy"] == "cdz"
            for name, value in row.items():
                if isinstance(value, float | str):
                    assert type(value)(line[name]) == value


def test_values_stand_under_their_own_columns(game):
    rows = {
        (r["section"], r["hand"], r["up"]): r for r in read(tables.chart_table(game, View.TOTALS))
    }
    row, cell = rows["hard", "16", "T"], game.chart.hard["16"]["T"]
    assert len(rows) == 340
    assert (row["play"], row["split"]) == (cell.code, "")
    assert {action: float(row[action]) for action in cell.ev} == cell.ev
    assert float(row["hit_all_hands"]) == cell.all_hands["hit"]
    assert rows["pairs", "8+8", "6"]["play"] == "P"


def test_a_comparison_states_both_games(game):
    other = tables.ChartedGame(analyze_chart(Shoe.decks(6), Rules()), Shoe.decks(6), Rules())
    rows = read(tables.comparison_table(game, other))
    (row,) = (r for r in rows if (r["section"], r["hand"], r["up"]) == ("soft", "17", "6"))
    assert (row["first_play"], row["second_play"]) == ("H", "Dh")
    assert (row["first_split_strategy"], row["second_shoe"]) == ("cdz", "6 decks, full")
