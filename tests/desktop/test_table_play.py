import random

import pytest
from PySide6.QtCore import Qt

from tests.desktop.table_player import Player
from upcard import Rules, Shoe, analyze_hand, analyze_round
from upcard.blackjack.rules.hands import Action
from upcard.cards import Rank
from upcard.shoe import Pack
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import signed_percent

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def player(qtbot, window):
    return Player(qtbot, window)


def edge_of(shoe):
    return f"Next round’s edge {signed_percent(analyze_round(shoe, Rules()).ev, 3)}"


def test_a_round_by_mouse(player):
    page = player.page
    assert "up card" in player.notice
    player.click("10 9 3")
    assert player.answer() == analyze_hand(Shoe.decks(1), Rules(), "10", "9 3")
    assert "Hit" in player.column_text()
    player.click("hit 7")
    assert player.answer().best == "stand"
    player.click("stand 6 K")
    assert player.shown() == ["T6K", "937", ""]
    assert "You win 1 bet" in player.column_text()

    player.press(page.next_round_button)
    player.click("5 6 5")
    shoe = Shoe.decks(1).without("T 9 3 7 6 K")
    assert player.answer() == analyze_hand(shoe, Rules(), "5", "6 5")
    assert page.shoe.edge.text() == edge_of(shoe.without("5 6 5"))

    player.press(page.shuffle_button)
    assert player.answer() is None
    assert page.shoe.heading.text() == "Shoe · 52 cards left"
    assert page.shoe.edge.text() == edge_of(Shoe.decks(1))


def test_a_round_by_keyboard(player):
    player.type("o5Ko656d1091")
    assert player.shown() == ["69", "56T", "5K"]
    player.type("0")
    assert player.notice.startswith("You win 2 bets")
    player.type("n")
    assert player.shown() == ["", "", ""]
    assert player.page.sitting.table.left.size == 44


def test_each_split_hand_is_valued_with_the_others_out_of_the_shoe(player):
    rules = {"max_hands": 4, "double_after_split": True}
    player.sit_down(**rules)
    player.click("6 8 8 split 8 split 3 double K 10")
    shoe = Shoe.decks(6).without("8 3 K 8")
    assert player.answer() == analyze_hand(shoe, Rules(**rules), "6", "8 10", split_hands=3)
    player.click("stand 7 Q 10 2")
    assert player.shown() == ["6T2", "83K", "8T", "87Q", ""]
    notes = [zone.accessibleName().split(" · ")[-1] for zone in player.felt.hands[:3]]
    assert notes == ["win +2", "push", "bust −1"]
    assert "You win 1 bet" in player.column_text()


def test_a_row_of_the_answer_plays_it(player):
    player.type("688")
    player.answer()
    rows = player.page.answer.options.rows
    player.press(next(row for row in rows if row.option.action is Action.SPLIT))
    assert player.shown() == ["6", "8", "8", ""]


def test_dealer_blackjack_at_the_peek_and_after_it(player):
    player.type("a97")
    player.press(player.felt.dealer)
    player.type("k")
    assert player.notice.startswith("You lose 1 bet")
    player.type("na97sk")
    assert player.felt.notice.is_error
    assert "peeked" in player.notice
    assert player.shown() == ["A", "97", ""]


def test_undo_and_redo_retrace_every_step(player):
    player.sit_down(surrender="late")
    seen = []
    for key in "688p3ssksk5n9k6r":
        before = player.page.sitting, player.shown()
        player.type(key)
        if player.page.sitting != before[0]:
            seen.append(before)
    end = player.shown()
    assert player.notice.startswith("You lose 0.5 bet")
    for step in reversed(seen):
        player.key(Qt.Key.Key_Z, CONTROL)
        assert (player.page.sitting, player.shown()) == step
    for _ in seen:
        player.key(Qt.Key.Key_Y, CONTROL)
    assert player.shown() == end


def test_old_numbers_grey_at_once(player):
    player.type("623")
    player.answer()
    player.type("4")
    assert player.page.answer.analysis is None
    assert player.page.answer.title.tone is Tone.STALE
    assert player.page.shoe.edge.tone is Tone.STALE
    player.answer()
    assert player.page.shoe.edge.tone is not Tone.STALE


def test_after_500_rapid_clicks_the_last_answer_is_shown(player, qapp):
    chance = random.Random(7)
    player.sit_down(decks=20)
    player.type("288o")
    cards = chance.choices([rank.symbol for rank in Rank], k=500)
    for card in cards:
        player.click(card)
        if chance.random() < 0.3:
            qapp.processEvents()
    shoe = Shoe.decks(20).without(cards)
    assert player.answer() == analyze_hand(shoe, Rules(), "2", "8 8")
    assert player.page.shoe.edge.text() == edge_of(shoe.without("2 8 8"))


def test_running_out_of_cards_gives_reasons_and_no_numbers(player):
    page = player.page
    page.history.apply(page.sitting.with_left(Pack((0, 4) + (0,) * 11)), "shoe edit")
    player.type("222")
    analysis = player.answer()
    assert analysis is None or (analysis.best is None and not analysis.ev)
    assert "%" not in page.shoe.edge.text()
    assert page.shoe.reason.isVisible()
    player.type("22")
    assert "no twos left" in player.notice
    assert not any(button.isEnabled() for button in page.shoe.ranks.buttons.values())
    player.type("s")
    assert "Shuffle" in player.notice
    player.press(page.shuffle_button)
    player.answer()
    assert page.shoe.edge.text() == edge_of(Shoe.decks(1))
    assert not page.shoe.reason.isVisible()


def test_a_failure_in_the_worker_is_shown_in_words(player, monkeypatch):
    def fail(*_, **__):
        raise MemoryError("no room")

    monkeypatch.setattr("upcard_desktop.pages.table.answers.value_hand", fail)
    player.type("688")
    assert player.answer() is None
    assert "no room" in " ".join(player.column_text())


@pytest.mark.parametrize("play", ["hit 2", "split 3"])
def test_insurance_is_not_advised_once_it_has_closed(player, play):
    player.click("A 8 8")
    player.answer()
    assert player.page.answer.insurance.isVisible()
    player.click(play)
    assert player.answer().best is not None
    assert not player.page.answer.insurance.isVisible()
