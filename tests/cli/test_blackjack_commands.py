"""`upcard hand` and `upcard round`, on the real core."""

import json
import re
import shlex
from pathlib import Path

import pytest

from upcard import Rules, Shoe, __version__, analyze_hand
from upcard.cli.group import COMMANDS
from upcard.cli.group import upcard as group

TESTS = Path(__file__).parents[1]
MANUAL = "".join(
    page.read_text(encoding="utf-8") for page in sorted(TESTS.parent.glob("docs/scripting*.md"))
)


def reference(name):
    return json.loads((TESTS / f"reference/blackjack_{name}.json").read_text())


def flags_of(case):
    flags = ["--shoe", ",".join(map(str, case["shoe"]))]
    for field, value in case["rules"].items():
        name = field.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{name}" if value else f"--no-{name}")
        else:
            flags += [f"--{name}", str(value)]
    return flags


def row(text, label):
    return next(line.split()[1:] for line in text.splitlines() if line.startswith(label + " "))


@pytest.mark.parametrize("case", reference("hands")[::16])
def test_hand_json_matches_the_reference(upcard_json, case):
    result = upcard_json("hand --up", case["up"], case["hand"], flags_of(case))
    assert {action: result["ev"][action] for action in case["ev"]} == pytest.approx(
        case["ev"], abs=1e-10
    )


@pytest.mark.parametrize("case", reference("rounds")[::12])
def test_round_json_matches_the_reference(upcard_json, case):
    result = upcard_json("round --threads 2", flags_of(case))
    assert result["ev"] == pytest.approx(case["ev"], abs=1e-10)
    assert list(result) == [
        *("ev", "split_strategy", "split_fallback", "seconds"),
        *("rules", "shoe", "version"),
    ]


def test_json_keeps_every_digit_and_its_promised_keys(upcard_json):
    result = upcard_json("hand --up 6 8 8")
    analysis = analyze_hand(Shoe.decks(1), Rules(), "6", "8 8")
    assert (result["ev"], result["dealer"]) == (analysis.ev, analysis.dealer)
    assert result["best"] == "split"
    assert set(result) == {
        *("ev", "best", "dealer", "unavailable", "peeked", "before_peek", "insurance"),
        *("chances", "next_card", "split_strategy", "seconds", "rules", "shoe", "version"),
    }


@pytest.mark.parametrize("cards", ["a7", "A,7", "1 7", "A♠ 7h", "ace of spades seven"])
def test_cards_as_people_type_them(upcard_json, cards):
    assert upcard_json("hand --up king", cards)["ev"] == upcard_json("hand --up T A 7")["ev"]


def test_a_split_hand_follows_the_rules_for_split_hands(upcard_json):
    hand = "hand --up 6 8 3 --seen 8 --split-hands 2 --surrender late"
    assert set(upcard_json(hand)["ev"]) == {"stand", "hit"}
    assert upcard_json(hand, "--double-after-split")["best"] == "double"


def test_the_table_gives_the_best_first_with_values_and_costs(upcard, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    text = upcard("hand --up 2 2 2")
    assert "2 2 (hard 4) against 2" in text
    assert "Best play: Hit" in text
    assert re.findall(r"^(\w+) +-0\.", text, re.MULTILINE) == ["Hit", "Split", "Stand", "Double"]
    assert row(text, "Split") == ["-0.128397", "0.015223"]
    # Standing on 4 wins only when the dealer busts.
    assert row(text, "Stand") == ["-0.290803", "0.177629", "35.46%", "0.00%", "64.54%"]
    assert row(text, "Chance") == [
        "13.63%",
        "12.77%",
        "13.36%",
        "12.56%",
        "12.22%",
        "0.00%",
        "35.46%",
    ]
    assert "(cdp1)" in text
    assert "Computed in" in text
    assert "Insurance" not in text


def test_insurance_and_the_peek_under_an_ace(upcard):
    text = upcard("hand --up A 9 7")
    # 16 tens in 49 cards: 16/49 - (33/49)/2.
    assert "Insurance: -0.010204 (decline it)" in text
    assert "has peeked" in text
    assert "(a fair bet)" in upcard("hand --up A 9 7 --seen 2")
    assert "(take it)" in upcard("hand --up A 9 7 --seen 23")
    assert "has not peeked" in upcard("hand --up A 9 7 --peek none")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("9 7", "take every bet of yours"),
        ("9 7 --blackjack-takes original", "take the original bet only"),
        ("9 7 --blackjack-takes undoubled", "take one bet of yours from each hand"),
        ("A K", "tie with yours"),
        ("A K --player-blackjack-wins", "still lose to yours"),
    ],
)
def test_what_an_unpeeked_blackjack_takes(upcard, flags, words):
    assert f"has not peeked: a blackjack would {words}" in upcard("hand --up T", flags)


@pytest.mark.parametrize(
    ("cards", "noted"),
    [("7 7", True), ("6 8s", True), ("7s 7s", False), ("6h 8s", False), ("7 9", False)],
)
def test_missing_suits_are_noted_only_where_they_could_matter(upcard, cards, noted):
    assert ("mixed suits" in upcard("hand --up 6 --preset spanish-21", cards)) == noted
    assert "suits" not in upcard("hand --up 6 --decks 6", cards)


@pytest.mark.parametrize(
    "line", ["hand --up 6 8 8", "round", "chart", "removal", "count", "simulate --rounds 100"]
)
def test_json_states_its_question(upcard_json, line):
    result = upcard_json(line, "--decks 2 --hit-soft-17")
    assert Rules(**result["rules"]) == Rules(hit_soft_17=True)
    assert (result["shoe"], result["version"]) == ([*[8] * 9, 32], __version__)


def test_a_doubled_hand_may_redouble_or_be_rescued(upcard):
    text = upcard("hand --up 9 2 3 4 --doubles 1 --redoubles 1 --double-rescue")
    assert "2 3 4 (hard 9, doubled) against 9" in text
    assert set(re.findall(r"^(\w+) +-\d", text, re.MULTILINE)) == {"Stand", "Redouble", "Rescue"}
    assert row(text, "Rescue")[0] == "-1.000000"
    assert "half of its whole stake" in text


def test_a_free_hand_is_worth_its_chance_of_winning(upcard_json):
    result = upcard_json("hand --up 6 9 9 --split-hands 2 --free --preset free-bet")
    assert result["ev"]["stand"] == pytest.approx(result["chances"]["stand"]["win"], abs=1e-12)


def test_suits_reach_the_bonus(upcard_json):
    pays = [
        upcard_json("hand --up 6 --preset spanish-21", cards)["ev"]["stand"]
        for cards in ("6 7 8", "6h 7h 8h", "6s 7s 8s")
    ]
    assert pays == pytest.approx([1.5, 2, 3], abs=1e-12)


def test_the_dealers_22_is_listed_only_where_it_pushes(upcard):
    text = upcard("hand --up 6 T 8 --preset free-bet")
    assert "22" in row(text, "Dealer")
    assert "is not part of Bust" in text
    assert "22" not in row(upcard("hand --up 6 T 8"), "Dealer")


def test_a_split_hand_says_when_it_is_valued_given_no_blackjack(upcard):
    text = upcard("hand --up T 8 9 --split-hands 2 --blackjack-takes original")
    assert "has not peeked" in text
    assert "given no blackjack" in text
    assert "given no blackjack" not in upcard("hand --up T 8 9 --blackjack-takes original")


def test_insurance_is_not_advised_once_it_has_closed(upcard):
    assert "Insurance" not in upcard("hand --up A 8 3 4")
    assert "Insurance" not in upcard("hand --up A 8 3 --seen 8 --split-hands 2")


@pytest.mark.parametrize(("cards", "choice"), [("T 4", "Surrender"), ("T T", "Play on")])
def test_early_surrender_comes_first(upcard, cards, choice):
    text = upcard("hand --up A --surrender early", cards)
    assert text.index(f"Before the peek: {choice}") < text.index("Best play after the peek")


def test_an_action_that_could_run_out_has_a_reason_and_no_number(upcard, upcard_json):
    hand = "hand --up T 2 2 --shoe 0,2,0,0,0,0,0,0,0,2"
    reason = upcard_json(hand)["unavailable"]["hit"]
    text = upcard(hand)
    assert "Best play: unknown" in text
    assert f"Hit is unavailable: {reason}" in text
    assert row(text, "Stand") == ["-1.000000", "0.00%", "0.00%", "100.00%"]


def test_the_edge_is_shown_as_a_percentage(upcard):
    text = upcard("round")
    assert "Player's edge: -0.0624%" in text
    assert "(cdp1)" in text
    assert "cdp1" not in upcard("round --max-hands 1")


@pytest.mark.parametrize("line", re.findall(r"^upcard (.+)$", MANUAL, re.MULTILINE))
def test_the_manuals_commands_run(upcard, line):
    assert re.search(r'Computed in|"seconds"|,split_strategy|used', upcard(shlex.split(line)))


def test_the_manuals_python_runs(capsys):
    exec(re.search(r"## Python\n\n```python\n(.*?)```", MANUAL, re.DOTALL)[1], {})
    hand, _edge, _error = capsys.readouterr().out.splitlines()
    assert hand.startswith("split 0.")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_names_every_flag(name):
    flags = [option.opts[0] for option in group.get_command(None, name).params]
    assert [flag for flag in flags if flag.startswith("--") and f"`{flag}" not in MANUAL] == []
