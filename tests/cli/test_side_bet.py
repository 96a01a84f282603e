import csv
import io
import json
from dataclasses import asdict, replace

import pytest

from upcard import Rules, Shoe, UpcardError, analyze_side_bet, count_side_bet
from upcard.cli import main
from upcard.documents.side_bets import OWN_SIDE_BETS
from upcard.side_bets.shipped import SHIPPED


def pairs_edge(perfect, coloured, mixed):
    """Of the 415 cards left in eight decks, 7 are the first's twin, 8 its colour, and 16 not."""
    return (7 * (perfect + 1) + 8 * (coloured + 1) + 16 * (mixed + 1)) / 415 - 1


def test_the_answer_comes_first(upcard):
    text = upcard("side-bet perfect-pairs --decks 8")
    assert "You lose $4.10 of every $100" in text
    assert text.index("You lose") < text.index("main game") < text.index("Coloured pair")


@pytest.mark.parametrize("pays", ["1000,10,5", "1,000 10 5", "1000, 10, 5", "1000 to 1;10:1;5/1"])
def test_pays_as_people_type_them(upcard_json, pays):
    answer = upcard_json("side-bet perfect-pairs --decks 8 --pays", [pays])
    assert answer["ev"] == pytest.approx(pairs_edge(1000, 10, 5))
    assert [line["chance"] * 415 for line in answer["lines"]] == pytest.approx([7, 8, 16])


def test_cards_seen_by_suit_count_and_are_stated(upcard, upcard_json):
    # With one deck's Q♥ gone, three of the four royal pairs are left.
    royal = upcard_json("side-bet royal-match --seen Qh")["lines"][0]
    assert (royal["combinations"], royal["chance"]) == (3, pytest.approx(3 / (51 * 25)))
    assert "seen by suit: Q♥" in upcard("side-bet royal-match --seen Qh")


def test_the_list_has_every_bet_the_best_first(upcard_json):
    OWN_SIDE_BETS.keep(replace(SHIPPED["perfect-pairs"].paying([99, 12, 6]), name="Kind"))
    bets = upcard_json("side-bet --decks 8")["bets"]
    assert {bet["id"] for bet in bets} == {*SHIPPED, "Kind"}
    assert [bet["ev"] for bet in bets] == sorted((bet["ev"] for bet in bets), reverse=True)
    kind = analyze_side_bet(Shoe.decks(8), Rules(), "kind").ev
    assert kind == pytest.approx(pairs_edge(99, 12, 6))


def test_a_line_that_can_never_pay_is_warned_of_and_its_name_stays_text(upcard, tmp_path):
    when = {"p1 p2": {"same": "rank"}}
    lines = [{"name": name, "pays": 5, "when": when} for name in ("Pair", "=1+1")]
    (tmp_path / "bet.json").write_text(json.dumps({"lines": lines}))
    assert '"=1+1" can never pay' in upcard("side-bet", [str(tmp_path / "bet.json")])
    text = upcard("side-bet --csv", [str(tmp_path / "bet.json")])
    assert [row["line"] for row in csv.DictReader(io.StringIO(text))] == ["Pair", "'=1+1"]


def test_counting_is_the_same_as_in_python(upcard, upcard_json):
    line = "side-bet over-13 --decks 2 --counted --samples 25000 --late-round --seed 3"
    found = count_side_bet(2, Rules(), "over-13", samples=25000, late_round=True, seed=3)
    assert upcard_json(line)["counted"]["by_count"] == asdict(found.by_count)
    assert "Counting beats this bet" in upcard(line)


def test_a_tiny_sample_gives_no_firm_verdict(upcard):
    line = "side-bet lucky-ladies --decks 6 --counted --samples 1000 --penetration 0.6 --seed 3"
    text = upcard(line)
    assert "So far, " in text
    assert "Bet at" not in text


@pytest.mark.parametrize("form", ["", "--csv", "--json"])
@pytest.mark.parametrize("bet", ["", "perfect-pairs"])
def test_one_key_for_every_ten_is_doubted_in_each_form(upcard, form, bet):
    def seen(cards):
        return upcard(f"side-bet {bet} --decks 2 {form} --seen", [cards])

    assert "If K stood for any ten-valued card" in seen("K K K K")
    assert "stood for" not in seen("K K K K Q") + seen("K K K") + seen("Kh Ks Kd Kc")


def test_kings_for_tens_have_the_edge_of_ten_counts(upcard_json):
    pooled = analyze_side_bet(Shoe([8] * 9 + [26]), Rules(), "perfect-pairs").ev
    (caution,) = upcard_json("side-bet perfect-pairs --decks 2 --seen", ["K " * 6])["cautions"]
    assert f"{pooled:+.2%}" in caution


def test_a_bet_on_suits_is_said_to_need_them(upcard):
    text = upcard("side-bet perfect-pairs --decks 8 --counted --samples 20000")
    assert "cannot be beaten by ranks alone" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nothing", 'no file or side bet "nothing"'),
        ("perfect-pairs --pays 25,12", "needs 3 pays, not 2"),
        ("perfect-pairs --pays 25,x,6", "the pay"),
        ("perfect-pairs --seed 0", "--seed is for --counted"),
        ("--counted", "name it"),
        ("over-13 --counted --seen 5", "full shoe"),
        ("over-13 --seen QhQh", "Q♥"),
    ],
)
def test_bad_input_names_its_cause(capsys, words, cause):
    assert main(["side-bet", *words.split()]) == 2
    assert cause in capsys.readouterr().err


def test_python_refuses_pays_that_are_no_list():
    with pytest.raises(UpcardError, match="list of numbers"):
        analyze_side_bet(Shoe.decks(1), Rules(), "over-13", pays=2)


def test_a_bet_that_wins_off_the_top_is_not_said_to_need_a_count(upcard):
    text = upcard("side-bet perfect-pairs --decks 8 --pays 50,12,6 --counted --samples 1000")
    assert "wins with no counting" in text
