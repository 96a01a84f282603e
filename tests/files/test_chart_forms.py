import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import to_builtins

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.chart import value_chart
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.strategy.named import best_chart
from upcard.blackjack.strategy.own import cell_name
from upcard.blackjack.strategy.played import value_played
from upcard.cli import main
from upcard.control import Control
from upcard.documents.charts import chart_from, saved_chart
from upcard.errors import InputError
from upcard.exports.own_strategy import own_chart_table
from upcard.exports.strategy_tables import ChartedGame, chart_table, letters_table
from upcard.exports.tables import as_csv, as_json, as_text
from upcard.readers.charts import read_chart, read_chart_file
from upcard.shoe import Shoe
from upcard.text import decode

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/chart_forms.json").read_bytes())
GOOD = [form for form in REFERENCE["forms"] if "error" not in form]
BLOCKS, FALLING, PASTED, _, _, APART, CELLS = (form["text"].replace("\r", "") for form in GOOD)
FORMS = [lambda table: decode(as_csv(table)), lambda table: decode(as_json(table)), as_text]


def edge(chart, shoe=None, rules=None):
    rules = rules or Rules(**REFERENCE["rules"])
    return value_played(shoe or Shoe.decks(REFERENCE["decks"]), rules, chart, Control()).ev


def codes(text):
    cells = read_chart(text, "Mine").chart.cells
    return {cell_name(row, up): cell.code(row) for (row, up), cell in cells.items()}


def each_row(text, change, separator=";", joint=";"):
    return "\n".join(joint.join(change(line.split(separator))) for line in text.splitlines())


def preset_game(key):
    preset = PRESETS[key]
    return Shoe.decks(preset.decks, spanish=preset.rules.spanish_decks), preset.rules


def side_by_side(text):
    blocks = [block.splitlines() for block in text.split(",,,,,,,,,,\n")]
    rows = ([block[at] if at < len(block) else "," * 10 for block in blocks] for at in range(11))
    return "\n".join(",,".join(row) for row in rows)


@pytest.mark.parametrize("form", GOOD, ids=lambda form: form["name"])
def test_each_reference_form_gives_the_reference_edge(form, tmp_path):
    (path := tmp_path / "My  card.csv").write_bytes(form["text"].encode(form["encoding"]))
    chart = read_chart_file(path).chart
    assert chart.name == "My card"
    assert edge(chart) == pytest.approx(REFERENCE["played_ev"], abs=1e-10)


KEPT = {
    "markdown": each_row(FALLING, lambda r: ["", f"**{r[0]}**", *r[1:], ""], joint=" | ").replace(
        "\n", "\n|---|:-:|\n", 1
    ),
    "aligned": each_row(FALLING, lambda r: [cell.ljust(7) for cell in r], joint=""),
    "spaces": BLOCKS.replace(",,,,,,,,,,", "").replace('"', "").replace(",", " "),
    "comma and space": APART.replace(",", ", "),
    "hard spaces": FALLING.replace(";", "\u00a0"),
    "no header": FALLING.partition("\n")[2],
    "no corner": PASTED.replace("\n\t", "\n"),
    "ace first": each_row(FALLING, lambda r: [r[0], r[-1], *r[1:-1]]).replace(";11;", ";1;"),
    "faces": each_row(FALLING, lambda r: [*r[:-1], *[r[-2]] * 3, r[-1]]).replace(
        "10;10;10;10", "10;J;Q;K"
    ),
    "spreadsheet": ";;Dealer hits soft 17\n;;Late surrender\n;;;Dealer's up card\n"
    + each_row(FALLING, lambda r: ["", "", *r])
    + "\n\n;;H;Hit;S;Stand;D;Double;P;Split\n;;Sr = surrender\n;;16 v 10 is close",
    "legend beside": FALLING.replace("\n19;", ";;H;Hit\n19;"),
    "banner beside": each_row(FALLING, lambda r: ["", *r]).replace("\n;20", "\nYour hand;20"),
    "side by side": side_by_side(BLOCKS),
    "always": BLOCKS.replace('"A,A",P,P,P,P,P,P,P,P,P,P', '"A,A",Always split'),
    "words": BLOCKS.replace("Ds", '"Double, else stand"').replace("Rh", "r/h").replace("Dh", "D*"),
    "soft ranges": re.sub(r'"A,5".*\n|"A,9".*\n', "", BLOCKS)
    .replace('"A,4"', "A4-A5")
    .replace('"A,8"', '"A,8+"'),
    "pairs in words": re.sub(r'"(\w+),\1"', r"pair of \1s", BLOCKS),
    "surrender untitled": APART.replace("Surrender,", ","),
    "surrender short": APART.partition("Surrender")[0] + "Surrender,9,10,A\n16,Y,Y,Y\n15,N,Y,N",
    "surrender aligned": each_row(
        APART, lambda r: [f"{r[0]:16}", *map("{:4}".format, r[1:])], ",", ""
    ),
    "columns in any order": each_row(CELLS, lambda r: r[::-1], ",", "\t"),
    "cells with no header": CELLS.partition("\n")[2],
    "cells with spaces": CELLS.replace(",", " "),
    "cells with commas": re.sub(r"pair,(\d+),", r"pair,\1,\1,", CELLS),
}


@pytest.mark.parametrize("kind", KEPT)
def test_other_ways_to_keep_the_same_chart(kind):
    assert codes(KEPT[kind]) == codes(BLOCKS)


def test_what_a_chart_leaves_unsaid():
    text = APART.replace("2-2,N,N", "2-2,Y/N,Ph").replace("8-8,Y,Y,Y,Y,Y,Y,Y,Y,Y,Y\n", "")
    text = text.replace("7-7,Y,Y,Y,Y,Y,Y,N,N,N,N", "7-7,Y,Y,Y,Y,Y,Y,Y,H,Y/N,N")
    text += "14,,,,,,,R,R,R,\n17,,,,,,,,,,R\n"
    read = codes(text)
    cells = ("2,2 v 2", "2,2 v 3", "8,8 v T", "7,7 v 8", "7,7 v 9", "7,7 v T", "hard 17 v A")
    assert [read[cell] for cell in cells] == ["Ph", "Ph", "Rh", "P", "Rh", "Prh", "Rs"]
    assert read["hard 18 v A"] == "S"
    chart, notes = read_chart(text, "Mine")
    assert "A pair with no row plays its total: 8,8." in notes[:2]
    assert chart_from(saved_chart(chart)) == chart


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (REFERENCE["forms"][-2]["text"], '"Q" is not a play for hard 12 v 3'),
        (REFERENCE["forms"][-1]["text"], "no play for hard 12"),
        (BLOCKS.replace("12,H,H", "12,Q,H"), '"Q" is not a play for hard 12 v 2'),
        (BLOCKS.replace("12,H,H", "12,P,H"), '"P" is not a play for hard 12 v 2'),
        (BLOCKS.replace(",H", ",1"), "hard . v 2: write letters"),
        (BLOCKS.replace('"8,8",P,P', '"8,8",P,'), "no play for 8,8 v 3"),
        (BLOCKS.replace('"8,8",P', '"8,8",P,P'), "more plays"),
        (BLOCKS.replace('"8,8"', "eihgts"), '"eihgts" is not a hand'),
        (BLOCKS.replace('"8,8",P,P,P,P,P,P,P,P,P,P', '"8,8"' + ",X" * 10), "8,8 v 2"),
        (BLOCKS.replace("8 or less", "Z"), '"Z" is not a hand'),
        (re.sub("8 or less.*\n", "", BLOCKS), "no play for hard 5"),
        (re.sub('"A,[89]".*\n', "", BLOCKS), "no play for soft 19"),
        (FALLING + "12" + ";S" * 10, 'hard 12 v 2 is given twice, as "H" and as "S"'),
        (FALLING.replace(";5;", ";S;", 1), '"S" is not an up card'),
        (APART.replace(",", " "), "not in line"),
        (CELLS.replace("pair,8,9,P", "pair,8,9,?"), "8,8 v 9"),
        (CELLS.replace("pair,8,9,P\n", ""), "no play for 8,8 v 9"),
        (BLOCKS.replace('"8,8",P,P,P,P,P,P,P,P,P,P', '"8,8",Split them all'), "8,8 needs a play"),
        (APART.replace("15,,,,,,,,,SUR", "15,,,,,,,,,give up"), "hard 15 v T"),
        (APART.replace("15,,,,,,,,,SUR", "l5,,,,,,,,,SUR"), '"l5" is not a hand'),
        (APART.replace("Pair splitting", "Surrender"), "may mean split or surrender"),
        ("Dear diary", "no chart here"),
        ('{"rows": ', "not valid JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_chart(text, "Mine")


@pytest.mark.parametrize("key", PRESETS)
def test_the_best_chart_reads_back_from_the_command(key, capsys):
    shoe, rules = preset_game(key)
    best = value_chart(shoe, rules, Control()).chart_ev
    # Letters alone do not say what a pair does when it cannot be split.
    for flags, within in (([], 1e-6), (["--csv"], 1e-10), (["--json"], 1e-10)):
        main(["chart", "--preset", key, *flags])
        chart = read_chart(capsys.readouterr().out, "Mine").chart
        assert edge(chart, shoe, rules) == pytest.approx(best, abs=within), flags


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("table", [chart_table, letters_table])
def test_the_windows_tables_read_back(table, form):
    shoe, rules = preset_game("spanish-21")
    game = ChartedGame(value_chart(shoe, rules, Control()), shoe, rules)
    chart = read_chart(form(table(game, View.TOTALS)), "Mine").chart
    within = 1e-10 if table is chart_table else 1e-6
    assert edge(chart, shoe, rules) == pytest.approx(game.chart.chart_ev, abs=within)
    with pytest.raises(InputError, match="one two-card hand"):
        read_chart(form(table(game, View.HANDS)), "Mine")


@pytest.mark.parametrize("form", FORMS)
def test_an_own_chart_reads_back_with_its_name(form):
    for key in ("spanish-21", "free-bet"):
        chart = best_chart(*preset_game(key))
        assert read_chart(form(own_chart_table(chart)), "x").chart == chart
        assert read_chart(json.dumps(to_builtins(saved_chart(chart))), "x").chart == chart
    for name in ("=1+1", "'=1", "a;@b;'c", '"Mine", 2', "3-4", "H", "Soft", "Zoë’s"):
        chart = replace(read_chart(BLOCKS, "x").chart, name=name)
        assert read_chart(form(own_chart_table(chart)), "x").chart == chart
