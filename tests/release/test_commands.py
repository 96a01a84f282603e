"""A script written against the first release's commands keeps working."""

import os
import subprocess
import sys

import pytest

import upcard
from tests.release import surface
from tests.release.commands import run
from tests.release.recording import differences, load

SURFACE = load("surface")


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_every_flag_is_still_offered(command):
    assert set(SURFACE["flags"][command]) <= set(surface.flags(command))


@pytest.mark.parametrize("line", SURFACE["keys"])
def test_json_keeps_its_keys_and_figures(line):
    answer = surface.json_of(line)
    assert set(SURFACE["keys"][line]) <= surface.key_paths(answer)
    if line in surface.EXACT_LINES:
        assert list(differences(SURFACE["json"][line], answer, more_keys=True)) == []


@pytest.mark.parametrize("line", SURFACE["columns"])
def test_csv_keeps_its_columns_in_order(line):
    old = SURFACE["columns"][line]
    assert [name for name in surface.csv_columns(line) if name in old] == old


def test_two_card_answers_a_batch(tmp_path):
    cases = tmp_path / "cases.txt"
    cases.write_text("1\nT A J\n0\n")
    assert surface.printed("two-card", cases).split() == ["93.878%"]


def test_version():
    assert surface.printed("--version").split() == ["upcard", upcard.__version__]


@pytest.mark.parametrize(
    "line",
    [
        "no-such-command",
        *(f"{command} --no-such-flag" for command in surface.COMMANDS),
        "hand --up 6 16",
        "round --shoe 1,1,1,1,0,0,0,0,0,0",
        "chart --preset no-such-preset",
        "removal --max-hands 0",
        "batch no-such-file.csv",
        "count --count no-such-count",
        "simulate --seats 0",
        "two-card no-such-file.txt",
        "higher-lower 1",
        "money-cards --rules 1900",
    ],
)
def test_bad_input_exits_with_2_and_one_line(line):
    status, out, err = run(*line.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)


def test_a_closed_pipe_exits_with_1():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "upcard", "round", "--json"]
    with os.fdopen(writer, "wb") as pipe:
        assert subprocess.run(command, stdout=pipe).returncode == 1


def test_ctrl_c_exits_with_130(monkeypatch):
    class Keyboard:
        def __getattr__(self, name):
            raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stdin", Keyboard())
    assert run("batch")[0] == 130
