"""Unexpected errors, met by the real program with no console."""

import logging
import sys

import pytest

from tests.desktop.launcher import launch
from upcard.blackjack.rules.game import Game
from upcard_desktop.faults import log as error_log
from upcard_desktop.faults.log import MOST_BYTES, ErrorLog
from upcard_desktop.faults.notices import FaultDialog
from upcard_desktop.widgets.panel import Label

# Deals 6 8 8, calls `fault(window)`, and prints each dialog. Then it dies with no chance to save.
SCRIPT = """
import os, threading
from PySide6.QtCore import qFatal
from PySide6.QtWidgets import QWidget
from upcard.blackjack.rules.game import Game
from upcard.notation import parse_cards
from upcard_desktop.faults.notices import FaultDialog
from upcard_desktop.jobs import Job
from upcard_desktop.saving import autosave
from upcard_desktop.widgets.path_box import PathBox

def boom(*_):
    raise RuntimeError("boom")

class Broken(QWidget):
    paintEvent = boom

def look(window, closed=0):
    dialogs = [each for each in window.findChildren(FaultDialog) if each.isVisible()]
    for dialog in dialogs:
        print(dialog.findChild(PathBox).text(), file=sys.__stdout__, flush=True)
        dialog.accept()
    if closed == 5:
        os._exit(0)
    if dialogs or closed:
        closed += 1
        soon(lambda: fault(window), 0)
    soon(lambda: look(window, closed))

def play(window):
    window.history.apply(window.history.scenario.deal_all(parse_cards("6 8 8"), None), "deal")
    soon(lambda: look(window))
    fault(window)

later(play)
sys.stdout = sys.stderr = None
"""
FAULTS = {
    "slot": "boom()",
    "paint": "Broken(window).show()",
    "worker": "Job(window).request(boom)",
    "thread": "threading.Thread(target=boom).start()",
    "unraisable": "type('Doomed', (), {'__del__': boom})()",
}


def logged(home):
    return (home / "upcard.log").read_text("utf-8")


def cards_on_table(window):
    return "".join(sorted(card.rank.symbol for card in window.history.scenario.table.cards))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_repeating_error_gives_one_dialog_and_one_entry_and_loses_nothing(
    fault, home, open_window
):
    # Only the error itself can have caused a save.
    trap = f"{SCRIPT}\nautosave.DELAY_MS = 10**8\ndef fault(window): {FAULTS[fault]}"
    assert launch(trap=trap).stdout.splitlines() == [str(home / "upcard.log")]
    assert logged(home).count("RuntimeError: boom") == 1
    assert cards_on_table(open_window()) == "688"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows may wait on a crash dialog")
@pytest.mark.parametrize(
    ("crash", "words"),
    [("qFatal('the end')", "CRITICAL Qt: "), ("ctypes.string_at(0)", "Segmentation fault")],
)
def test_a_crash_is_logged_and_the_work_comes_back(crash, words, home, open_window):
    trap = f"""{SCRIPT}
import ctypes, pathlib
def fault(window):
    if any(pathlib.Path(os.environ["UPCARD_HOME"]).glob("autosave/window-*.json")):
        {crash}
    soon(lambda: fault(window))
"""
    assert launch(trap=trap).returncode != 0
    assert words in logged(home)
    assert " in fault" in logged(home)
    assert cards_on_table(open_window()) == "688"


def test_a_failure_to_start_is_logged_and_told(home, open_window):
    earlier = open_window()
    earlier.page.shoe.ranks.buttons[next(iter(earlier.page.shoe.ranks.buttons))].click()
    cards = cards_on_table(earlier)
    earlier.close()
    trap = """
    from upcard_desktop.window import MainWindow
    MainWindow.show = lambda _: 1 / 0
    print_boxes()
    """
    result = launch(trap=trap)
    assert result.returncode == 1
    assert result.stdout.startswith("BOX Upcard could not start")
    assert str(home / "upcard.log") in result.stdout
    assert "ZeroDivisionError" in logged(home)
    assert cards_on_table(open_window()) == cards != ""


def test_a_missing_qt_is_logged(home):
    result = launch(trap="sys.modules['PySide6'] = None")
    assert result.returncode == 1
    assert "PySide6" in logged(home)
    assert str(home / "upcard.log") in result.stderr


def test_a_page_that_cannot_load_leaves_the_rest_usable(open_window, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "upcard_desktop.pages.strategy", None)
    window = open_window()
    window.go_to("strategy")
    assert "could not be opened" in window.page.findChild(Label).text()
    assert "ModuleNotFoundError" in caplog.text
    window.close()
    again = open_window()
    again.go_to("table")
    assert again.page.felt.isVisible()


def test_different_errors_share_one_dialog_which_admits_a_failed_save(home, open_window):
    (home / "autosave").write_text("a file where the folder should be")
    window = open_window()
    window.history.apply(window.history.scenario.fresh(Game(2)), "decks")
    window.report_fault(None)
    window.report_fault(None)
    (dialog,) = window.findChildren(FaultDialog)
    text = " ".join(label.text() for label in dialog.findChildren(Label))
    assert "could not be saved" in text
    assert "No log file" in text


@pytest.fixture
def quiet_faulthandler(monkeypatch):
    """pytest has its own use for it."""
    for name in ("enable", "disable"):
        monkeypatch.setattr(error_log.faulthandler, name, lambda *_: None)


@pytest.mark.usefixtures("quiet_faulthandler")
def test_the_log_is_bounded_and_warnings_leave_room_for_an_error(home):
    for run in range(6):
        with ErrorLog():
            for number in range(300):
                logging.getLogger("flood").warning("%d %s", number, "é" * 1000)
            logging.getLogger("flood").error("run %d %s", run, "x" * MOST_BYTES)
        assert f"ERROR run {run}" in logged(home)
    assert sorted(path.name for path in home.iterdir()) == ["upcard.log", "upcard.old.log"]
    assert all(path.stat().st_size <= 2 * MOST_BYTES for path in home.iterdir())


@pytest.mark.usefixtures("quiet_faulthandler")
def test_an_error_is_still_told_where_no_log_can_be_written(home):
    (home / "upcard.log").mkdir()
    told = []
    with ErrorLog() as errors:
        errors.on_error = lambda: told.append(errors.path)
        logging.getLogger("test").error("trouble")
    assert told == [None]
