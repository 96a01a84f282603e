import csv

import pytest

from upcard import Rules, Shoe, analyze_removal
from upcard.cli import main

USUAL = "--peek ace_and_ten --double-after-split --max-hands 4"


def lines(text):
    return [line.split() for line in text.splitlines()]


def test_chart_json_has_both_edges_and_every_view(upcard_json):
    chart = upcard_json("chart --decks 6", USUAL)
    assert 100 * chart["chart_ev"] == pytest.approx(-0.406, abs=0.004)
    assert chart["chart_ev"] < chart["ev"] == upcard_json("round --decks 6", USUAL)["ev"]
    cell = chart["soft"]["18"]["4"]
    assert (cell["action"], cell["otherwise"]) == ("double", "stand")
    assert chart["hands"]["T,2"]["4"]["action"] == "hit"
    assert ("T,2", "4") in {(each["hand"], each["up"]) for each in chart["departures"]}


def test_the_chart_is_readable(upcard):
    text = upcard("chart --decks 6", USUAL)
    assert ["18", "S", "Ds", "Ds", "Ds", "Ds", "S", "S", "H", "H", "H"] in lines(text)
    assert ["Ds", "double,", "else", "stand"] in lines(text)
    assert "Following the chart by total: -0.40" in text
    assert "Perfect play of the cards held: -0.40" in text
    assert "depart from the chart (5 of " in text


def test_the_two_card_view_marks_what_cannot_be_dealt(upcard):
    text = upcard("chart --view hands --seen 5555")
    assert ["T,5", *"-" * 10] in lines(text)
    assert "cannot deal" in text


@pytest.mark.parametrize(("view", "count"), [("totals", 340), ("hands", 550)])
def test_chart_csv_has_a_row_for_each_cell(upcard, view, count):
    assert len(list(csv.DictReader(upcard("chart --csv --view", view).splitlines()))) == count


def test_every_departure_can_be_listed(upcard, upcard_json):
    worths = [each["worth"] for each in upcard_json("chart")["departures"]]
    rows = csv.DictReader(upcard("chart --view departures --csv").splitlines())
    assert [float(row["worth"]) for row in rows] == worths
    assert f"({len(worths)} of {len(worths)})" in upcard("chart --view departures")


def test_removal_in_each_form(upcard, upcard_json):
    removal = analyze_removal(Shoe.decks(1).without("5555"), Rules()).removal
    assert upcard_json("removal --seen 5555")["removal"] == removal
    rows = csv.DictReader(upcard("removal --seen 5555 --csv").splitlines())
    assert {r["card"]: float(r["removal"]) if r["removal"] else None for r in rows} == removal
    assert "5 has no figure: none is left" in upcard("removal --seen 5555")
    assert ["5", "+0.7411%"] in lines(upcard("removal --peek ace_and_ten"))


@pytest.mark.parametrize("command", ["chart", "removal"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--json --csv", "not both"), ("--shoe 0,0,0,0,0,0,2,3,0,0", "could run out")],
)
def test_a_failure_is_one_line(capsys, command, flags, cause):
    assert main([command, *flags.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_chart_to_play_adds_its_edge_and_its_mistakes(upcard, upcard_json):
    line = "chart --preset strip --play never-bust"
    found, plain = upcard_json(line), upcard_json("chart --preset strip")
    assert found.keys() - plain.keys() == {"played_ev", "mistakes"}
    dearest, printed = found["mistakes"][0], " ".join(upcard(line).split())
    assert f"with this chart: {found['played_ev']:.4%}" in printed
    assert (
        f"Cost hard {dearest['hand']} v {dearest['up']} stand hit {dearest['cost']:.4%}" in printed
    )
    assert len(upcard(line, "--csv").splitlines()) == 1 + len(found["mistakes"])
