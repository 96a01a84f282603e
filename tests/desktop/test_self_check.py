import sys

import pytest

from tests.desktop.launcher import launch
from upcard import __version__
from upcard_desktop.pages.catalog import PAGES

NO_CONSOLE = "sys.stdout = sys.stderr = None"
ONLY_TWO_CARDS = """
from upcard_desktop.pages import catalog
catalog.PAGES = [entry for entry in catalog.PAGES if entry.module == "two_card"]
import upcard_desktop.self_check.checks
"""


def failures(result):
    assert result.returncode == 1
    assert result.stdout.endswith("Self-check FAILED.\n")
    lines = [line for line in result.stdout.splitlines() if line.startswith("FAILED")]
    return dict(line.removeprefix("FAILED  ").split(": ", 1) for line in lines)


def test_it_passes_with_no_console_and_leaves_the_users_files_alone(home, tmp_path):
    settings = home / "upcard.ini"
    settings.write_text("[shoe]\ndecks=8\n")
    user, temporary = tmp_path / "user", tmp_path / "temporary"
    user.mkdir()
    temporary.mkdir()
    places = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"), str(user))
    path = tmp_path / "résumé.txt"
    result = launch("--self-check", path, trap=NO_CONSOLE, TMPDIR=str(temporary), **places)
    report = path.read_text("utf-8")
    assert result.returncode == 0, report
    assert report.endswith("Self-check passed.\n")
    for name in (
        *(f"{entry.title} page" for entry in PAGES),
        "PDF export",
        "Printing",
        "Save and open",
        "Progress store",
    ):
        assert f"ok      {name}: " in report
    assert "vector level " in report
    assert [*home.iterdir(), *user.iterdir(), *temporary.iterdir()] == [settings]
    assert settings.read_text() == "[shoe]\ndecks=8\n"


def test_each_fault_fails_its_own_check_and_no_other():
    trap = """
    from dataclasses import replace
    from upcard_desktop.exports import chart_files
    from upcard_desktop.pages.strategy import answers
    from upcard_desktop.saving.commands import FileCommands
    from upcard_desktop.self_check.known import CASES

    right = answers.value_chart
    answers.value_chart = lambda shoe, *rest: right(shoe.without("5"), *rest)
    sys.modules["upcard_desktop.pages.two_card"] = None
    del CASES["higher_lower"]
    chart_files.leaves = lambda *_: []
    FileCommands.open = lambda *_: None
    """
    # An old console cannot write a true minus sign.
    result = launch("--self-check", trap=trap, PYTHONIOENCODING="ascii")
    found = failures(result)
    assert found.pop("Strategy page").startswith(r"expected \u22120.403%, but saw ")
    assert found.pop("Two cards page")
    assert "ModuleNotFoundError" in result.stdout
    assert "no known values" in found.pop("Higher / lower page")
    assert "not a chart" in found.pop("PDF export")
    assert "not a chart" in found.pop("Printing")
    assert "not the work that was saved" in found.pop("Save and open")
    assert not found
    assert "ok      Table page" in result.stdout


def test_right_figures_do_not_excuse_an_error_in_painting():
    trap = """
from upcard_desktop.pages.two_card.page import TwoCardPage
TwoCardPage.paintEvent = lambda *_: 1 / 0
"""
    result = launch("--self-check", trap=ONLY_TWO_CARDS + trap)
    assert "Two cards page" in failures(result)
    assert "ZeroDivisionError" in result.stdout


def test_a_frozen_window_ends_at_the_time_limit(tmp_path):
    trap = """
    import re
    from upcard_desktop.self_check import run
    run.TIME_LIMIT = 0.2
    # This never gives up the GIL.
    run._check_window = lambda *_: re.fullmatch("(a+)+", "a" * 99 + "b")
    """
    result = launch("--self-check", tmp_path / "report", trap=trap, TMPDIR=str(tmp_path))
    assert result.returncode == 1
    assert "Timeout" in (tmp_path / "report").read_text("utf-8")


def test_a_missing_qt_is_reported():
    assert "Start" in failures(launch("--self-check", trap="sys.modules['PySide6'] = None"))


@pytest.mark.skipif(sys.platform == "win32", reason="Qt may wait on a message box of its own")
def test_a_missing_display_is_reported(tmp_path):
    result = launch("--self-check", QT_QPA_PLATFORM="none", TMPDIR=str(tmp_path))
    assert "platform plugin" in failures(result)["Start"]


def test_a_report_that_cannot_be_written_fails(tmp_path):
    result = launch("--self-check", tmp_path / "missing" / "report.txt")
    assert result.returncode == 1
    assert result.stderr.startswith("The report cannot be written")


def test_redirected_output_needs_no_box():
    result = launch("--version", trap="print_boxes(); sys.stderr = None")
    assert result.stdout == f"Upcard {__version__}\n"


def test_a_report_never_replaces_a_document(tmp_path):
    document = tmp_path / "mine.upcard"
    document.write_text("work")
    assert launch("--self-check", document).returncode == 2
    assert document.read_text() == "work"


@pytest.mark.parametrize(
    ("flag", "status", "words"),
    [
        ("--help", 0, "--self-check [REPORT]"),
        ("--version", 0, f"Upcard {__version__}"),
        ("--self", 2, "unrecognized arguments: --self"),
    ],
)
def test_flags_answer_in_the_console_without_qt_or_else_in_a_box(flag, status, words):
    console = launch(flag, trap="sys.modules['PySide6'] = None")
    assert console.returncode == status
    assert words in console.stdout + console.stderr
    windowed = launch(flag, trap=f"print_boxes(); {NO_CONSOLE}")
    assert windowed.returncode == status
    assert windowed.stdout.startswith("BOX")
    assert words in windowed.stdout
