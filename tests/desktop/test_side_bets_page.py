import re
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.documents.side_bets import OWN_SIDE_BETS
from upcard.side_bets.bets import Line, SideBet, condition_from
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.study import Study
from upcard_desktop.exports.report import report_pdf
from upcard_desktop.pages.side_bets import answers

LEFT = Qt.MouseButton.LeftButton


def two_cards(name, pays, **tests):
    return Line(name, pays, condition_from({"p1 p2": tests}))


def forty_lines():
    lines = (
        two_cards(f"A {suit} pair of {rank}s", 30, are=[rank + suit] * 2)
        for rank in "A23456789K"
        for suit in "cdhs"
    )
    return SideBet("Forty <b>lines</b>", tuple(lines), "Every suited pair has a line.")


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.go_to("side_bets")
        self.page = window.page
        self.page.history.reset(Study(chosen="perfect-pairs"))
        self.play(8)

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.page.answers.busy)

    def play(self, decks):
        self.page.game.change(Game(decks, Rules()), self.page.undo_stack)
        self.wait()

    def click(self, table, row, column):
        index = table.model().index(row, column)
        table.scrollTo(index)
        self.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())

    def choose(self, name):
        table = self.page.ranking.table
        self.click(table, [row.key.name for row in table.rows].index(name), 0)
        self.wait()

    def enter(self, box, text):
        box.setFocus()
        box.selectAll()
        self.qtbot.keyClicks(box, text)
        self.qtbot.keyClick(box, Qt.Key.Key_Return)
        QApplication.processEvents()
        self.wait()

    def pay(self, line, text):
        table = self.page.lines.table
        self.click(table, line, 1)
        self.enter(table.indexWidget(table.currentIndex()), text)

    def deal(self, keys):
        self.window.go_to("table")
        self.window.page.setFocus()
        self.qtbot.keyClicks(self.window.page, keys)
        self.window.go_to("side_bets")
        self.wait()

    def keep(self, bet):
        OWN_SIDE_BETS.keep(bet)
        self.page.read_shelf()
        self.wait()
        self.choose(bet.name)

    @property
    def headline(self):
        return self.page.summary.headline.text()

    @property
    def ev(self):
        return self.page.answers.odds.value.ev


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)


def test_the_answer_the_lines_and_the_ranking(user):
    page = user.page
    assert user.headline == "You lose $4.10 of every $100"
    # Of the 415 other cards, 7 are the same, 8 of its colour and 16 of the other.
    assert page.summary.figures["It wins"].text() == "7.5%, 1 in 13.4"
    first = "Perfect pair", "25 to 1", "1.6867%", "1 in 59.3", "1,456", "43.86%"
    assert page.lines.table.rows[0].texts == first
    edges = [float(row.texts[1][:-1].replace("−", "-")) for row in page.ranking.table.rows]
    assert len(edges) == len(SHIPPED)
    assert edges == sorted(edges, reverse=True)
    page.tabs.setCurrentWidget(page.decks)
    # One deck returns (13 + 2 * 7) / 51.
    assert page.decks.table.rows[0].texts[:2] == ("1 deck", "−47.06%")
    page.copy_action.trigger()
    assert "25 to 1; 12 to 1; 6 to 1" in QApplication.clipboard().text()


def test_a_pay_is_edited_refused_restored_and_undone(user):
    page = user.page
    for typed, pay in [("30", 30), ("28:1", 28), ("5 to 2", 2.5), ("Push", 0)]:
        user.pay(0, typed)
        assert user.ev == pytest.approx((7 * (pay + 1) + 8 * 13 + 16 * 7) / 415 - 1)
    edited = page.study
    for typed, cause in [("lots", 'not "lots"'), ("-2", "must be")]:
        user.pay(0, typed)
        assert cause in page.lines.detail.text()
        assert page.study == edited
    assert "Perfect Pairs *" in [row.texts[0] for row in page.ranking.table.rows]
    user.qtbot.mouseClick(page.lines.usual, LEFT)
    user.wait()
    assert (user.headline, page.study.own) == ("You lose $4.10 of every $100", ())
    page.undo_stack.undo()
    assert page.study == edited


def test_the_pay_for_an_edge_comes_with_the_whole_pays_beside_it(user):
    target = user.page.lines.target
    user.enter(target.edge, "0%")
    # A fair bet needs 17 more in 415, from 7 cards.
    offered = [button.text() for button in target.buttons]
    assert offered[0].startswith("27.4286 to 1")
    assert offered[1:] == ["27 to 1 (−0.72%)", "28 to 1 (+0.96%)"]
    user.qtbot.mouseClick(target.buttons[2], LEFT)
    user.wait()
    assert user.headline == "You win $0.96 for every $100"
    user.enter(target.edge, "90")
    assert "cannot make the edge so low" in target.refusal.text()
    assert not any(button.isVisible() for button in target.buttons)


def test_a_suit_alone_changes_the_answer(user):
    user.play(2)
    # Of 102 cards' 5,151 pairs: perfect, coloured and mixed among the queens, then the other ranks.
    for seen, (perfect, coloured, mixed) in [("Qh Qh", (3, 4, 8)), ("Qh Qs", (2, 4, 9))]:
        user.enter(user.page.shoe.box, seen)
        back = 26 * (perfect + 48) + 13 * (coloured + 96) + 7 * (mixed + 192)
        assert user.ev == pytest.approx(back / 5151 - 1)


def test_a_card_that_the_shoe_lacks_is_named_now_or_later(user):
    shoe = user.page.shoe
    user.play(1)
    for typed, cause in [("Qh Qh", "2 copies of Q♥"), ("KKKKK", "5 kings"), ("Zz", "Z")]:
        user.enter(shoe.box, typed)
        assert cause in shoe.error.text()
        assert (shoe.box.text(), user.page.study.seen) == (typed, ())
    user.enter(shoe.box, "K K K K")
    assert not shoe.error.isVisible()
    user.deal("k")
    assert "4 kings are needed" in shoe.error.text()
    assert user.headline == "No value"
    assert user.page.lines.export() is user.page.ranking.export() is user.page.report() is None
    user.page.undo_stack.undo()
    user.wait()
    assert (shoe.box.text(), shoe.error.isVisible()) == ("", False)
    assert shoe.shoe.text() == "The Table page’s shoe: 51 cards left"


@pytest.mark.parametrize(("keys", "warned"), [("ttt", True), ("tjq", False)])
def test_lopsided_tens_are_warned_of_where_they_matter(user, keys, warned):
    user.deal(keys)
    note = user.page.summary.note
    assert ("If T stood for any ten-valued card" in note.text()) == note.isVisible() == warned
    doubted = {row.key.name for row in user.page.ranking.table.rows if "?" in row.texts[1]}
    assert ("Royal Match" in doubted, "Over 13" in doubted) == (warned, False)
    user.keep(SideBet("Twenty", (two_cards("20", 8, total=20),)))
    assert not note.isVisible()


def test_a_saved_bet_is_ranked_and_its_dead_line_marked(user):
    lines = two_cards("Pair", 11, same="rank"), two_cards("Kings", 50, are=["K", "K"])
    user.keep(SideBet("Mine", lines))
    assert user.ev == pytest.approx(12 * 31 / 415 - 1)
    assert user.page.lines.table.rows[1].texts[2] == "Never pays"
    user.click(user.page.lines.table, 1, 0)
    assert "can never pay" in user.page.lines.detail.text()
    user.pay(0, "12")
    user.page.usual_action.trigger()
    assert user.page.study.bet.lines == lines
    user.page.summary.on_table.click()
    assert user.page.study.on_table == ("Mine",)
    user.page.undo_stack.undo()
    assert not user.page.summary.on_table.isChecked()


def test_a_slow_answer_says_that_it_is_coming(user, monkeypatch):
    go, value = threading.Event(), answers.value_side_bet
    monkeypatch.setattr(answers, "value_side_bet", lambda *asked: go.wait(20) and value(*asked))
    user.page.game.change(Game(6, Rules()), user.page.undo_stack)
    try:
        user.qtbot.waitUntil(lambda: user.headline == "Working it out…")
    finally:
        go.set()
    user.wait()
    assert user.headline == "You lose $6.11 of every $100"


def test_the_pdf_is_one_page_even_with_forty_lines(user):
    def pages(report):
        return len(re.findall(rb"/Type /Page\b", report_pdf(report)))

    assert pages(user.page.report()) == 1
    user.keep(replace(forty_lines(), about="Words. " * 500))
    report = user.page.report()
    assert (pages(report), pages(report._replace(one_page=False))) == (1, 2)


def test_spanish_decks_have_no_tens(user):
    user.page.game.change(Game(8, Rules(spanish_decks=True)), user.page.undo_stack)
    user.wait()
    assert user.ev == pytest.approx(398 / 383 - 1)
    user.enter(user.page.shoe.box, "10h")
    assert "no tens left" in user.page.shoe.error.text()
