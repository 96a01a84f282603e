from fractions import Fraction

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.desktop.dragging import DragPoint
from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Sitting
from upcard.cards import Rank
from upcard.notation import parse_cards
from upcard_desktop.pages.catalog import PAGES

SAMPLE = "1\nT A J\n4\n2 3 4\n0\n"
ANSWERS = "93.878%\n\n21.951%\n"
CONTROL = Qt.KeyboardModifier.ControlModifier


class User:
    def __init__(self, qtbot, window):
        window.sidebar.pages.setCurrentRow([each.title for each in PAGES].index("Two cards"))
        self.qtbot, self.window, self.page = qtbot, window, window.page
        self.hand, self.batch = self.page.hand, self.page.batch
        self.page.setFocus()

    def press(self, widget):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))

    def click(self, cards):
        for card in parse_cards(cards):
            self.press(self.hand.ranks.buttons[card])

    def type(self, keys):
        for key in keys:
            self.key(Qt.Key.Key_Return if key == "\n" else key)

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.window.focusWidget(), key, modifier)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.key(Qt.Key.Key_V, CONTROL)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
        enter = QDragEnterEvent(DragPoint(50, 50), *how)
        self.page.dragEnterEvent(enter)
        if enter.isAccepted():
            self.page.dropEvent(QDropEvent(QPointF(50, 50), *how))
        return enter.isAccepted()

    def odds(self):
        self.qtbot.waitUntil(lambda: not self.hand.answer.busy)
        return self.hand.odds.title.text()

    def answers(self):
        self.qtbot.waitUntil(lambda: not (self.batch.reading.busy or self.batch.outcome.busy))
        return self.batch.answers.toPlainText()


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)


def test_clicking_three_cards_gives_every_result(user):
    user.click("T A J")
    assert user.odds() == "93.878%"
    user.key(Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text().splitlines() == [
        "Two cards: A J against the dealer’s 10",
        "Shoe: 49 cards left (2: 4, 3: 4, 4: 4, 5: 4, 6: 4, 7: 4, 8: 4, 9: 4, 10: 3, J: 3, Q: 4, "
        "K: 4, A: 3)",
        "Rules: Nobody draws. An ace counts 11, but two aces make 12. A tie is not a win.",
        "Your 21 beats the dealer 46 times in 49.",
        "",
        "Result\tChance\tExactly\tHole cards",
        "Win\t93.878%\t46 in 49\thole card 2 3 4 5 6 7 8 9 10–K · 46 cards",
        "Tie\t6.122%\t3 in 49\thole card A · 3 cards",
        "Lose\t0.000%\t0\tno hole card gives this",
    ]
    assert user.hand.odds.rows["win"].exact.text() == "46/49"
    assert user.hand.ranks.buttons[Rank.ACE].caption.text == "you tie"


def test_decks_then_typed_cards(user):
    user.hand.decks.setFocus()
    user.hand.decks.selectAll()
    user.type("4\n234")
    assert user.odds() == "21.951%"
    for _ in range(4):
        user.key(Qt.Key.Key_Backspace)
    assert (user.hand.decks.value(), user.odds()) == (1, "Deal three cards")


def test_digits_are_cards_again_after_a_click_on_the_decks_arrow(user):
    decks = user.hand.decks
    arrow = decks.mapTo(user.window, QPoint(decks.width() - 8, decks.height() // 4))
    for _ in range(3):
        QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=arrow)
    user.type("234")
    assert (decks.value(), user.odds()) == (4, "21.951%")


def test_seen_cards_change_the_odds_and_can_be_taken_back(user):
    user.type("10aj")
    user.odds()
    user.click("A A A")
    assert user.hand.odds.analysis is None
    assert user.odds() == "100.000%"
    assert not user.hand.ranks.buttons[Rank.ACE].isEnabled()
    user.type("a")
    assert user.hand.felt.notice.is_error
    user.press(user.hand.felt.others.cards[0])
    user.odds()
    assert user.hand.odds.analysis.win == Fraction(46, 47)
    user.press(user.page.next_button)
    assert user.page.history.scenario.left.size == 47
    user.press(user.page.shuffle_button)
    assert user.page.history.scenario.left.size == 52


def test_too_few_decks_for_the_cards_is_refused(user):
    user.hand.decks.setValue(2)
    user.paste("5 5 5 5 5")
    user.hand.decks.setValue(1)
    assert user.hand.decks.value() == 2
    assert "only 4" in user.hand.felt.notice.text()


def test_an_empty_shoe_has_no_odds(user):
    user.paste("A23456789TJQK " * 4)
    assert user.odds() == "No odds"


def test_the_tables_cards_leave_the_shoe_once(user):
    table = Sitting.fresh(Game(2, Rules())).deal_all(parse_cards("9 T 6"), None)
    user.window.history.apply(table, "cards")
    user.press(user.hand.table_button)
    user.odds()
    assert user.page.history.scenario.left == table.table.left
    assert user.hand.odds.analysis.win == Fraction(39, 101)
    assert user.window.history.scenario == table


def test_pasted_cases_open_the_batch(user):
    user.paste(SAMPLE)
    assert user.answers() == ANSWERS
    assert user.batch.isVisible()
    user.key(Qt.Key.Key_C, CONTROL | Qt.KeyboardModifier.ShiftModifier)
    assert QApplication.clipboard().text() == ANSWERS


def test_typing_cases_deals_nothing_and_a_bad_line_removes_the_answers(user):
    user.press(user.page.batch_button)
    user.type("1\ntaj\n")
    assert user.answers() == "93.878%\n"
    user.type("4 2 x 4")
    assert user.answers() == ""
    assert user.batch.problem.text().startswith("Line 3: x is not a card")
    assert [mark.cursor.blockNumber() for mark in user.batch.cases.extraSelections()] == [2]
    user.press(user.page.hand_button)
    user.press(user.page.batch_button)
    assert not user.batch.copy_action.isEnabled()
    assert not user.page.history.scenario.cards


def test_open_and_save(user, tmp_path, monkeypatch):
    source = tmp_path / "cases.txt"
    source.write_bytes(SAMPLE.replace("\n", "\r\n").encode("utf-16"))
    targets = [tmp_path / "answers.pdf", tmp_path / "missing" / "answers.txt"]
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(source), ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(targets.pop()), ""))
    user.press(user.page.batch_button)
    user.press(user.page.open_button)
    assert user.answers() == ANSWERS
    user.batch.save_action.trigger()
    assert user.batch.status.text().startswith("Could not save")
    user.batch.save_action.trigger()
    assert (tmp_path / "answers.pdf.txt").read_bytes() == ANSWERS.encode()


def test_a_file_copied_in_a_file_manager_is_opened_by_pasting(user, tmp_path):
    (tmp_path / "cases.txt").write_text(SAMPLE)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "cases.txt"))])
    QApplication.clipboard().setMimeData(data)
    user.press(user.page.batch_button)
    user.key(Qt.Key.Key_V, CONTROL)
    QApplication.clipboard().clear()
    assert user.answers() == ANSWERS


def test_building_the_page_leaves_the_keyboard_in_the_sidebar(qtbot, window):
    window.sidebar.pages.setFocus()
    window.sidebar.pages.setCurrentRow([each.title for each in PAGES].index("Two cards"))
    assert window.sidebar.pages.hasFocus()


def test_drops(user, tmp_path):
    (tmp_path / "cases.csv").write_text("1,T,A,J\n4,2,3,4\n")
    assert not user.drop(tmp_path / "game.UPCARD")
    assert user.drop(tmp_path / "cases.csv")
    assert user.answers() == ANSWERS
    user.drop(tmp_path / "missing.txt")
    assert user.answers() == ""
    assert "Cannot read" in user.batch.problem.text()
    user.press(user.batch.again_button)
    assert user.answers() == ANSWERS


def test_a_long_batch_is_shown_in_part_and_copied_whole(user):
    user.press(user.page.batch_button)
    user.paste("1 T A J\n" * 20_000)
    user.batch.progress.stop_button.click()
    assert (user.answers(), user.batch.status.text()) == ("", "Stopped.")
    user.press(user.batch.again_button)
    assert user.answers().endswith("\n…")
    user.batch.copy_action.trigger()
    assert QApplication.clipboard().text() == "\n".join(["93.878%\n"] * 20_000)
    user.paste(SAMPLE)
    assert user.answers() == ANSWERS
