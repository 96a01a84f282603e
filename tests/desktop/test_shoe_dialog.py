import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Sitting
from upcard.cards import Rank
from upcard.shoe import MAX_CARDS
from upcard_desktop.dialogs.shoe import ShoeDialog
from upcard_desktop.history import History

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def history():
    return History(Sitting.fresh(PRESETS["spanish-21"].game).deal_all("6 8 8"))


@pytest.fixture
def dialog(qtbot, history):
    dialog = ShoeDialog(history, None)
    qtbot.addWidget(dialog)
    dialog.show()
    return dialog


def counts(dialog):
    return {rank.label: box.typed() for rank, box in dialog.boxes.items() if box.typed()}


def paste(qtbot, dialog, text):
    QApplication.clipboard().setText(text)
    qtbot.keyClick(dialog.cards, "v", CONTROL)


@pytest.mark.parametrize("text", ["5 5 K A", "55ka", "5♠,5h\r\nking\tAce of clubs\n"])
def test_a_list_becomes_the_shoe(qtbot, dialog, history, text):
    felt = history.scenario.table.cards
    paste(qtbot, dialog, text)
    assert counts(dialog) == {"5": 2, "K": 1, "A": 1}
    qtbot.keyClick(dialog.cards, Qt.Key.Key_Return)
    assert (history.scenario.table.left.size, history.scenario.table.cards) == (4, felt)


def test_clear_all_then_set_one_rank(qtbot, dialog, history):
    qtbot.keyClicks(dialog.boxes[Rank.ACE], "x")
    qtbot.mouseClick(dialog.clear_button, LEFT)
    assert counts(dialog) == {}
    qtbot.keyClicks(dialog.cards, "99")
    dialog.boxes[Rank.TWO].selectAll()
    qtbot.keyClicks(dialog.boxes[Rank.TWO], "7")
    assert (counts(dialog), dialog.cards.text()) == ({"9": 2, "2": 7}, "")
    qtbot.mouseClick(dialog.ok, LEFT)
    assert history.scenario.table.left.size == 9


@pytest.mark.parametrize(
    ("text", "cause"),
    [("5 X 6", "X is not a card"), ("5 10", "no 10"), ("5 " * (MAX_CARDS + 1), "52,000")],
    ids=["no card", "Spanish", "too many"],
)
def test_a_bad_list_names_its_cause_and_loses_nothing(qtbot, dialog, history, text, cause):
    before = counts(dialog)
    paste(qtbot, dialog, text)
    qtbot.keyClick(dialog.cards, Qt.Key.Key_Return)
    assert cause in dialog.status.text()
    assert (counts(dialog), dialog.cards.text()) == (before, text)
    assert not history.stack.canUndo()


def test_deleting_the_list_brings_back_the_counts(qtbot, dialog):
    before = counts(dialog)
    qtbot.keyClicks(dialog.cards, "5")
    assert counts(dialog) == {"5": 1}
    qtbot.keyClick(dialog.cards, Qt.Key.Key_Backspace)
    assert counts(dialog) == before
