import io
import subprocess
import sys

from upcard.cli import main

SAMPLE = "1\nT A J\n4\n2 3 4\n0\n"
ANSWERS = b"93.878%\n\n21.951%\n"


def test_standard_input_gives_the_exact_bytes_and_notes_go_elsewhere():
    command = [sys.executable, "-m", "upcard", "two-card"]
    done = subprocess.run(
        command, input=f"Homework\n{SAMPLE}".encode("utf-16"), capture_output=True
    )
    assert (done.returncode, done.stdout) == (0, ANSWERS)
    assert b"skipped line 1" in done.stderr


def test_a_console_that_translates_newlines_still_gets_plain_ones(tmp_path, monkeypatch):
    (tmp_path / "in.txt").write_text(SAMPLE)
    console = io.TextIOWrapper(io.BytesIO(), newline="\r\n")
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["two-card", str(tmp_path / "in.txt")]) == 0
    assert console.buffer.getvalue() == ANSWERS


def test_at_a_terminal_the_zero_ends_the_input(monkeypatch, capsys):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal(SAMPLE + "unread"))
    assert main(["two-card"]) == 0
    assert (capsys.readouterr().out, sys.stdin.read()) == (ANSWERS.decode(), "unread")


def test_one_bad_case_leaves_no_answers(tmp_path, capsys):
    (tmp_path / "in.txt").write_text("1\nT A J\n4\n2 X 4\n0\n")
    assert main(["two-card", str(tmp_path / "in.txt")]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "line 4: X is not a card" in err


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["two-card", str(tmp_path / "nowhere.txt")]) == 2
    assert "nowhere.txt: no such file" in capsys.readouterr().err
