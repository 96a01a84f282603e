"""Making, keeping and opening the user's own side bets."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.desktop.dragging import DragPoint
from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.documents.side_bets import OWN_SIDE_BETS, read_bet_file
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.study import Study
from upcard_desktop.dialogs.messages import MessageDialog
from upcard_desktop.dialogs.shelf import NameDialog
from upcard_desktop.pages.side_bets.own.dialog import BetDialog

PAIR = {"name": "Any pair", "pays": 11, "when": {"p1 p2": {"same": "rank"}}}
PAIRS = SHIPPED["perfect-pairs"]
START = Study(chosen=PAIRS.name)


@pytest.fixture
def page(window):
    window.go_to("side_bets")
    window.page.history.reset(START)
    window.page.game.change(Game(2, Rules()), window.page.undo_stack)
    return window.page


def shown(qtbot, parent, kind):
    def found():
        return [it for it in parent.findChildren(kind) if it.isVisible()]

    qtbot.waitUntil(lambda: bool(found()))
    with qtbot.waitActive(dialog := found()[0]):
        dialog.activateWindow()
    return dialog


def retype(qtbot, box, text):
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, text)


def headline(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.answer.busy)
    return dialog.headline.text()


def drop(page, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    QApplication.sendEvent(page, QDragEnterEvent(DragPoint(9, 9), *how))
    QApplication.sendEvent(page, QDropEvent(QPointF(9, 9), *how))


def test_a_bet_is_picked_ordered_priced_and_saved_by_keyboard(qtbot, page):
    page.own.new_action.trigger()
    dialog = shown(qtbot, page, BetDialog)
    assert not dialog.save_button.isEnabled()
    for words in ("mixed pair", "square suited"):
        retype(qtbot, dialog.picker.search, words)
        qtbot.keyClick(dialog.picker.search, Qt.Key.Key_Return)
    first, second = dialog.lines.rows
    # Of the other 103 cards, 7 pair the first, and 1 of those is of its suit.
    assert headline(qtbot, dialog) == f"You lose ${100 - 100 * 7 * 7 / 103:.2f} of every $100"
    assert "“Mixed pair”, above it, takes all" in second.note.text()
    retype(qtbot, second.name, "Twins")
    qtbot.keyClick(second.name, Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier)
    assert (first.name.text(), first.name.hasFocus()) == ("Twins", True)
    retype(qtbot, first.pay, "x")
    assert (headline(qtbot, dialog), dialog.save_button.isEnabled()) == ("No edge yet", False)
    retype(qtbot, first.pay, "push")
    assert headline(qtbot, dialog) == f"You lose ${100 - 100 * (1 + 6 * 7) / 103:.2f} of every $100"
    retype(qtbot, first.pay, "99:2")
    answer = f"You lose ${100 - 100 * (50.5 + 6 * 7) / 103:.2f} of every $100"
    assert headline(qtbot, dialog) == answer
    assert "never" not in second.note.text()
    dialog.save_button.click()
    naming = shown(qtbot, dialog, NameDialog)
    qtbot.keyClicks(naming.name, "Twins & co\r")
    (kept,) = OWN_SIDE_BETS.items()
    assert [(it.name, it.pays) for it in kept.lines] == [("Twins", 49.5), ("Mixed pair", 6)]
    assert (page.study.bet, page.saved) == (kept, [kept])
    qtbot.waitUntil(lambda: page.summary.headline.text() == answer)
    page.undo_stack.undo()
    assert page.study == START


def test_editing_can_be_undone_asks_before_it_is_lost_and_replaces_the_saved_bet(qtbot, page):
    mine = OWN_SIDE_BETS.keep(replace(PAIRS.paying([100 / 3, 12, 6]), name="Mine"))
    page.history.apply(page.study.choosing(mine), "choice")
    page.own.edit_action.trigger()
    dialog = shown(qtbot, page, BetDialog)
    dialog.lines.rows[0].remove.click()
    dialog.history.stack.undo()
    dialog.lines.rows[1].remove.click()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    shown(qtbot, dialog, MessageDialog).reject()
    dialog.save_button.click()
    naming = shown(qtbot, dialog, NameDialog)
    assert (naming.name.text(), naming.save_button.text()) == ("Mine", "Replace")
    naming.save_button.click()
    assert OWN_SIDE_BETS.items() == [page.study.bet] == [replace(mine, lines=mine.lines[::2])]


def test_edited_pays_are_saved_under_a_new_name_and_deleted(qtbot, page):
    edited = PAIRS.paying([30, 10, 5])
    page.history.apply(page.study.choosing(edited), "pay")
    page.own.save_action.trigger()
    shown(qtbot, page, NameDialog).save_button.click()
    mine = replace(edited, name="Perfect Pairs (mine)")
    assert (OWN_SIDE_BETS.items(), page.study.own) == ([mine], (mine,))
    page.own.aboutToShow.emit()
    page.own.deletions.actions()[0].trigger()
    shown(qtbot, page, MessageDialog).accept()
    assert (OWN_SIDE_BETS.items(), page.study, page.saved) == ([], Study(), [])
    page.undo_stack.undo()
    assert page.study.bet == mine


def test_a_dropped_file_is_used_and_can_be_written_again(qtbot, page, tmp_path):
    (path := tmp_path / "Perfect Pairs.json").write_text(json.dumps({"lines": [PAIR]}))
    drop(page, path)
    qtbot.waitUntil(lambda: page.study.chosen == "Perfect Pairs (mine)")
    page.own.write_action.trigger()
    chooser = shown(qtbot, page, QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "copy"))
    chooser.reject()
    assert read_bet_file(tmp_path / "copy.json") == page.study.bet == read_bet_file(path)


@pytest.mark.parametrize(
    ("cards", "cause"), [("p1 p9", 'pay line 2 ("Bad")'), ("p1 p2 p3 d1 d2", "would fit")]
)
def test_a_refused_file_changes_nothing(qtbot, page, tmp_path, cards, cause):
    bad = {"name": "Bad", "pays": 1, "when": {cards: {"same": "suit"}}}
    (path := tmp_path / "bad.json").write_text(json.dumps({"lines": [PAIR, bad]}))
    drop(page, path)
    assert cause in shown(qtbot, page, MessageDialog).detail.text()
    assert page.study == START
