import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from upcard.documents.document import Document, read_document, write_document
from upcard_desktop.saving.note import NoteDialog

LEFT = Qt.MouseButton.LeftButton


def opened(window, path, **parts):
    write_document(path, Document(**parts))
    window.files.open(path)


def editor(window):
    items = {each.text(): each for each in window.menuBar().findChildren(QAction)}
    items["Document &note…"].trigger()
    return next(each for each in window.findChildren(NoteDialog) if each.isVisible())


def test_a_document_opens_on_the_page_it_was_saved_from(window, tmp_path):
    path = tmp_path / "a.upcard"
    opened(window, path)
    window.go_to("two_card")
    assert not window.session.work.modified
    window.files.save()
    window.go_to("table")
    window.files.open(path)
    assert window.page.title == "Two cards"
    assert not window.isWindowModified()
    opened(window, path, page="roulette")
    assert window.page.title == "Two cards"


def test_a_note_is_typed_shown_autosaved_and_cleared_by_new(open_window, qtbot, tmp_path):
    window = open_window()
    opened(window, tmp_path / "a.upcard")
    assert not window.note.isVisible()
    dialog = editor(window)
    qtbot.keyClicks(dialog.text, "<b>One</b>")
    qtbot.keyClick(dialog.text, Qt.Key.Key_Return)
    qtbot.keyClicks(dialog.text, "Two")
    qtbot.mouseClick(dialog.ok, LEFT)
    assert window.isWindowModified()
    window.close()
    window = open_window()
    assert window.note.isVisible()
    assert window.note.text.toPlainText() == "<b>One</b>\nTwo"
    qtbot.mouseClick(window.note.hide_button, LEFT)
    assert not window.note.isVisible()
    window.files.save()
    assert read_document(tmp_path / "a.upcard").note == "<b>One</b>\nTwo"
    window.files.new()
    assert window.session.work.document.note == ""


def test_cancel_keeps_the_note(window, qtbot, tmp_path):
    opened(window, tmp_path / "a.upcard", note="Kept")
    dialog = editor(window)
    qtbot.keyClicks(dialog.text, "Lost")
    qtbot.keyClick(dialog.text, Qt.Key.Key_Escape)
    assert (window.note.text.toPlainText(), window.isWindowModified()) == ("Kept", False)


@pytest.mark.parametrize(
    ("note", "scrolls"), [("One", False), ("word " * 50, False), ("a\n" * 500, True)]
)
def test_a_short_note_shows_whole_and_a_long_one_scrolls(window, tmp_path, note, scrolls):
    opened(window, tmp_path / "a.upcard", note=note)
    for _ in range(5):
        QApplication.processEvents()
    assert (window.note.text.verticalScrollBar().maximum() > 0) == scrolls
    assert window.note.height() < 110
    assert not window.stack.scrolls
