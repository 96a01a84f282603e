"""A `batch --output` file that the first release left half written is carried on."""

import pytest

from tests.release.commands import run
from tests.release.recording import TOLERANCE, load
from tests.release.surface import SHOES_CSV, csv_rows, printed

WRITTEN = load("batches")


@pytest.fixture
def shoes(tmp_path):
    path = tmp_path / "shoes.csv"
    path.write_text(SHOES_CSV, "utf-8")
    return path


def marked_lines(flags):
    """The first edge is changed, so that a run that starts afresh is told from one that resumes."""
    text = WRITTEN[flags]
    header, first, *_ = csv_rows(text)
    return text.replace(first[header.index("ev")], "0.125", 1).splitlines(keepends=True)


def assert_same_results(text, recorded):
    (header, *rows), (old_header, *old_rows) = csv_rows(text), csv_rows(recorded)
    assert [name for name in header if name in old_header] == old_header
    for row, old_row in zip(rows, old_rows, strict=True):
        cells = dict(zip(header, row, strict=True))
        for name, old in zip(old_header, old_row, strict=True):
            if name in ("ev", "insurance") and old:
                assert float(cells[name]) == pytest.approx(float(old), abs=TOLERANCE)
            elif name in ("unavailable", "rules"):
                assert bool(cells[name]) == bool(old)
            else:
                assert cells[name] == old


@pytest.mark.parametrize("flags", WRITTEN)
@pytest.mark.parametrize("cut", [0, 40, -9], ids=["whole line", "mid line", "in the rules"])
def test_it_resumes(shoes, tmp_path, flags, cut):
    lines, output = marked_lines(flags), tmp_path / "edges.csv"
    kept = "".join(lines[:3])
    output.write_bytes((kept + lines[3][:cut]).encode())
    printed("batch", shoes, "--output", output, *flags.split())
    finished = output.read_bytes().decode()
    assert finished.startswith(kept)
    assert_same_results(finished, "".join(lines))
    # The file now has rows from both releases, and must be recognised too.
    printed("batch", shoes, "--output", output, *flags.split())
    assert output.read_bytes().decode() == finished


@pytest.mark.parametrize("flags", WRITTEN)
def test_other_rules_leave_it_alone(shoes, tmp_path, flags):
    half, output = "".join(marked_lines(flags)[:3]).encode(), tmp_path / "edges.csv"
    output.write_bytes(half)
    status, _, _ = run("batch", shoes, "--output", output, *flags.split(), "--blackjack-payout", 2)
    assert (status, output.read_bytes()) == (2, half)


def test_a_new_run_has_the_same_columns_and_figures(shoes):
    assert_same_results(printed("batch", shoes, "--preset", "strip"), WRITTEN["--preset strip"])
