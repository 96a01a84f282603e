import errno
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from tests.desktop.dragging import DragPoint
from tests.files.examples import FORMAT_1, PLAYED, RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import Preset
from upcard.blackjack.table import Sitting, Table
from upcard.cards import Rank
from upcard.counting.plan import MOST_OWN_COUNTS, Plan
from upcard.counting.systems import System
from upcard.documents import atomic
from upcard.documents.autosave import Work, read_work, write_work
from upcard.documents.document import Document, read_document, write_document
from upcard.documents.presets import OWN_PRESETS
from upcard_desktop.dialogs.messages import MessageDialog
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.dialogs.shelf import NameDialog
from upcard_desktop.menus import FileMenu
from upcard_desktop.pages.catalog import PAGES
from upcard_desktop.window import MainWindow

CONTROL = Qt.KeyboardModifier.ControlModifier
NEWER = '{"upcard": "%s", "format": 99}'
# Qt reads & and [*] as marks. Windows allows no * in a name.
LESSON = "R&D.upcard" if sys.platform == "win32" else "R&D [*].upcard"


@pytest.fixture
def lesson(tmp_path):
    return shutil.copy(FORMAT_1, tmp_path / LESSON)


@pytest.fixture
def pick(monkeypatch):
    """Stands in for the system's file dialogs."""

    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path or ""), ""))

    return choose


@pytest.fixture
def fill_disk(monkeypatch):
    def refuse(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(atomic, "flush_to_disk", refuse)


@pytest.fixture
def press(qtbot):
    def keys(window, key, modifier=Qt.KeyboardModifier.NoModifier):
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        qtbot.keyClick(window.focusWidget() or window, key, modifier)

    return keys


def messages(window):
    QApplication.processEvents()
    return [each for each in window.findChildren(MessageDialog) if each.isVisible()]


def answer(window, text):
    """Click a button of the message on show, and return what it said."""
    (dialog,) = messages(window)
    said = dialog.accessibleDescription()
    buttons = {each.text().replace("&", ""): each for each in dialog.findChildren(QPushButton)}
    buttons[text].click()
    return said


def document(window):
    return window.session.work.document


def title(window):
    return window.windowHandle().title()


def test_save_new_and_open_recent(window, press, pick, tmp_path):
    assert title(window) == "Untitled – Upcard"
    press(window, "6")
    assert title(window) == "Untitled* – Upcard"
    pick(tmp_path / "first 1.5")
    press(window, "s", CONTROL)
    assert title(window) == "first 1.5.upcard – Upcard"
    press(window, "8")
    assert window.isWindowModified()
    press(window, "z", CONTROL)
    assert not window.isWindowModified()
    press(window, "n", CONTROL)
    assert document(window) == Document()
    assert not window.history.stack.canRedo()
    menu = window.findChild(FileMenu)
    menu.aboutToShow.emit()
    menu.recent.actions()[0].trigger()
    assert window.history.scenario.table.up.rank is Rank.SIX


MINE = System("M" * 40, (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0))
THEIRS = System(MINE.title, (0, 0, 0, 0, 4, 0, 0, 0, 0, -1))


def counts(window):
    return document(window).section("counting").own


def start_afresh_with_a_count(window):
    window.session.history("counting").apply(Plan(seats=3).keeping(MINE), "new count")
    window.files.new()
    answer(window, "Don’t save")


def test_new_keeps_ones_own_counts_and_open_offers_to_bring_them(window, lesson):
    write_document(lesson, Document(sections={"counting": Plan().keeping(THEIRS)}))
    start_afresh_with_a_count(window)
    assert document(window).section("counting") == Plan(own=(MINE,))
    window.files.open(lesson)
    answer(window, "Bring them")
    assert set(counts(window)) == {THEIRS, System("M" * 38 + " 2", MINE.tags)}
    assert document(window).section("counting").system == THEIRS
    assert window.isWindowModified()


def test_counts_are_lost_only_by_choice_and_saved_ones_raise_no_question(window, lesson, tmp_path):
    full = Plan(own=tuple(System(f"c{n}", THEIRS.tags) for n in range(MOST_OWN_COUNTS)))
    write_document(lesson, Document(sections={"counting": full}))
    start_afresh_with_a_count(window)
    window.files.open(lesson)
    answer(window, "Bring them")
    assert "no room" in answer(window, "OK")
    assert counts(window) == (MINE,)
    window.files.open(lesson)
    answer(window, "Lose them")
    assert counts(window) == full.own
    write_document(tmp_path / "blank.upcard", Document())
    window.files.open(tmp_path / "blank.upcard")
    assert document(window) == Document()


def test_opening_reaches_pages_built_and_not_yet_built(window, press, pick, lesson):
    window.go_to("two_card")
    pick(lesson)
    press(window, "o", CONTROL)
    assert title(window) == f"{LESSON} – Upcard"
    assert window.page.history.scenario == PLAYED.sections["two_card"]
    assert window.page.batch.cases.text == PLAYED.sections["two_card_batch"]
    window.go_to("higher_lower")
    assert window.page.scenario == PLAYED.sections["higher_lower"]
    assert not window.isWindowModified()


@pytest.mark.parametrize("page", [entry.module for entry in PAGES])
def test_a_document_opens_by_drop_on_any_page(window, lesson, page):
    window.go_to(page)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(lesson))])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    QApplication.sendEvent(window.windowHandle(), QDragEnterEvent(DragPoint(600, 300), *how))
    QApplication.sendEvent(window.windowHandle(), QDropEvent(QPointF(600, 300), *how))
    assert document(window) == PLAYED


@pytest.mark.parametrize("kind", [QDragEnterEvent, QDragMoveEvent])
def test_a_drag_offered_as_a_move_is_taken_as_a_copy(window, lesson, kind):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(lesson))])
    offered = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    event = kind(DragPoint(600, 300), offered, data, *held)
    event.setDropAction(Qt.DropAction.MoveAction)
    window.event(event)
    assert (event.isAccepted(), event.dropAction()) == (True, Qt.DropAction.CopyAction)


def test_opening_asks_before_it_loses_work(window, press, pick, lesson, tmp_path):
    press(window, "6")
    mine = document(window)
    window.files.open(lesson)
    answer(window, "Cancel")
    pick(None)
    window.files.open(lesson)
    answer(window, "Save…")
    assert document(window) == mine
    pick(tmp_path / "mine.upcard")
    window.files.open(lesson)
    answer(window, "Save…")
    assert (document(window), read_document(tmp_path / "mine.upcard")) == (PLAYED, mine)
    window.history.apply(Sitting(), "shuffle")
    window.files.open(lesson)
    answer(window, "Don’t save")
    assert document(window) == PLAYED


def test_a_newer_file_is_neither_opened_nor_overwritten(window, press, pick, lesson):
    window.files.open(lesson)
    lesson.write_text(NEWER % "document")
    window.files.open(lesson)
    assert "newer Upcard" in answer(window, "OK")
    pick(lesson)
    for modifier in (CONTROL, CONTROL | Qt.KeyboardModifier.ShiftModifier):
        press(window, "s", modifier)
        assert "will not be replaced" in answer(window, "Cancel")
    window.close()
    assert (document(window), lesson.read_text()) == (PLAYED, NEWER % "document")


def test_saving_asks_before_it_loses_a_change_made_elsewhere(window, press, lesson):
    window.files.open(lesson)
    write_document(lesson, Document())
    press(window, "s", CONTROL)
    assert read_document(lesson) == Document()
    assert "has changed" in answer(window, "Replace")
    assert read_document(lesson) == PLAYED


def test_a_full_disk_is_reported_and_holds_the_window_open(qtbot, window, lesson, fill_disk):
    window.files.open(lesson)
    window.history.apply(Sitting(), "shuffle")
    fill_disk()
    qtbot.waitUntil(lambda: bool(messages(window)))
    assert "not being saved automatically" in answer(window, "OK")
    assert not window.close()
    answer(window, "Save")
    assert "The disk is full" in answer(window, "Cancel")
    assert window.isVisible()
    assert read_document(lesson) == PLAYED
    window.close()
    answer(window, "Don’t save")
    assert not window.isVisible()


def test_unsaved_work_and_its_file_are_back_after_a_restart(open_window, lesson):
    first = open_window()
    first.files.open(lesson)
    first.history.apply(Sitting(), "shuffle")
    assert first.close()
    second = open_window()
    assert document(second) == replace(PLAYED, game=Game(), table=Table())
    assert title(second) == f"{LESSON}* – Upcard"
    assert read_document(lesson) == PLAYED


def test_typed_cases_are_back_after_a_restart_and_cleared_by_new(qtbot, open_window):
    first = open_window()
    first.go_to("two_card")
    first.page.show_batch()
    qtbot.keyClicks(first.page.batch.cases, "46")
    first.close()
    second = open_window()
    cases = second.page.batch.cases
    assert (cases.isVisible(), cases.text) == (True, "46")
    second.files.new()
    answer(second, "Don’t save")
    assert (cases.text, second.isWindowModified()) == ("", False)


def test_a_restart_follows_a_file_that_was_edited_or_removed(open_window, lesson):
    first = open_window()
    first.files.open(lesson)
    first.close()
    write_document(lesson, Document())
    second = open_window()
    assert (document(second), second.isWindowModified()) == (Document(), False)
    second.close()
    lesson.unlink()
    assert open_window().isWindowModified()


def test_the_work_is_back_after_a_kill(qtbot, open_window, lesson, home):
    start = "from upcard_desktop.app import main; main()"
    with subprocess.Popen([sys.executable, "-c", start, lesson]) as copy:
        try:
            qtbot.waitUntil((home / "autosave/window-1.json").exists, timeout=30_000)
        finally:
            copy.kill()
    lesson.unlink()
    assert document(open_window()) == PLAYED


def test_two_running_copies_each_get_their_work_back(open_window, press):
    copies = {card: open_window() for card in "69"}
    for card, window in copies.items():
        press(window, card)
        window.close()
    assert {open_window().history.scenario.table.up.rank for _ in copies} == {Rank.SIX, Rank.NINE}


def test_a_lock_left_by_a_crash_on_another_computer_bars_nothing(open_window, home):
    write_work(home / "autosave/window-1.json", Work(PLAYED, Document()))
    (home / "autosave/window-1.lock").write_text("4321\nupcard\nanother-computer\n0a1b\n2c3d\n")
    window = open_window()
    assert (document(window), messages(window)) == (PLAYED, [])


def test_a_window_says_why_it_is_blank_unless_it_opens_a_document(qtbot, home, lesson):
    write_work(home / "autosave/window-1.json", Work(PLAYED, Document()))
    first, second, third = windows = [MainWindow() for _ in range(3)]
    third.files.open(lesson)
    for window in windows:
        qtbot.addWidget(window, before_close_func=MainWindow.leave)
        window.show()
    qtbot.waitUntil(lambda: bool(messages(second)))
    assert "open in another Upcard window" in answer(second, "OK")
    assert (document(first), document(second)) == (PLAYED, Document())
    assert messages(first) == messages(third) == []
    for window in windows:
        window.leave()


@pytest.mark.parametrize("content", ['{"upcard": "auto', NEWER % "autosave"])
def test_a_refused_autosave_is_set_aside(open_window, press, home, content):
    slot = home / "autosave/window-1.json"
    slot.parent.mkdir()
    slot.write_text(content)
    window = open_window()
    (aside,) = slot.parent.glob("set-aside-*")
    assert aside.name in answer(window, "OK")
    press(window, "6")
    window.close()
    assert aside.read_text() == content
    assert read_work(slot).document.table.up.rank is Rank.SIX


def test_the_system_can_ask_for_a_file_to_be_opened():
    script = """
from PySide6.QtGui import QFileOpenEvent
from upcard_desktop.application import Application
application = Application()
application.file_requested.connect(print)
application.sendEvent(application, QFileOpenEvent("game.upcard"))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "game.upcard\n"


def test_a_preset_is_saved_replaced_and_deleted(qtbot, window, press):
    OWN_PRESETS.keep(Preset("Other", 2, RULES))
    press(window, "r", CONTROL)
    dialog = window.findChild(RulesDialog)
    bar = dialog.preset_bar

    def save_as(name):
        bar.save_button.click()
        naming = bar.findChildren(NameDialog)[-1]
        qtbot.keyClicks(naming.name, name)
        verb = naming.save_button.text()
        qtbot.keyClick(naming.name, Qt.Key.Key_Return)
        return verb

    assert not bar.delete_button.isEnabled()
    for decks, verb in ((3, "Save"), (5, "Replace")):
        dialog.form.show_game(decks, RULES)
        assert save_as("Mine") == verb
        mine = Preset("Mine", decks, RULES, window.session.game.conditions)
        assert OWN_PRESETS.items() == [mine, Preset("Other", 2, RULES)]
        assert bar.choices.currentText().startswith("Mine · ")
    bar.delete_button.click()
    answer(dialog, "Delete")
    assert [preset.title for preset in OWN_PRESETS.items()] == ["Other"]
    save_as("strip")
    assert "built-in" in bar.findChildren(NameDialog)[-1].note.text()
