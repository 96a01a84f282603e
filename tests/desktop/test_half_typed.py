"""No figure passes for current while a box shows a number that it does not come from."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QLineEdit, QPushButton

from upcard_desktop.widgets.fields import Amount
from upcard_desktop.widgets.half_typed import Veil


def is_faded(figure):
    return figure.findChild(Veil).isVisible()


def check_every_box(qtbot, form, figure):
    boxes = [box for box in form.findChildren(QLineEdit) if box.isVisible() and box.isEnabled()]
    assert boxes
    for box in boxes:
        box = box.parent() if isinstance(box.parent(), QAbstractSpinBox) else box
        box.setFocus()
        box.selectAll()
        assert not is_faded(figure)
        qtbot.keyClick(box, Qt.Key.Key_Backspace)
        assert is_faded(figure), box.accessibleName()
        qtbot.keyClick(box, Qt.Key.Key_Tab)
        qtbot.waitUntil(lambda: not is_faded(figure))


def test_a_number_not_yet_entered_fades_the_odds(qtbot, window):
    window.go_to("higher_lower")
    page, box = window.page, window.page.deck.decks
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, "6")
    assert (page.scenario.deck.decks, is_faded(page.answer), is_faded(page.log)) == (1, True, True)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: not is_faded(page.answer))
    assert page.scenario.deck.decks == 6


@pytest.mark.parametrize(
    ("module", "key", "figure"),
    [
        ("higher_lower", "r", lambda page: page.answer),
        ("two_card", "", lambda page: page.hand.odds),
        ("counting", "", lambda page: page.summary),
    ],
)
def test_every_box_of_a_page(qtbot, window, module, key, figure):
    window.go_to(module)
    qtbot.keyClicks(window.page, key)
    check_every_box(qtbot, window.page, figure(window.page))


@pytest.mark.parametrize(
    ("module", "action", "figure"),
    [
        ("table", lambda page: page.top_bar.rules_action, "edge_meaning"),
        ("table", lambda page: page.commands.edit, "status"),
        ("counting", lambda page: page.new_action, "status"),
    ],
)
def test_a_dialog_says_why_a_box_holds_no_number_and_cannot_be_accepted(
    qtbot, window, module, action, figure
):
    window.go_to(module)
    action(window.page).trigger()
    dialog = window.findChild(QDialog)
    qtbot.waitUntil(dialog.isActiveWindow)
    label = getattr(dialog, figure)
    (accept,) = (button for button in dialog.findChildren(QPushButton) if button.isDefault())
    boxes = [box for box in dialog.findChildren(Amount) if box.isEnabled()]
    assert boxes
    for box in boxes:
        before = box.value()
        box.setFocus()
        box.selectAll()
        qtbot.keyClicks(box, "99999999")
        assert not accept.isEnabled()
        assert label.text().startswith(f"{box.accessibleName()} must be")
        qtbot.keyClick(box, Qt.Key.Key_Return)
        assert (dialog.isVisible(), accept.isEnabled(), box.value()) == (True, True, before)
    dialog.reject()


@pytest.mark.parametrize(
    ("typed", "decks"), [("1,000", 1000), ("6.0", 6), ("1.000", 1), ("2000", 1)]
)
def test_decks_are_read_as_the_commands_read_them(qtbot, window, typed, decks):
    window.go_to("two_card")
    hand = window.page.hand
    hand.decks.setFocus()
    hand.decks.selectAll()
    qtbot.keyClicks(hand.decks, typed + "\r")
    assert (hand.showdown.decks, hand.decks.value()) == (decks, decks)
    assert hand.felt.notice.is_error == (decks == 1)
