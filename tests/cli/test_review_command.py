import csv
import io
from dataclasses import asdict

import pytest

from upcard import Rules, Shoe, review_log
from upcard.cli import main

LOG = "6 T 6 hit T\nT 8 8 split 3 double 9 T stand 7 others 5 K 2\n"


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "shoe.txt").write_text(LOG)
    return path


def test_every_form_gives_the_cost_that_hand_gives(upcard, upcard_json, log):
    ev = upcard_json("hand --preset strip --up 6 T 6")["ev"]
    cost, words = ev["stand"] - ev["hit"], ("review --preset strip", [str(log)])
    answer = upcard_json(*words)
    first = {"round": 1, "hand": "T,6", "up": "6", "played": "hit", "best": "stand", "cost": cost}
    assert (answer["decisions"][0], answer["cost"]) == (first, cost)
    again = review_log(Shoe.from_counts(answer["shoe"]), Rules(**answer["rules"]), log)
    assert asdict(again).items() <= answer.items()
    assert f"1 error in 4 decisions, costing {cost:.6f} bets" in upcard(*words)
    rows = list(csv.DictReader(io.StringIO(upcard(*words, "--csv"))))
    assert [float(row["cost"]) for row in rows] == [cost, 0, 0, 0]
    assert [row["net"] for row in rows] == ["-1.0", "3.0", "", ""]


@pytest.mark.parametrize("shoe", ["--decks 2", "--shoe 4,4,4,4,4,4,4,4,4,9"])
def test_a_shuffle_brings_back_the_cards_seen(upcard_json, monkeypatch, shoe):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"6 A K\nshuffle\n6 A K")))
    assert [each["edge"] for each in upcard_json("review - --seen 5", shoe)["rounds"]] == [
        pytest.approx(upcard_json("round", shoe, seen)["ev"]) for seen in ("--seen 5", "")
    ]


def test_the_text_says_what_it_could_not_value(upcard, log):
    log.write_text("T T 2 hit 3")
    text = upcard("review --shoe 0,1,1,0,0,0,0,0,0,2", [str(log)])
    assert "could have run out in 1 other decision" in text
    assert "leaves out 1 round" in text


def test_a_bad_line_is_named(log, capsys):
    log.write_text(LOG + "6 T 6 fold")
    assert main(["review", str(log), "--preset", "strip"]) == 2
    assert capsys.readouterr().err.startswith("upcard: line 3: fold is not a card or a play")
