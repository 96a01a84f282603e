"""The shoe's log on the Table page: its review, stepping back, mending, and shoes aside."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from tests.desktop.dragging import DragPoint
from tests.desktop.table_player import Player
from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.table import Sitting
from upcard_desktop.dialogs.messages import MessageDialog
from upcard_desktop.pages.table import wording
from upcard_desktop.pages.table.bet_dialog import BetDialog

Key, ALT = Qt.Key, Qt.KeyboardModifier.AltModifier
# Hitting 16 against a 6, and then standing on 20 against a 9.
TWO_ROUNDS = "6T6hTn9TKsTn"
LOG = "6 T 6 hit T\nT 8 8 split 3 hit 9 stand T stand 7 others 5 K 2\n"


@pytest.fixture
def player(qtbot, window):
    player = Player(qtbot, window)
    player.sit_down()
    return player


def reviewed(player):
    review = player.page.rounds.review
    player.qtbot.waitUntil(lambda: review.answer.value is not None)
    return review


def click_round(player, row):
    rounds = reviewed(player).list
    spot = rounds.visualRect(rounds.model().index(row, 1)).center()
    player.qtbot.mouseClick(rounds.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def bet(player, text):
    player.type("b")
    dialog = player.page.findChildren(BetDialog)[-1]
    player.qtbot.keyClicks(dialog.box, text)
    player.qtbot.keyClick(dialog.box, Key.Key_Return)
    if not dialog.isVisible():
        with player.qtbot.waitActive(player.window):
            player.window.activateWindow()
    return dialog


def test_the_review_waits_until_it_is_asked_for_and_prices_an_error_in_money(player):
    bet(player, "$25")
    player.type("6T6")
    values = player.answer().ev
    cost = values[Action.STAND] - values[Action.HIT]
    player.type(TWO_ROUNDS[3:])
    assert player.page.rounds.button.text() == "Rounds (2)"
    assert player.page.rounds.review.answer.question is None
    player.type("5T2l")
    review = reviewed(player)
    first, second = review.model.texts(0), review.model.texts(1)
    assert first[:4] == ["1 · shuffled", "6", "10 6 10", f"✗ hit {cost:.2%} (best: stand)"]
    assert (first[6:], second[3], second[7]) == (["25", "−25.00"], "stand", "+25.00")
    assert f"your errors −{25 * cost:.2f}" in review.result.text()
    assert "too deep to value: round 3." in review.note.text()
    assert review.plot.canvas is None
    player.press(review.plot_button)
    assert [each.x for each in review.plot.canvas.drawing.readings] == [1, 2, 3]


def test_a_bad_bet_is_named_and_changes_nothing(player):
    assert "lots" in bet(player, "lots").status.text()
    assert player.page.sitting.table.bet == 1


def test_looking_back_and_trying_out_lose_nothing(player):
    player.type("6T6")
    then = player.answer().ev
    player.type(TWO_ROUNDS[3:] + "l")
    live = player.page.history.scenario
    click_round(player, 0)
    assert (player.shown(), player.answer().ev) == (["6", "T6", ""], then)
    assert "chose to hit" in player.notice
    player.type("sT9")
    assert player.page.sitting.net == 1
    player.key(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert player.shown() == ["6T", "T6", ""]
    player.key(Key.Key_Escape)
    assert player.shown() == ["6", "T6", ""]
    player.key(Key.Key_Escape)
    assert player.page.sitting is live
    assert player.page.top_bar.isVisible()


def test_keys_step_through_every_card_and_round(player):
    player.type(TWO_ROUNDS + "45")
    seen = []
    for _ in range(14):
        player.key(Key.Key_Left, ALT)
        seen.append(" ".join(player.shown()).strip())
    assert seen[:7] == ["4", "9T TK", "9 TK", "9 TK", "9 T", "9", "6 T6T"]
    assert seen[-1] == "6"
    player.key(Key.Key_PageDown)
    assert player.shown() == ["9", "TK", ""]
    for _ in range(4):
        player.key(Key.Key_Right, ALT)
    assert player.page.view.is_live
    player.key(Key.Key_PageUp)
    assert player.shown() == ["9", "TK", ""]


def test_a_card_replaced_at_an_earlier_point_mends_the_log_through_a_split(player):
    player.type("6TKp9s8sT2n5")
    player.key(Key.Key_PageUp)
    player.type("cq")
    assert player.shown() == ["6", "TQ", ""]
    live = player.page.history.scenario
    hands = [[card.label for card in box.cards] for box in live.log[0].table.hands]
    assert hands == [["10", "9"], ["Q", "8"]]
    assert (live.table.left.count(12), live.table.left.count(13)) == (23, 24)


def test_a_wrong_card_is_replaced_in_place_by_keys_or_mouse(player):
    player.type("6T2h3so45")
    player.type("c")
    player.key(Key.Key_Left)
    player.type("9c")
    player.key(Key.Key_Up)
    player.type("4")
    assert player.shown() == ["6", "423", "95"]
    assert player.page.sitting.table.hands[0].choice is Action.STAND
    spot = player.felt.dealer.cards[0].mapTo(player.felt, QPoint(8, 8))
    QApplication.sendEvent(
        player.felt, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, spot)
    )
    menu = player.felt.findChild(QMenu)
    next(it for it in menu.findChild(QMenu).actions() if it.text() == "7").trigger()
    menu.close()
    assert player.shown() == ["7", "423", "95"]


def test_a_replacement_that_the_plays_forbid_is_refused(player):
    player.type("688p3")
    before = player.page.sitting
    player.type("c")
    player.key(Key.Key_Left)
    player.type("5")
    assert player.felt.notice.is_error
    assert player.page.sitting is before


def test_a_full_table_keeps_its_cards_in_order(player):
    player.type("o" + "K5A92" * 4)
    assert player.shown()[-1] == "K5A92" * 4


def test_insurance_is_noted_and_paid(player):
    player.type("AT9iuKl")
    assert player.felt.insure.text() == "Insured"
    row = reviewed(player).model.texts(0)
    assert row[3].startswith("✗ insure")
    assert row[7] == "0.00"


def test_a_hand_aside_has_its_own_game_and_undo(player):
    player.type("9T")
    live = player.page.sitting
    player.window.session.aside.reset(Sitting.fresh(Game(1, Rules())).deal_all("6 T 2"))
    assert player.page.rounds.banner.rules.text().startswith("1 deck")
    assert not player.page.rounds.is_open
    player.type("4")
    assert player.shown() == ["6", "T24", ""]
    for _ in range(2):
        player.key(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert player.shown() == ["6", "T2", ""]
    player.key(Key.Key_Escape)
    assert player.page.sitting is live
    player.key(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert player.shown() == ["9", "", ""]


def test_a_pasted_log_is_shown_aside_until_it_is_adopted(player):
    player.type("9T")
    live = player.page.sitting
    player.paste(LOG)
    player.qtbot.waitUntil(lambda: player.page.rounds.is_open)
    assert reviewed(player).model.texts(1)[2] == "8 3 9 | 8 10"
    assert player.page.history.scenario is live
    player.press(player.page.rounds.banner.adopt_button)
    assert player.page.view.is_live
    assert len(player.page.history.scenario.log) == 2
    player.page.rounds.menu.clear_action.trigger()
    assert player.page.sitting.log == ()
    assert player.page.sitting.table.left.size == 298
    for _ in range(2):
        player.key(Key.Key_Backspace)
    assert player.page.sitting is live


def test_a_bad_line_names_itself_and_changes_nothing(player, tmp_path):
    path = tmp_path / "shoe.txt"
    path.write_text(LOG + "6 T 6 split\n")
    player.page.rounds.menu.read(path)
    player.qtbot.waitUntil(lambda: player.page.findChild(MessageDialog) is not None)
    assert "line 3" in player.page.findChild(MessageDialog).detail.text().lower()
    assert player.page.view.is_live
    assert not player.page.sitting.rounds


def test_the_rounds_fit_a_small_window(player):
    player.window.resize(1280, 950)
    player.type(TWO_ROUNDS + "l")
    reviewed(player)
    assert player.page.shoe.isVisible()
    player.window.resize(1024, 700)
    player.qtbot.waitUntil(player.page.shoe.isHidden)
    click_round(player, 0)
    player.answer()
    assert not player.window.stack.scrolls


def exported(player, path):
    player.qtbot.waitUntil(lambda: player.page.findChild(QFileDialog) is not None)
    dialog = player.page.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()
    return path.read_text()


def test_an_exported_log_is_the_same_shoe_when_dropped_back(player, tmp_path):
    player.type(TWO_ROUNDS)
    player.page.rounds.menu.export_action.trigger()
    assert "hit" in exported(player, tmp_path / "shoe.txt")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "shoe.txt")])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    QApplication.sendEvent(player.page, QDragEnterEvent(DragPoint(9, 9), *how))
    QApplication.sendEvent(player.page, QDropEvent(QPointF(9, 9), *how))
    player.qtbot.waitUntil(lambda: not player.page.view.is_live)
    assert player.page.sitting.log == player.page.history.scenario.log


def test_an_export_first_names_what_it_leaves_out(player):
    player.type(TWO_ROUNDS)
    player.page.history.apply(player.page.sitting.with_left(Game(2, Rules()).pack), "edit")
    player.type(TWO_ROUNDS)
    player.page.rounds.menu.export_action.trigger()
    player.qtbot.waitUntil(lambda: player.page.findChild(MessageDialog) is not None)
    assert "edit to the shoe before round 3" in player.page.findChild(MessageDialog).detail.text()
    assert player.page.findChild(QFileDialog) is None


def test_the_review_is_copied_as_a_table(player):
    player.type(TWO_ROUNDS + "l")
    reviewed(player)
    table = player.page.rounds.menu.exports.actions()[0].menu()
    table.actions()[-1].trigger()
    assert "hit" in QApplication.clipboard().text().lower()


@pytest.mark.parametrize(
    ("cards", "verdict", "line"),
    [
        ("AT9iuK", "You break even.", "Insurance · win +1"),
        ("AT9is7", "You win 0.5 bet.", "Insurance · lose −0.5"),
        ("AAKi9", "You win 1 bet.", "Insurance · lose −0.5"),
    ],
)
def test_the_felts_verdict_counts_insurance(player, cards, verdict, line):
    player.type(cards)
    assert player.notice.startswith(verdict)
    assert line in wording.message(player.page.sitting)[1]


def test_insurance_that_is_still_open_is_said_to_be_left_out(player):
    player.sit_down(peek="none")
    player.type("AT6ihK")
    assert player.notice.startswith("You lose 1 bet before insurance.")


@pytest.mark.parametrize("log", ["6 T 9 stay T 5", "6 5 6 dbl T T 5", "A T 9 dealer K"])
def test_any_word_of_a_log_marks_a_paste_as_one(player, log):
    player.paste(log)
    player.qtbot.waitUntil(lambda: player.page.view.aside.scenario is not None)
    assert player.page.sitting.log[0].net is not None


def test_leaving_a_changed_shoe_offers_to_keep_it(player):
    player.paste(LOG)
    player.qtbot.waitUntil(lambda: player.page.rounds.is_open)
    player.type("n9")
    changed = player.page.sitting
    player.key(Key.Key_Escape)
    assert player.page.sitting is changed
    player.page.findChild(MessageDialog).accept()
    assert player.page.history.scenario == changed
