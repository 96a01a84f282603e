"""Spanish 21, Free Bet and suits on the Table page."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from tests.desktop.table_player import Player
from upcard import analyze_hand
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Sitting
from upcard.cards import Rank, Suit
from upcard_desktop.dialogs.shoe import ShoeDialog

SPANISH, FREE_BET = PRESETS["spanish-21"].game, PRESETS["free-bet"].game


@pytest.fixture
def player(qtbot, window):
    return Player(qtbot, window)


@pytest.fixture
def spanish(player):
    player.page.history.reset(Sitting.fresh(SPANISH))
    return player


@pytest.fixture
def free_bet(player):
    player.page.history.reset(Sitting.fresh(FREE_BET))
    return player


def suit_key(player, key):
    player.key(key, Qt.KeyboardModifier.ShiftModifier)


def labels(zone):
    return " ".join(button.card.label for button in zone.cards)


def asked(player):
    return player.felt.picker.question if player.felt.picker.isVisible() else None


def says(player, words):
    player.answer()
    return any(words in text for text in player.column_text())


def test_rescue_has_a_button_and_a_key_only_in_a_game_that_has_it(spanish):
    button = spanish.felt.buttons[Action.RESCUE]
    spanish.click("K 2 3 6 double 2")
    assert button.isVisible()
    assert spanish.notice == "Stand, or rescue."
    assert spanish.answer() == analyze_hand(SPANISH.shoe, SPANISH.rules, "K", "2 3 6 2", doubles=1)
    spanish.type("e")
    assert spanish.felt.hands[0].view.captions[0] == "YOUR HAND · 13 · rescue −1"
    assert spanish.notice.startswith("You lose 1 bet.")
    spanish.sit_down()
    assert not button.isVisible()


def test_shift_o_sends_the_next_card_to_the_others(player):
    player.type("967")
    player.key(Qt.Key.Key_O, Qt.KeyboardModifier.ShiftModifier)
    player.type("5")
    assert (labels(player.felt.hands[0]), labels(player.felt.others)) == ("6 7", "5")


def test_a_suit_key_says_that_it_made_no_play(player):
    player.type("967")
    for _ in range(2):
        suit_key(player, Qt.Key.Key_S)
        assert player.notice == "That card is now 7♠. To stand, press S without Shift."
    player.key(Qt.Key.Key_Backspace)
    suit_key(player, Qt.Key.Key_H)
    assert player.notice.endswith("right-click the card. To hit, press H without Shift.")


def test_a_redouble_doubles_the_whole_stake(player):
    player.sit_down(redoubles=1)
    player.type("623d4")
    assert player.felt.buttons[Action.DOUBLE].text() == "Redouble"
    player.answer()
    player.page.answer.copy_action.trigger()
    copied = QApplication.clipboard().text()
    assert player.page.answer.title.text() == "Redouble"
    assert copied.startswith("Best play: Redouble\n")
    assert "\nRedouble\t" in copied
    player.type("dk")
    assert player.felt.hands[0].view.footnotes == ("Stake: 4 bets",)
    player.type("k2")
    assert player.notice.startswith("You win 4 bets.")


def test_a_long_21_is_paid_at_once_and_says_why(spanish):
    spanish.type("923457")
    assert spanish.notice.startswith("You win 1.5 bets.")
    assert says(spanish, "Bonus: 5-card 21 pays 3:2")


def test_a_charlie_wins_at_once_and_says_why(player):
    player.sit_down(charlie=5)
    player.type("923245")
    assert player.notice.startswith("You win 1 bet.")
    assert says(player, "5-card 16 wins at once")


def test_suits_are_asked_for_where_they_matter_and_change_the_pay(spanish):
    spanish.click("9 6")
    assert asked(spanish) is None
    spanish.click("7")
    assert (asked(spanish), labels(spanish.felt.hands[0])) == ("Suit of your 6?", "6 7")
    assert says(spanish, "Valued as mixed suits")
    spanish.press(spanish.felt.picker.buttons[Suit.SPADES])
    assert asked(spanish) == "Suit of your 7?"
    suit_key(spanish, Qt.Key.Key_S)
    assert (asked(spanish), labels(spanish.felt.hands[0])) == (None, "6♠ 7♠")
    assert spanish.answer() == analyze_hand(SPANISH.shoe, SPANISH.rules, "9", "6s 7s")
    assert not says(spanish, "mixed suits")
    spanish.click("8")
    assert asked(spanish) == "Suit of your 8?"
    suit_key(spanish, Qt.Key.Key_S)
    assert spanish.notice.startswith("You win 3 bets.")
    assert says(spanish, "Bonus: 6-7-8 in spades pays 3:1")
    spanish.key(Qt.Key.Key_Backspace)
    assert spanish.notice.startswith("You win 1.5 bets.")


def test_any_card_takes_a_suit_by_key_paste_or_menu_and_others_show_none(player):
    suit_key(player, Qt.Key.Key_D)
    assert player.felt.notice.is_error
    player.type("9")
    suit_key(player, Qt.Key.Key_H)
    player.paste("7s 6")
    assert (labels(player.felt.dealer), labels(player.felt.hands[0])) == ("9♥", "7♠ 6")
    assert asked(player) is None
    card, point = player.felt.hands[0].cards[1], QPoint(8, 8)
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, card.mapToGlobal(point))
    QApplication.sendEvent(card, click)
    menu = player.felt.findChild(QMenu)
    player.qtbot.keyClick(menu, Qt.Key.Key_C)
    assert labels(player.felt.hands[0]) == "7♠ 6♣"
    assert card.accessibleName() == "Take back six of clubs, hand 1"
    assert {button.card.suit for button in player.page.shoe.ranks.buttons.values()} == {None}


def test_an_impossible_suit_is_refused_and_nothing_is_lost(player):
    player.sit_down(1, three_card_bonus=True)
    player.paste("9 7s 7")
    player.press(player.felt.picker.buttons[Suit.SPADES])
    assert player.notice == "2 copies of 7♠ are out, but the shoe held only 1."
    assert labels(player.felt.hands[0]) == "7♠ 7"


def test_spanish_decks_offer_no_ten_and_a_typed_one_is_a_court_card(spanish):
    ten = spanish.page.shoe.ranks.buttons[Rank.TEN]
    spanish.type("t10")
    assert spanish.shown() == ["J", "Q", ""]
    assert spanish.notice.startswith("These decks have no 10s: dealt as Q.")
    spanish.page.commands.edit.trigger()
    dialog = spanish.page.findChild(ShoeDialog)
    assert Rank.TEN not in dialog.boxes
    dialog.accept()
    for restore in (spanish.page.commands.shuffle.trigger, spanish.window.files.new):
        spanish.window.session.start(spanish.window.session.work.document, None)
        restore()
        assert (spanish.page.shoe.heading.text(), ten.isVisible()) == (
            "Shoe · 288 cards left",
            False,
        )
    spanish.sit_down()
    assert ten.isVisible()


def test_free_bets_show_whose_money_is_at_stake(free_bet):
    felt = free_bet.felt
    free_bet.click("6 8 8")
    assert [felt.buttons[it].text() for it in ("double", "split")] == ["Double", "Free split"]
    free_bet.click("split 3")
    assert felt.buttons[Action.DOUBLE].text() == "Free double"
    free_bet.click("double 9 4")
    assert [zone.view.footnotes[-1] for zone in felt.hands[:2]] == ["1 yours + 1 free", "1 free"]
    shoe = FREE_BET.shoe.without("8 3 9")
    assert free_bet.answer() == analyze_hand(
        shoe, FREE_BET.rules, 6, "8 4", split_hands=2, free=True
    )
    assert says(free_bet, "This bet is the house’s")
    free_bet.click("stand K 3")
    assert [zone.view.captions[1] for zone in felt.hands[:2]] == [
        "HAND 1\n20 · win +2",
        "HAND 2\n12 · lose, no cost",
    ]


def test_a_dealers_22_pushes(free_bet):
    free_bet.type("6k9sk6")
    assert free_bet.felt.dealer.view.captions == ("DEALER · 22, pushes",)
    assert free_bet.notice.startswith("You break even.")


def test_original_bets_only_says_that_the_dealer_has_not_looked(player):
    player.sit_down(peek="none", blackjack_takes="original")
    player.type("k88p5")
    assert says(player, "No peek: valued as if no blackjack")
    assert not says(player, "peeked")
    player.type("k5k")
    assert says(player, "Only a blackjack would change the result.")
    player.type("a")
    assert player.notice.startswith("You lose 1 bet.")
    assert player.felt.hands[1].view.captions[1] == "HAND 2\n23 · bet returned"


def test_a_suit_typed_after_another_players_card_is_that_cards(spanish):
    spanish.type("967o5")
    suit_key(spanish, Qt.Key.Key_C)
    assert (labels(spanish.felt.others), asked(spanish)) == ("5♣", "Suit of your 6?")
    spanish.paste("2 " * 16 + "2 2 2 2 2 2 3 3 3 3 3 3h")
    assert labels(spanish.felt.others) == "2 3 5♣"


def test_a_rule_change_that_ends_the_round_is_one_step_on_the_page_where_it_is_made(spanish):
    spanish.type("k236d2")
    before, window = spanish.page.sitting, spanish.window
    window.go_to("counting")
    window.session.game.change(FREE_BET, window.page.undo_stack)
    assert spanish.page.sitting.game == FREE_BET
    assert not spanish.page.sitting.table.cards
    spanish.press(window.page.top_bar.undo_buttons.undo)
    assert (spanish.page.sitting, window.page.undo_stack.canUndo()) == (before, False)
