from dataclasses import fields

import pytest
from PySide6.QtCore import Qt, QThread

from upcard import Rules, Shoe, analyze_round
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Seat, Sitting, Table
from upcard.cards import Rank
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import signed_percent
from upcard_desktop.widgets.top_bar import TopBar

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def bar(window):
    return window.findChild(TopBar)


def open_rules(qtbot, bar):
    qtbot.mouseClick(bar.rules_button, LEFT)
    return bar.window().findChild(RulesDialog)


def type_into(qtbot, box, text):
    box.selectAll()
    qtbot.keyClicks(box, text)


def test_a_rule_change_shows_and_can_be_undone(qtbot, window, bar):
    dialog = open_rules(qtbot, bar)
    type_into(qtbot, dialog.form.deck_count, "6")
    qtbot.keyClick(dialog.form.choosers["hit_soft_17"], Qt.Key.Key_Down)
    qtbot.keyClick(dialog.form.switches["double_after_split"], Qt.Key.Key_Space)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert window.history.scenario == Sitting.fresh(
        Game(6, Rules(hit_soft_17=True, double_after_split=True))
    )
    assert bar.summary.text() == "6 decks · H17 · DAS · 2 hands · peek on A · 3:2"
    assert bar.undo_buttons.undo.accessibleName() == "Undo rule change"
    qtbot.mouseClick(bar.undo_buttons.undo, LEFT)
    assert window.history.scenario == Sitting()
    assert bar.summary.text().startswith("1 deck · S17")
    qtbot.mouseClick(bar.undo_buttons.redo, LEFT)
    assert window.session.game.value.decks == 6


def test_escape_changes_nothing_and_stops_the_thread(qtbot, window, bar):
    dialog = open_rules(qtbot, bar)
    type_into(qtbot, dialog.form.deck_count, "8")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert window.history.scenario == Sitting()
    assert not dialog.findChild(QThread).isRunning()


def test_every_rule_has_a_control(qtbot, bar):
    form = open_rules(qtbot, bar).form
    assert {*form.choosers, *form.switches, "blackjack_payout"} == {f.name for f in fields(Rules)}


def test_presets_and_the_way_back(qtbot, bar):
    dialog = open_rules(qtbot, bar)
    for preset in PRESETS.values():
        qtbot.keyClick(dialog.preset_bar.choices, Qt.Key.Key_Down)
        assert dialog.preset_bar.choices.currentText() == preset.title
        assert (dialog.form.decks, dialog.form.rules) == (preset.decks, preset.rules)
    type_into(qtbot, dialog.form.deck_count, "3")
    assert dialog.preset_bar.choices.currentIndex() == -1
    qtbot.mouseClick(dialog.defaults_button, LEFT)
    assert (dialog.form.decks, dialog.form.rules) == (1, Rules())


def test_any_payout_can_be_typed(qtbot, bar):
    form = open_rules(qtbot, bar).form
    qtbot.keyClick(form.payout, Qt.Key.Key_End)
    type_into(qtbot, form.other_payout, "1.25")
    assert form.rules.blackjack_payout == 1.25


@pytest.mark.parametrize(
    ("rules", "disabled"),
    [
        (Rules(max_hands=4), set()),
        (Rules(max_hands=2), {"resplit_aces"}),
        (Rules(max_hands=3, double="none"), {"double_after_split"}),
        (
            Rules(max_hands=1),
            {"resplit_aces", "hit_split_aces", "double_after_split", "split_strategy"},
        ),
    ],
)
def test_options_that_cannot_apply_are_disabled(qtbot, bar, rules, disabled):
    form = open_rules(qtbot, bar).form
    form.show_game(1, rules)
    controls = form.choosers | form.switches
    assert {name for name, control in controls.items() if not control.isEnabled()} == disabled


def test_the_edge_greys_then_follows_the_form(qtbot, bar):
    dialog = open_rules(qtbot, bar)
    qtbot.waitUntil(lambda: dialog.edge.tone is not Tone.STALE)
    type_into(qtbot, dialog.form.deck_count, "8")
    assert dialog.edge.tone is Tone.STALE
    qtbot.waitUntil(lambda: dialog.edge.tone is not Tone.STALE)
    assert dialog.edge.text() == signed_percent(analyze_round(Shoe.decks(8), Rules()).ev, 3)


def test_cards_that_cannot_be_kept_mean_a_fresh_shoe(qtbot, window, bar):
    dealt = Sitting.fresh(Game(2, Rules())).deal_all([Rank.FIVE] * 5, Seat.OTHERS)
    window.history.apply(dealt, "five fives")
    dialog = open_rules(qtbot, bar)
    assert not dialog.warning.text()
    type_into(qtbot, dialog.form.deck_count, "1")
    assert "cannot be kept" in dialog.warning.text()
    assert dialog.apply_button.text() == "Apply with a fresh shoe"
    qtbot.mouseClick(dialog.apply_button, LEFT)
    assert window.history.scenario == Sitting()
    window.history.stack.undo()
    assert window.history.scenario == dealt


def test_a_round_that_the_rules_forbid_ends_and_its_cards_stay_out(qtbot, window, bar):
    split = Sitting().deal_all([Rank.SIX, Rank.EIGHT, Rank.EIGHT]).act(Action.SPLIT)
    window.history.apply(split, "split")
    dialog = open_rules(qtbot, bar)
    qtbot.keyClick(dialog.form.choosers["max_hands"], Qt.Key.Key_Home)
    assert dialog.apply_button.text() == "Apply and end the round"
    qtbot.mouseClick(dialog.apply_button, LEFT)
    assert window.history.scenario == Sitting(
        Game(1, Rules(max_hands=1)), Table(start=split.table.left)
    )


def test_a_payout_with_many_decimals_is_not_rounded_by_another_change(qtbot, window, bar):
    window.history.apply(Sitting(Game(1, Rules(blackjack_payout=4 / 3))), "open")
    form = open_rules(qtbot, bar).form
    qtbot.keyClick(form.choosers["hit_soft_17"], Qt.Key.Key_Down)
    assert form.rules == Rules(blackjack_payout=4 / 3, hit_soft_17=True)


def test_the_dialog_fits_a_small_screen(qtbot, bar):
    dialog = open_rules(qtbot, bar)
    assert dialog.width() <= 1000
    assert dialog.height() <= 660
