import csv
import io
import os
import signal
import subprocess
import sys
import threading

import pytest

from upcard import Rules, Shoe, analyze_hand, analyze_round, analyze_shoes, analyze_variance
from upcard.blackjack.batch import value_chunks
from upcard.blackjack.perfect import SplitHands
from upcard.blackjack.rules.quick import quick_note
from upcard.blackjack.split_notes import FALLBACK_NOTE, NO_NET_WINS
from upcard.cli import main
from upcard.cli.progress import shown_progress
from upcard.control import Control
from upcard.errors import CancelledError

PERFECT = Rules(split_strategy="perfect")
DEEP_COUNTS = "2,2,2,2,1,2,1,1,1,6"
DEEP = f"--preset single-deck-6-5 --shoe {DEEP_COUNTS}"


def test_the_variance_is_that_of_the_listed_net_wins(upcard, upcard_json):
    result = upcard_json("variance --threads 1 --seen 5")
    wins = {win["net"]: win["chance"] for win in result["net_wins"]}
    assert sum(wins.values()) == pytest.approx(1)
    assert wins[1.5] == pytest.approx(2 * 4 * 16 / 51 / 50 * (1 - 2 * 3 * 15 / 49 / 48))
    square = sum(net**2 * chance for net, chance in wins.items())
    assert result["variance"] == pytest.approx(square - result["ev"] ** 2)
    again = analyze_variance(Shoe.from_counts(result["shoe"]), Rules(**result["rules"]))
    assert again.variance == result["variance"]
    assert f"Variance: {again.variance:.6f}" in upcard("variance --seen 5")
    rows = csv.DictReader(io.StringIO(upcard("variance --seen 5 --csv")))
    assert {float(row["net"]): float(row["chance"]) for row in rows} == wins


def test_with_resplits_it_says_why_there_are_no_net_wins(upcard, upcard_json):
    assert upcard_json("variance --max-hands 3")["net_wins"] is None
    assert NO_NET_WINS in upcard("variance --max-hands 3")


@pytest.mark.parametrize("command", ["round", "variance", "chart", "removal", "hand --up 6 T T"])
def test_a_deep_shoe_has_an_answer_and_notes_the_fallback(upcard, command):
    assert FALLBACK_NOTE in upcard(command, DEEP)
    assert FALLBACK_NOTE not in upcard(command)


def test_an_export_notes_the_fallback_only_where_there_is_one(upcard):
    assert "split_fallback" in upcard("chart --csv", DEEP)
    assert "split_fallback" not in upcard("chart --csv")


def test_waiting_hands_are_valued_too_and_the_table_says_so(upcard, upcard_json):
    asked = "hand --up 6 8 3 --seen 8 --split-hands 2 --split-strategy perfect"
    both = analyze_hand(Shoe.decks(1).without("8"), PERFECT, "6", "8 3", split_hands=2, waiting=1)
    assert upcard_json(asked, "--waiting 1")["ev"] == both.ev != upcard_json(asked)["ev"]
    assert "and the hand still waiting" in upcard(asked, "--waiting 1")
    assert "waiting" not in upcard(asked)


@pytest.mark.parametrize(
    ("more", "status"),
    [
        ("--waiting 1", 2),
        ("--waiting 1 --seen 5", 2),
        ("--waiting 2 --seen K", 2),
        ("--waiting 2 --seen KQ", 0),
        (f"--waiting 2 --shoe {DEEP_COUNTS}", 0),
    ],
)
def test_a_waiting_card_that_is_still_in_the_shoe_is_refused(capsys, more, status):
    asked = "hand --up 6 T 9 --split-hands 3 --max-hands 3 --split-strategy perfect"
    assert main(f"{asked} {more}".split()) == status
    assert ("each waiting hand's T with --seen" in capsys.readouterr().err) == bool(status)


def test_counting_uses_quick_splits_and_says_so(upcard, upcard_json):
    asked = "count --ceiling 4 --indices 0"
    quick, perfect = (upcard_json(asked, "--split-strategy", each) for each in ("cdp1", "perfect"))
    assert perfect["split_strategy"] == "cdp1"
    assert perfect["betting_correlation"] == quick["betting_correlation"]
    assert perfect["ceiling"]["shoes"] == quick["ceiling"]["shoes"]
    assert quick_note(PERFECT) in upcard("count --split-strategy perfect")


def test_a_batch_notes_the_fallback_beside_its_columns(tmp_path, capsys):
    path = tmp_path / "shoes.csv"
    path.write_text(f"{DEEP_COUNTS}\n4,4,4,4,4,4,4,4,4,16\n")
    assert main(["batch", str(path), "--preset", "single-deck-6-5"]) == 0
    out, err = capsys.readouterr()
    assert [bool(row["ev"]) for row in csv.DictReader(io.StringIO(out))] == [True, True]
    assert err.endswith("valued as perfect: 1\n")


def test_a_perfect_batch_gives_each_rounds_edge():
    shoes = [[2, 2, 2, 2, 2, 2, 2, 2, 2, tens] for tens in (6, 8)]
    edges = [analyze_round(Shoe.from_counts(counts), PERFECT).ev for counts in shoes]
    assert analyze_shoes(shoes, PERFECT, threads=2).ev.tolist() == edges


def test_a_perfect_batch_works_on_one_shoe_and_drops_it_when_stopped(monkeypatch):
    control, begun, outlasted = Control(), set(), []

    def solve(split, stopping):
        begun.add(sum(split.counts))
        control.cancel()
        for _ in range(1000):
            stopping.report(0)
            threading.Event().wait(0.01)
        outlasted.append(split)

    monkeypatch.setattr(SplitHands, "solve", solve)
    chunks = [[[4] * 9 + [tens]] for tens in range(10, 16)]
    with pytest.raises(CancelledError):
        list(value_chunks(chunks, PERFECT, control, threads=4))
    assert (len(begun), outlasted) == (1, [])


def test_ctrl_c_reaches_the_threads_at_work():
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), shown_progress("Working") as control:
            signal.raise_signal(signal.SIGINT)
        assert control.cancelled
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize("command", ["removal", "hand --up 2 2 2 --max-hands 3 --decks 6"])
def test_progress_shows_on_a_terminal_and_ctrl_c_is_clean(command):
    words = f"-m upcard {command} --split-strategy perfect".split()
    screen, terminal = os.openpty()
    with (
        subprocess.Popen(
            [sys.executable, *words],
            stdout=subprocess.PIPE,
            stderr=terminal,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        ) as run,
        os.fdopen(screen, "rb", buffering=0) as shown,
    ):
        os.close(terminal)
        first = shown.read(1000)
        run.send_signal(signal.SIGINT)
        assert (run.stdout.read(), run.wait()) == (b"", 130)
        assert b"Ctrl+C stops" in first
