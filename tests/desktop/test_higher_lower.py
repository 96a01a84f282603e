"""Plays the Higher / lower page as a person would."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.desktop.table_player import Player
from upcard import analyze_money_cards
from upcard.cards import Rank
from upcard.higher_lower.deck import Call
from upcard.higher_lower.money import kept_solver
from upcard.higher_lower.scenario import Game
from upcard.notation import parse_card
from upcard_desktop import jobs
from upcard_desktop.pages.catalog import PAGES
from upcard_desktop.theme import colors

CONTROL = Qt.KeyboardModifier.ControlModifier


class Contestant(Player):
    def click(self, script):
        for word in script.split():
            if word in list(Call):
                self.press(self.felt.buttons[Call(word)])
            elif word in list(Game):
                self.press(self.page.switch.buttons[Game(word)])
            else:
                self.press(self.page.deck.ranks.buttons[parse_card(word, word)])

    def answer(self):
        self.qtbot.waitUntil(lambda: not self.page.answers.busy, timeout=60_000)
        return self.page.answer.verdict

    def lines(self):
        return [each[:3] for each in self.answer().alternatives]

    def log(self):
        self.answer()
        return list(self.page.log.log.lines)

    def shown(self):
        """Each line of the board, with ? for a card face down and . for an empty place."""
        return [
            "".join(s.card.symbol if s.card else ".?"[not s.skipped] for s in line.spots)
            for line in self.felt.board.lines
        ]

    def enter(self, box, number):
        box.setFocus()
        box.selectAll()
        self.type(str(number))
        self.key(Qt.Key.Key_Return)

    def pick(self, menu, text):
        menu.setFocus()
        for _ in range(abs(steps := menu.findText(text) - menu.currentIndex())):
            self.key(Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        assert menu.currentText() == text
        self.page.setFocus()

    @property
    def seen(self):
        return "".join(card.symbol for card in self.page.scenario.deck.seen)


@pytest.fixture
def player(qtbot, window):
    window.sidebar.pages.setCurrentRow([each.title for each in PAGES].index("Higher / lower"))
    window.page.setFocus()
    return Contestant(qtbot, window)


@pytest.mark.parametrize(
    ("how", "cards"),
    [("click", "K 3 J 9 7 A 6 K 8 4"), ("type", "1331197146k84"), ("paste", "K,3,11 9 7 14 6k84")],
)
def test_the_ten_card_sample(player, how, cards):
    getattr(player, how)(cards)
    higher = "7.8% 86.0% 22.4% 37.5% 53.2% 0.0% 60.0% 6.8% 44.2% 76.2%"
    lower = "86.3% 8.0% 71.4% 56.3% 40.4% 93.5% 33.3% 88.6% 48.8% 16.7%"
    _, *columns, _ = (" ".join(column) for column in zip(*player.log(), strict=True))
    assert columns == ["K 3 J 9 7 A 6 K 8 4", higher, lower]
    assert player.answer().title == "Higher"
    assert player.lines()[0] == ("Higher", "76.2%", "32/42")
    assert player.page.deck.heading.text() == "Deck · 10 used · 42 left"
    assert player.page.deck.ranks.buttons[Rank.KING].left == 2


def test_a_fifth_card_changes_nothing(player):
    player.type("77777")
    assert "7 is not available" in player.notice
    assert not player.page.deck.ranks.buttons[Rank.SEVEN].isEnabled()
    player.paste("2 7")
    assert player.notice.startswith("Nothing was pasted")
    assert (player.seen, player.page.undo_stack.count()) == ("7777", 4)


def test_the_last_card_finishes_the_deck_and_every_step_is_undone(player):
    player.paste(("23456789TJQKA" * 4)[:-1])
    assert player.lines()[0] == ("Higher", "100.0%", "1/1")
    player.click("A")
    assert (player.answer().title, player.lines()) == ("The deck is finished", [])
    player.press(player.page.new_deck_button)
    assert (player.seen, player.log()) == ("", [])
    for used in (52, 51, 0):
        player.key(Qt.Key.Key_Backspace)
        assert len(player.log()) == used


def test_aces_low_and_more_decks(player):
    player.type("aaaa")
    player.enter(player.page.deck.decks, 2)
    player.type("a")
    player.press(player.page.deck.aces_low)
    assert player.lines()[0] == ("Higher", "97.0%", "96/99")
    player.enter(player.page.deck.decks, 1)
    assert "not available" in player.notice
    assert (player.page.deck.decks.value(), player.seen) == (2, "AAAAA")


def test_the_answer_and_the_history_copy_as_text(player):
    player.type("k")
    player.answer()
    player.key(Qt.Key.Key_C, CONTROL)
    copied = QApplication.clipboard().text()
    assert copied.startswith("Next card: turned K\nDeck: 51 cards left (2: 4, ")
    assert "K: 3, A: 4)\nRules: aces high\n" in copied
    assert "44 of 51 cards are lower than the K." in copied
    assert "Lower\t86.3%\t44/51" in copied
    player.key(Qt.Key.Key_C, CONTROL | Qt.KeyboardModifier.ShiftModifier)
    assert QApplication.clipboard().text().endswith("same\n1\tK\t7.8%\t86.3%\t5.9%")


def test_a_row_is_followed_to_its_end(player):
    player.click("row")
    assert player.answer().title == "26.54%"
    player.click("5")
    assert player.lines() == [
        ("Higher", "23.25%", "1.14%"),
        ("Lower", "9.80%", "14.59%"),
        ("Change", "24.39%", "best"),
    ]
    # Faster than the solver: each card still follows the best move.
    player.type("2k3q4")
    assert (player.answer().title, player.shown()) == ("Row made", ["52K3Q4"])
    player.click("3 lower 9")
    assert (player.answer().title, player.shown()) == ("Row lost", ["39..."])
    player.key(Qt.Key.Key_Z, CONTROL)
    assert "Calling lower" in player.notice


def test_the_likelier_side_can_be_the_worse_call(player):
    player.paste("66778899TTJJQQKKAAA6")
    player.click("row")
    player.enter(player.page.rules.calls, 2)
    player.press(player.page.rules.change)
    assert player.lines() == [("Higher", "35.58%", "best"), ("Lower", "35.48%", "0.10%")]
    assert "Lower is likelier" in player.answer().note


def test_a_row_past_the_limit_says_so(player):
    player.click("8 row")
    player.pick(player.page.rules.tie, "A tie is replayed")
    player.enter(player.page.rules.calls, 12)
    limit = player.page.rules.limit.text().split()[-1]
    assert f"at most {limit} calls" in player.answer().summary


def test_a_long_row_shows_progress_and_can_be_stopped_and_resumed(player, qtbot, monkeypatch):
    monkeypatch.setattr(jobs, "PROGRESS_INTERVAL", 0)
    panel = player.page.answer
    player.click("8 row")
    player.enter(player.page.rules.calls, 12)
    qtbot.waitUntil(panel.progress.isVisible)
    player.press(panel.progress.stop_button)
    assert (player.answer().title, player.lines()) == ("Stopped", [])
    player.type("k")
    assert (player.notice, player.seen) == ("Choose higher or lower first.", "8")
    player.press(panel.resume_button)
    qtbot.waitUntil(panel.progress.isVisible)
    player.type("kh")
    assert player.page.scenario.row.played == ("higher",)


@pytest.mark.parametrize("leave", ["page", "game"])
def test_money_cards_gives_its_memory_back_and_plays_on(player, leave):
    player.click("money_cards 8")
    before = player.answer()
    assert kept_solver._kept is not None
    player.window.go_to("table") if leave == "page" else player.click("row")
    player.answer()
    assert kept_solver._kept is None
    player.window.go_to("higher_lower")
    player.click("money_cards")
    assert player.answer().alternatives == before.alternatives


def test_a_whole_game_of_money_cards(player):
    player.click("money_cards")
    assert player.answer().title == "$3,848.49"
    player.click("8")
    assert player.answer().title == "Change"
    assert "$3,605.42" in player.answer().summary
    player.click("2")
    assert player.answer().title == "Higher $200"

    player.type("-")
    options = {each.name: each.value for each in analyze_money_cards("8 2", changes=0).options}
    cost = options["higher 200"] - options["higher 150"]
    assert player.lines()[-1] == (
        "▸ Higher $150",
        f"${options['higher 150']:,.2f}",
        f"${cost:,.2f}",
    )

    player.type("a3k2a")
    assert player.answer().heading == "Call 6 of 7 · bank $6,400"
    player.type("q")
    player.answer()
    player.click("lower")
    assert player.felt.bet.itemText(0) == "Bet $6,400"
    player.pick(player.felt.bet, "Bet $6,450")
    player.click("Q")
    assert player.answer().title == "$6,350"
    assert player.shown() == ["QQ", "K2AQ", "2A3K"]
    assert " ".join(line[-1] for line in player.log()) == (
        "$200 $200 $350 $700 $1,400 $1,600 $3,200 $6,400 $12,800 $6,350"
    )
    player.type("5")
    assert player.notice.startswith("The game is over")
    assert player.seen == "82A3K2AQQ"


def test_a_bust_on_the_first_row_moves_up_and_a_second_ends_the_game(player):
    player.click("money_cards")
    player.pick(player.page.rules.year, "1986 rules")
    player.type("3")
    assert player.answer().title == "Higher $200"
    player.type("2")
    assert player.answer().heading == "Call 4 of 7 · bank $400"
    assert player.shown() == [".?", "2???", "32.."]
    player.type("2")
    assert player.log()[-1] == ("Higher", "2", "push", "$400")
    player.click("lower")
    player.pick(player.felt.bet, "Bet $400")
    player.type("9")
    assert player.answer().title == "Bust"


def test_switching_games_never_widens_a_small_window(player, window):
    window.resize(1024, 700)
    for game in ("money_cards", "row", "money_cards", "next_card", "row"):
        player.click(game)
        player.answer()
        assert not window.stack.scrolls, game


@pytest.mark.parametrize("small", [700, 715, 730, 745])
def test_the_history_shows_its_latest_line_and_cuts_none(player, window, qtbot, small):
    player.type("k3j97a6k8452q5")
    last = len(player.log()) - 1
    view = player.page.log.view
    height = view.height()
    window.resize(1024, small)
    qtbot.waitUntil(lambda: view.height() < height)
    qtbot.waitUntil(
        lambda: view.rowViewportPosition(last) + view.rowHeight(last) <= view.viewport().height()
    )
    assert view.rowAt(0) > 0
    assert view.rowViewportPosition(view.rowAt(0)) == 0


def test_the_history_shows_that_it_has_the_focus(player):
    player.type("k3")
    player.answer()
    view = player.page.log.view
    before = view.grab().toImage()
    view.setFocus(Qt.FocusReason.TabFocusReason)
    ring = view.grab().toImage().pixelColor(0, view.height() // 2)
    assert ring.name() == colors().accent
    assert before.pixelColor(0, view.height() // 2) != ring


def test_the_arrows_scroll_the_history_and_cards_can_still_be_typed(player, qtbot):
    player.type("k3j97a6k84523j97a6")
    player.answer()
    view = player.page.log.view
    view.setFocus(Qt.FocusReason.TabFocusReason)
    top, lines = view.rowAt(0), len(player.log())
    qtbot.keyClick(view, Qt.Key.Key_Up)
    assert view.rowAt(0) == top - 1 >= 0
    qtbot.keyClick(view, Qt.Key.Key_Q)
    player.answer()
    assert len(player.log()) == lines + 1


@pytest.mark.parametrize(
    ("cards", "call", "bank"),
    [
        ("4q3j", ("Higher", "J", "+$800", "$1,600"), "$1,800"),
        ("32", ("Higher", "2", "−$200", "$0"), "$200"),
    ],
)
def test_the_money_added_on_row_2_has_its_own_line(player, cards, call, bank):
    player.click("money_cards")
    for card in cards:
        player.type(card)
        player.answer()
    assert player.log()[-2:] == [call, ("Row 2", "", "+$200", bank)]
