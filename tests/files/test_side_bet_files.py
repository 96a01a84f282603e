"""Side bets on their shelf, in documents, and in files that people write."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from upcard import Rules, Shoe, UpcardError
from upcard.documents.document import Document, from_json, read_document, write_document
from upcard.documents.side_bets import OWN_SIDE_BETS, read_bet_file, write_bet_file
from upcard.notation import parse_suited
from upcard.side_bets.odds import value_side_bet
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.study import Study

FIXTURES = Path(__file__).parents[1] / "fixtures"
PAIR = {"name": "Any pair", "pays": 11, "when": {"p1 p2": {"same": "rank"}}}
# After any first card of one deck, 3 of the other 51 pair it.
PAIR_EDGE = 12 * 3 / 51 - 1


def written(folder, content):
    path = folder / "My pairs.json"
    path.write_text(json.dumps(content))
    return path


def edge(bet):
    return value_side_bet(Shoe.decks(1), Rules(), bet).ev


@pytest.mark.parametrize("pays", [11, "11", "11:1", "11 to 1", "22/2"])
def test_a_file_needs_only_its_lines(tmp_path, pays):
    bet = read_bet_file(written(tmp_path, {"Lines": [{**PAIR, "pays": pays}]}))
    assert (bet.name, edge(bet)) == ("My pairs", pytest.approx(PAIR_EDGE))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pays": "lots"}, "the pay"),
        ({"pays": -2}, "the pay"),
        ({"when": "__import__('os')"}, '"when" needs'),
        ({"when": {"p1 p9": {"same": "rank"}}}, "p9"),
        ({"when": {"p1 p2": {"like": "rank"}}}, '"like"'),
        ({"odds": 3}, '"odds" is not a known key'),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, change, cause):
    path = written(tmp_path, {"lines": [PAIR, {**PAIR, "name": "Bad", **change}]})
    with pytest.raises(UpcardError, match=rf'in pay line 2 \("Bad"\), .*{cause}'):
        read_bet_file(path)


def test_another_kind_of_file_is_no_bet():
    with pytest.raises(UpcardError, match="not an Upcard side bet"):
        read_bet_file(FIXTURES / "preset-2.json")


def test_every_shipped_bet_comes_back_from_the_shelf():
    mine = [replace(bet, name=f"My {key}") for key, bet in sorted(SHIPPED.items())]
    for bet in mine:
        OWN_SIDE_BETS.keep(bet)
    assert OWN_SIDE_BETS.items() == mine


def test_format_1_of_a_saved_bet_opens():
    assert edge(read_bet_file(FIXTURES / "side-bet-1.json")) == pytest.approx(PAIR_EDGE)


def test_a_document_carries_the_bets_that_it_uses(tmp_path):
    study = read_document(FIXTURES / "format-2-side-bets.upcard").section("side_bets")
    assert edge(study.bet) == pytest.approx(PAIR_EDGE)
    assert [line.pays for line in study.table_bets[0].lines] == [30, 10, 5]
    assert (study.seen, study.late_round) == (parse_suited("Qh 7s K"), True)
    write_document(tmp_path / "a.upcard", Document(sections={"side_bets": study}))
    assert read_document(tmp_path / "a.upcard").section("side_bets") == study


def test_a_users_own_key_in_format_1_is_not_taken_for_the_section():
    document = from_json({"upcard": "document", "format": 1, "side_bets": "never"})
    assert document.unknown == {"my_side_bets": "never"}


def test_a_shipped_bet_keeps_its_other_pays_until_they_are_dropped():
    edited = SHIPPED["perfect-pairs"].paying([30, 10, 5])
    study = Study().choosing(edited).choosing(SHIPPED["buster"])
    assert (study.own, study.every_bet([])[0]) == ((edited,), edited)
    assert study.without("Perfect Pairs") == Study(chosen="buster")


def test_the_example_in_the_manual_has_the_chances_worked_out_by_hand(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/own-files.md").read_text(encoding="utf-8")
    example = manual.partition("## A side bet")[2].partition("```json")[2].partition("```")[0]
    bet = read_bet_file(written(tmp_path, json.loads(example)))
    aces, bust, pair, soft = value_side_bet(Shoe.decks(1), Rules(), bet).lines
    assert [line.pays for line in bet.lines] == [40, 12.5, 7, 0]
    assert (aces.chance, bust.chance + pair.chance) == pytest.approx((6 / 1326, 72 / 1326))
    assert soft.chance == pytest.approx(4 * (4 + 16) / 1326)


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ({"p1": {"are": ["2-6"]}}, "no range"),
        ({"p1": {"are": "J Q K"}}, '"JQK" is one entry'),
        ({"p1": {"same": "suit"}}, "only one"),
        ({"p1 p2": {"same": []}}, "one or more of rank"),
        ({"p1 p2": {"run": False}}, "only be true"),
        ({"p1 p2": {"total": "17-21"}}, r"as in \[17, 21\]"),
        ({"dealer": {"total": "22+"}}, r"\[22, null\]"),
        ({"p1 p2": {"total": 20}, "p1, p2": {"same": "suit"}}, "given twice"),
    ],
)
def test_a_condition_that_would_not_mean_what_it_says_is_refused(tmp_path, when, cause):
    with pytest.raises(UpcardError, match=rf'in pay line 1 \("Any pair"\), .*{cause}'):
        read_bet_file(written(tmp_path, {"lines": [{**PAIR, "when": when}]}))


def test_quotes_and_capitals_change_no_condition(tmp_path):
    def read(when):
        return read_bet_file(written(tmp_path, {"lines": [{**PAIR, "when": when}]}))

    typed = {"P1, P2": {"Run": "TRUE", "Total": ["17", None], "hard": "19", "same": "Color"}}
    assert read(typed) == read(
        {"p1 p2": {"run": True, "total": [17, None], "hard": 19, "same": "colour"}}
    )


def test_only_the_shipped_bet_itself_has_its_name(tmp_path):
    path, buster = tmp_path / "buster.json", SHIPPED["buster"]
    path.write_text(json.dumps({"lines": [PAIR]}))
    assert read_bet_file(path).name == "buster (mine)"
    write_bet_file(path, buster.paying([9] * 6))
    assert read_bet_file(path) == replace(buster.paying([9] * 6), name="Buster (mine)")
    write_bet_file(path, buster)
    assert read_bet_file(path) == buster
