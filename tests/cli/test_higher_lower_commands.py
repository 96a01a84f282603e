import sys

import pytest

from upcard.cli import main, progress

TEN_CARDS = """
K 0.078 0.863, 3 0.860 0.080, J 0.224 0.714, 9 0.375 0.563, 7 0.532 0.404,
A 0.000 0.935, 6 0.600 0.333, K 0.068 0.886, 8 0.442 0.488, 4 0.762 0.167
"""
WHOLE_DECK = "23456789TJQKA" * 4


@pytest.mark.parametrize("cards", ["K 3 J 9 7 A 6 K 8 4", "13 3 11 9 7 14 6 13 8 4", "k3j97a6k84"])
def test_the_ten_card_sample(upcard, cards):
    lines = upcard("higher-lower", cards).splitlines()[1:]
    assert [line.split()[:3] for line in lines] == [each.split() for each in TEN_CARDS.split(",")]


def test_json_has_plain_numbers(upcard_json):
    assert upcard_json("higher-lower A --decks 2 --aces-low") == [
        {"card": "A", "higher": 96 / 103, "lower": 0, "same": 7 / 103, "best": "higher", "used": 1}
    ]


def test_the_last_card_finishes_the_deck(upcard, upcard_json):
    assert upcard("higher-lower", WHOLE_DECK).endswith("The deck is finished.\n")
    assert upcard_json("higher-lower", WHOLE_DECK)[-1]["higher"] is None


@pytest.mark.parametrize(
    ("words", "value", "best"),
    [
        ("--calls 4", 65948 / 270725, None),
        ("--calls 4 --tie advance --change", 9378701 / 25448150, None),
        ("5 --calls 4 --change", 2148674 / 8808975, "change"),
        ("K3J9 --calls 2 --tie redo", 11794082143 / 26414429580, "lower"),
    ],
)
def test_a_row(upcard, upcard_json, words, value, best):
    answer = upcard_json("higher-lower", words)
    assert (answer["value"], answer["best"]) == (pytest.approx(value, rel=1e-12), best)
    assert f"row: {value:.6f}" in upcard("higher-lower", words)


def test_money_cards(upcard, upcard_json):
    words = "money-cards K 3 8 --rules 1978 --call 3 --bank 50 --changes 0"
    answer = upcard_json(words)
    assert (answer["value"], answer["best"]) == (pytest.approx(1177.5578966979), "higher 50")
    assert "Best move: higher $50\nExpected final bank: $1,177.56" in upcard(words)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("higher-lower 7 7 7 7 7", "7 is not available"),
        ("higher-lower 1", "A or 14"),
        ("higher-lower", "give the cards"),
        ("higher-lower K --tie redo", "need --calls"),
        ("higher-lower K --calls 99", "--calls must be"),
        ("higher-lower K --calls 12 --tie redo", "at most"),
        ("money-cards K --rules 1979", "1978, 1980, 1986"),
        ("money-cards K --call 2 --bank 75", "multiple of 50"),
    ],
)
def test_bad_input_is_one_line_and_no_figure(capsys, words, cause):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal_and_is_wiped(capsys, monkeypatch, terminal):
    monkeypatch.setattr(progress, "INTERVAL", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert main(["higher-lower", "8", "--calls", "10"]) == 0
    err = capsys.readouterr().err
    assert ("Solving the row" in err and err.endswith(" \r")) if terminal else err == ""
