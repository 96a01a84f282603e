import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QWidget

from tests.desktop.table_player import Player
from upcard.cards import Rank
from upcard.notation import Numbering
from upcard.shoe import MAX_CARDS
from upcard_desktop.dialogs.shoe import ShoeDialog
from upcard_desktop.extras import Extra
from upcard_desktop.widgets.card_typing import CardTyping
from upcard_desktop.widgets.rank_row import Caption


@pytest.fixture
def player(qtbot, window):
    return Player(qtbot, window)


@pytest.mark.parametrize(
    ("keys", "dealt", "error"),
    [
        ("10", "T", ""),
        ("1010", "TT", ""),
        ("1 ", "A", ""),
        ("tJqKa", "TJQKA", ""),
        ("16", "", "16 is not a card"),
        ("11", "", "ambiguous"),
        ("0", "", "0 is not a card"),
    ],
)
def test_typing_cards(player, keys, dealt, error):
    player.type("o" + keys)
    assert player.shown()[-1] == dealt
    assert player.felt.notice.is_error == bool(error)
    assert error in player.notice


def test_typing_for_higher_and_lower(qtbot):
    page = QWidget()
    qtbot.addWidget(page)
    typed = []
    typing = CardTyping(page, Numbering.HIGHER_LOWER)
    typing.typed.connect(typed.append)
    with qtbot.waitActive(page):
        page.show()
        page.activateWindow()
    qtbot.keyClicks(page, "111410")
    assert typed == [Rank.JACK, Rank.ACE, Rank.TEN]


def test_backspace_forgets_a_waiting_one_and_then_undoes(player):
    player.type("681")
    player.key(Qt.Key.Key_Backspace)
    assert player.shown() == ["6", "8", ""]
    player.key(Qt.Key.Key_Backspace)
    assert player.shown() == ["6", "", ""]


def test_typing_works_while_the_sidebar_has_the_focus(player):
    player.window.sidebar.pages.setFocus()
    player.type("t8")
    assert player.shown() == ["T", "8", ""]


def test_a_card_is_taken_back_by_mouse_or_by_keyboard(player):
    player.type("6234")
    player.press(player.felt.hands[0].cards[1])
    assert player.shown() == ["6", "24", ""]
    for _ in range(40):
        player.key(Qt.Key.Key_Tab)
        if player.window.focusWidget().accessibleName() == "Take back six, dealer":
            break
    player.key(Qt.Key.Key_Space)
    assert player.shown() == ["", "24", ""]
    assert player.page.shoe.ranks.buttons[Rank.SIX].accessibleName() == "Deal six, 4 left"


def test_many_other_cards_are_piled_by_rank(player):
    player.sit_down()
    player.type("o")
    player.paste("5 K " * 15)
    player.press(player.felt.others.cards[0])
    assert [(card.rank, card.copies) for card in player.felt.others.cards] == [(5, 14), (13, 15)]


def test_a_paste_is_one_step(player):
    player.paste("Ah, 10♠; jack\r\n")
    assert player.shown() == ["A", "TJ", ""]
    player.key(Qt.Key.Key_Backspace)
    assert player.shown() == ["", "", ""]


@pytest.mark.parametrize(
    ("text", "reason"), [("6 8 x", "x is not a card"), ("22222", "only 4"), (" ", "copy a list")]
)
def test_a_bad_paste_deals_nothing(player, text, reason):
    player.paste(text)
    assert player.shown() == ["", "", ""]
    assert reason in player.notice


def test_editing_the_shoe(player, qtbot):
    player.type("688")
    player.press(player.page.shoe.buttons[1])
    dialog = player.page.findChild(ShoeDialog)
    box = dialog.boxes[Rank.EIGHT]
    assert box.value() == 2
    box.setValue(MAX_CARDS)
    assert not dialog.ok.isEnabled()
    assert "at most" in dialog.status.text()
    box.selectAll()
    qtbot.keyClicks(box, "25")
    player.press(dialog.ok)
    assert player.page.sitting.table.left.count(Rank.EIGHT) == 25
    assert player.shown() == ["6", "88", ""]


@pytest.mark.usefixtures("every_extra")
def test_captions_make_room_under_the_counts(player, qtbot):
    player.window.session.extras.show(Extra.REMOVAL)
    row = player.page.shoe.ranks
    qtbot.wait(1)
    qtbot.waitUntil(lambda: row.buttons[Rank.ACE].caption.text.endswith("%"))
    captioned = row.height()
    row.show_captions({})
    qtbot.waitUntil(lambda: row.height() < captioned)
    before = row.height()
    row.show_captions({Rank.FIVE: Caption("+0.159%")})
    qtbot.waitUntil(lambda: row.height() > before)
    assert row.buttons[Rank.FIVE].accessibleDescription() == "+0.159%"


def test_four_long_hands_fit_the_smallest_window(player, qtbot):
    player.window.resize(1024, 700)
    player.sit_down(decks=20, max_hands=4)
    player.type("222p2p2p" + ("22222" + "a" * 8 + "s") * 4)
    qtbot.wait(1)
    assert not player.window.stack.scrolls
    assert [len(cards) for cards in player.shown()] == [1, 14, 14, 14, 14, 0]
    for button in player.page.findChildren(QAbstractButton):
        if button.isVisible():
            assert button.parentWidget().rect().contains(button.geometry())
            assert button.accessibleName() or button.text()
    for zone in player.felt.hands:
        for card in zone.cards:
            assert zone.childAt(card.pos() + QPoint(10, 8)) is card


def test_random_input_always_leaves_the_felt_showing_the_table(player):
    chance = random.Random(3)
    player.sit_down(decks=2, max_hands=4, resplit_aces=True, surrender="early")
    for _ in range(400):
        zones = [player.felt.dealer, *player.felt.hands, player.felt.others]
        cards = [card for zone in zones if zone.isVisible() for card in zone.cards]
        assert sum(card.copies for card in cards) == len(player.page.sitting.table.cards)
        assert player.notice
        if cards and chance.random() < 0.12:
            player.press(chance.choice(cards))
        elif chance.random() < 0.02:
            player.press(player.page.shuffle_button)
        else:
            player.type(chance.choice("aaakk888510hsdpppruyon"))
