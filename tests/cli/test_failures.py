"""However a command ends, it does so without a traceback."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from upcard import __version__
from upcard.cli import main

UPCARD = [sys.executable, "-m", "upcard"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal", "No such command"),
        ("round --dekcs 2", "--decks"),
        ("round --decks", "requires an argument"),
        ("round 'two\nlines'", "two lines"),
        ("round --decks 0", "--decks must be a whole number from 1 to 1,000"),
        ("round --decks 1001", "--decks must be"),
        ("round --decks six", "not 'six'"),
        ("round --threads 0", "--threads must be"),
        ("round --max-hands 5", "--max-hands must be"),
        ("round --peek always", "--peek must be one of ace, ace_and_ten, none"),
        ("round --redoubles 3", "--redoubles must be one of 0, 1, 2, not '3'"),
        (
            "round --free-doubles --redoubles 1",
            "--free-doubles cannot be combined with --redoubles",
        ),
        ("round --preset spanish-21 --free-splits", "with the preset's --double-rescue"),
        ("round --preset reno", "atlantic-city"),
        ("round --blackjack-payout 2:3", "--blackjack-payout must be"),
        ("round --blackjack-payout 3:0", "--blackjack-payout must be"),
        ("round --blackjack-payout 3:2:1", "--blackjack-payout must be"),
        ("round --blackjack-payout nan", "--blackjack-payout must be"),
        ("round --shoe 4,4,4", "needs 10 counts"),
        ("round --shoe 4,4,4,4,4,x,4,4,4,16", "count of sixes"),
        ("round --shoe 4,4,4,4,4,-1,4,4,4,16", "count of sixes"),
        ("round --shoe 4,4,4,4,4,4,4,4,4,16 --decks 1", "not both"),
        ("round --seen AAAAA", "--seen: 5 aces are needed"),
        ("round --shoe 1,1,1,1,0,0,0,0,0,0 --json", "cards"),
        ("hand 8 8", "--up"),
        ("hand --up 6", "CARDS"),
        ("hand --up 66 8 8", "--up must be one card"),
        ("hand --up 6 16", "16 is not a card"),
        ("hand --up 6 8", "card"),
        ("hand --up 6 T T T", "bust"),
        ("hand --up 8 8 8 --seen 88", "eight"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(line, cause, capsys):
    assert main(shlex.split(line)) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert len(err.splitlines()) == 1
    assert cause in err
    assert "a fault in Upcard" not in err


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, ""),
        (RuntimeError("odd"), 2, "upcard: a fault in Upcard itself: RuntimeError('odd')"),
    ],
)
def test_a_calculation_that_is_cut_short(error, status, message, monkeypatch, capsys):
    def analyze(*_, **__):
        raise error

    monkeypatch.setattr("upcard.cli.round.value_round", analyze)
    assert main(["round"]) == status
    assert capsys.readouterr().err.strip() == message


@pytest.mark.parametrize("line", ["--help", "hand --up 6 8 8", "hand --up 6 8 8 --json"])
def test_a_closed_pipe_ends_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*UPCARD, *line.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_an_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*UPCARD, "round", "--json"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr.splitlines() == [b"upcard: [Errno 28] No space left on device"]


def test_an_ascii_console_gets_plain_signs():
    done = subprocess.run(
        [*UPCARD, "round", "--double", "9-11"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"1 deck | S17 | double 9-11" in done.stdout


def test_help_and_version(upcard):
    assert upcard("--version") == f"upcard {__version__}\n"
    assert upcard() == upcard("--help")
    assert "round The player's edge" in " ".join(upcard().split())


def test_json_loads_no_tables_no_qt_and_no_other_command():
    script = (
        "import sys; from upcard.cli import main; assert main(['round', '--json']) == 0; "
        "assert not {'rich', 'PySide6', 'upcard.cli.hand'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_an_interrupt_while_the_libraries_load_is_quiet():
    script = """
import sys

class Interrupt:
    def find_spec(self, name, *_):
        if name == "click":
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupt())
from upcard.cli import main
sys.exit(main(["round"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
