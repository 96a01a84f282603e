import csv
import io
import random
import re
import signal
import subprocess
import sys
import time

import pytest

from upcard import Rules, Shoe, analyze_round
from upcard.blackjack import batch
from upcard.cli import main

UPCARD = [sys.executable, "-m", "upcard"]
DECK = "4,4,4,4,4,4,4,4,4,16"
SHOES = (
    f'id,A,2,3,4,5,6,7,8,9,T\n=1+1,{DECK}\n"Zoë\nlate",4,3,4,2,4,4,1,4,4,15\n'
    "small,1,1,1,1,0,0,0,0,0,0\ntypo,4,4,é,4,4,4,4,4,4,16\n007,8,8,8,8,8,8,8,8,8,30\n"
)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def shoes(tmp_path):
    path = tmp_path / "shoes.csv"
    path.write_text(SHOES, "utf-8")
    return path


@pytest.fixture
def output(tmp_path):
    return tmp_path / "edges.csv"


@pytest.fixture
def run(shoes, output):
    return lambda *flags: main(["batch", str(shoes), "--output", str(output), *flags])


@pytest.fixture
def valued(monkeypatch):
    """Every shoe that reaches the solver."""
    seen = []

    def solve(shoe, rules, threads, control, solve=batch.solve_round):
        seen.append(shoe)
        return solve(shoe, rules, threads, control)

    monkeypatch.setattr(batch, "solve_round", solve)
    return seen


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_results_are_exact_in_order_and_state_their_rules(shoes, capsys):
    assert main(["batch", str(shoes), "--hit-soft-17", "--split-strategy", "cdz"]) == 0
    out, err = capsys.readouterr()
    rows = table(out)
    assert [row["row"] for row in rows] == list("12345")
    assert [row["label"] for row in rows] == ["'=1+1", "Zoë\nlate", "small", "typo", "'007"]
    rules = Rules(hit_soft_17=True, split_strategy="cdz")
    for row in (rows[0], rows[1], rows[4]):
        shoe = Shoe.from_counts(int(row[card]) for card in "A23456789T")
        assert (float(row["ev"]), row["unavailable"]) == (analyze_round(shoe, rules).ev, "")
    assert float(rows[0]["insurance"]) == pytest.approx(16 / 51 - 35 / 51 / 2)
    assert rows[2]["ev"] == rows[3]["ev"] == ""
    assert "run out" in rows[2]["unavailable"]
    assert rows[3]["unavailable"].startswith("line 6: the count of threes")
    assert {(row["rules"][:3], row["split_strategy"]) for row in rows} == {("H17", "cdz")}
    assert "no value for 2 of 5 rows" in err


def test_standard_input_a_file_and_the_results_themselves_read_alike(shoes, output, run):
    def piped(data):
        return subprocess.run([*UPCARD, "batch"], input=data, capture_output=True).stdout

    assert run() == 0
    assert piped(shoes.read_bytes()) == output.read_bytes()
    first, again = table(output.read_text("utf-8")), table(piped(output.read_bytes()).decode())
    assert [(row["label"], row["ev"]) for row in again] == [
        (row["label"], row["ev"]) for row in first
    ]


def test_a_cut_anywhere_resumes_to_the_same_file_and_redoes_nothing(output, run, valued):
    run()
    whole = output.read_bytes()
    # The header and the bad row are not solved.
    solved = [0, 1, 1, 1, 0, 1]
    ends = [match.end() + step for match in re.finditer(b"\n", whole) for step in (-2, -1, 0)]
    for size in [*range(4), *range(4, len(whole), 13), *ends]:
        output.write_bytes(whole[:size])
        valued.clear()
        assert run("--threads", "1") == 0
        assert output.read_bytes() == whole
        assert len(valued) == sum(solved[whole[:size].count(b"\r\n") :])


def test_zeros_left_by_a_power_cut_are_replaced(output, run):
    run()
    whole = output.read_bytes()
    output.write_bytes(whole[:300] + bytes(100_000))
    assert run() == 0
    assert output.read_bytes() == whole


def test_rows_added_to_the_input_are_added_to_the_results(shoes, output, run, valued, capsys):
    run()
    shoes.write_text(f"{SHOES}more,{DECK}", "utf-8")
    valued.clear()
    assert run() == 0
    assert valued == [Shoe.decks(1)]
    assert "no value for 2 of 6 rows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        (["--hit-soft-17"], SHOES, "other rules"),
        (["--split-strategy", "cdz"], SHOES, "other rules"),
        (["--blackjack-payout", "1.5001"], SHOES, "other rules"),
        ([], SHOES.replace(",30", ",31"), "row 5 differs"),
        ([], SHOES.replace("small", "tiny"), "row 3 differs"),
        ([], SHOES.replace("é", "4"), "row 4 differs"),
        ([], SHOES.partition("007")[0], "had more rows"),
    ],
)
def test_other_results_are_left_as_they_are(flags, text, cause, shoes, output, run, capsys):
    run()
    output.write_bytes(before := output.read_bytes()[:-5])
    shoes.write_text(text, "utf-8")
    assert run(*flags) == 2
    assert cause in capsys.readouterr().err
    assert output.read_bytes() == before


def test_the_input_is_refused_as_the_output_with_no_advice_to_delete_it(shoes, capsys):
    assert main(["batch", str(shoes), "--output", str(shoes)]) == 2
    assert capsys.readouterr().err.endswith("it is the input; name another file\n")
    assert shoes.read_text("utf-8") == SHOES


def test_a_damaged_row_is_not_trusted(output, run, capsys):
    run()
    output.write_bytes(output.read_bytes().replace(b",15,0.0", b",15,\0\0\0"))
    assert run() == 2
    assert "row 2 is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("content", [b"notes", b"\n", bytes(9), SHOES.encode()])
def test_a_file_that_is_not_its_own_is_never_overwritten(content, output, run, capsys):
    output.write_bytes(content)
    assert run() == 2
    assert "will not write" in capsys.readouterr().err
    assert output.read_bytes() == content


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("missing.csv --output edges.csv", "cannot read missing.csv"),
        (". --output edges.csv", "it is a folder"),
        ("shoes.csv --output .", "it is a folder"),
        ("shoes.csv --output shoes.csv", "will not write"),
        ("shoes.csv --output no/edges.csv", "the folder does not exist"),
        ("shoes.csv --decks 6", "No such option"),
        ("shoes.csv --threads 2 --scheduler 127.0.0.1:1", "not both"),
    ],
)
def test_mistakes_get_one_line_and_change_nothing(line, cause, shoes, monkeypatch, capsys):
    monkeypatch.chdir(shoes.parent)
    assert main(["batch", *line.split()]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert list(shoes.parent.iterdir()) == [shoes]
    assert shoes.read_text("utf-8") == SHOES


def test_progress_is_shown_to_a_person(run, monkeypatch, capsys):
    monkeypatch.setattr("upcard.cli.progress.INTERVAL", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run()
    assert "100%" in capsys.readouterr().err


@pytest.fixture
def many(shoes, output, run):
    """Fills the input with shoes, and gives the results of a run that nothing disturbs."""
    pick = random.Random(6).randint
    rows = (",".join(str(pick(20, 24)) for _ in range(13)) for _ in range(400))
    shoes.write_text("\n".join(rows) + "\n")
    run()
    whole = output.read_bytes()
    output.unlink()
    return whole


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_run_that_is_stopped_resumes(name, status, many, shoes, output, run, capsys):
    command = [*UPCARD, "batch", "--threads", "1", "--output", output]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        # The pipe stays open, so the run cannot finish.
        process.stdin.write(shoes.read_bytes())
        process.stdin.flush()
        while not (output.exists() and output.stat().st_size):
            assert process.poll() is None
            time.sleep(0.01)
        assert run() == 2
        assert "another run is writing it" in capsys.readouterr().err
        process.send_signal(getattr(signal, name))
        assert process.wait() == status
    assert run() == 0
    assert "resuming after row" in capsys.readouterr().err
    assert output.read_bytes() == many


@posix_only
def test_a_run_that_fills_the_disk_resumes(many, shoes, output, run):
    import resource

    done = subprocess.run(
        [*UPCARD, "batch", shoes, "--output", output],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
    )
    assert done.returncode == 2
    assert b"the same command will carry on" in done.stderr
    assert output.read_bytes() == many[:9000]
    assert run() == 0
    assert output.read_bytes() == many
