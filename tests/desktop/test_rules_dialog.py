import json
import re
from dataclasses import asdict

import pytest
from PySide6.QtCore import QRect, Qt, QThread
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from upcard import Rules, Shoe, analyze_round
from upcard.blackjack.rules import RULES
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Seat, Sitting, Table
from upcard.cards import Rank
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.dialogs.rules.form import RulesForm
from upcard_desktop.extras import Extra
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
    qtbot.keyClick(dialog.form.controls["hit_soft_17"], Qt.Key.Key_Down)
    qtbot.keyClick(dialog.form.controls["double_after_split"], Qt.Key.Key_Space)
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


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_value_of_a_rule_can_be_shown_and_comes_back(qtbot, rule):
    form = RulesForm()
    qtbot.addWidget(form)
    for value in rule.settings:
        form.show_game(1, Rules(**{rule.name: value}))
        assert form.rules == Rules(**{rule.name: value})


def test_presets_and_the_way_back(qtbot, bar):
    dialog = open_rules(qtbot, bar)
    for preset in PRESETS.values():
        qtbot.keyClick(dialog.preset_bar.choices, Qt.Key.Key_Down)
        assert dialog.preset_bar.choices.currentText().startswith(
            f"{preset.title} · {preset.decks} deck"
        )
        assert (dialog.form.decks, dialog.form.rules) == (preset.decks, preset.rules)
    type_into(qtbot, dialog.form.deck_count, "3")
    assert dialog.preset_bar.choices.currentIndex() == -1
    qtbot.mouseClick(dialog.defaults_button, LEFT)
    assert (dialog.form.decks, dialog.form.rules) == (1, Rules())


@pytest.mark.parametrize(("typed", "payout"), [("1.250", 1.25), ("4:3", 4 / 3), ("7 to 4", 1.75)])
def test_any_payout_can_be_typed(qtbot, bar, typed, payout):
    form = open_rules(qtbot, bar).form
    qtbot.keyClick(form.controls["blackjack_payout"].usual, Qt.Key.Key_End)
    type_into(qtbot, form.controls["blackjack_payout"].other, typed)
    assert form.rules.blackjack_payout == payout
    form.controls["blackjack_payout"].other.interpretText()
    assert form.rules.blackjack_payout == payout
    qtbot.keyClick(form.controls["blackjack_payout"].other, Qt.Key.Key_Up)
    assert form.rules.blackjack_payout == round(payout + 0.05, 3)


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
    usual = {name: it for name, it in form.controls.items() if RULES[name].topic.is_usual}
    assert {name for name, control in usual.items() if not control.isEnabled()} == disabled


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
    after = window.history.scenario
    assert (after.game, after.table) == (Game(), Table())
    assert [each.table.left for each in after.log] == [dealt.table.left]
    window.history.stack.undo()
    assert window.history.scenario == dealt


def test_a_round_that_the_rules_forbid_ends_and_its_cards_stay_out(qtbot, window, bar):
    split = Sitting().deal_all([Rank.SIX, Rank.EIGHT, Rank.EIGHT]).act(Action.SPLIT)
    window.history.apply(split, "split")
    dialog = open_rules(qtbot, bar)
    qtbot.keyClick(dialog.form.controls["max_hands"], Qt.Key.Key_Home)
    assert dialog.apply_button.text() == "Apply and end the round"
    qtbot.mouseClick(dialog.apply_button, LEFT)
    after = window.history.scenario
    assert (after.game, after.table) == (Game(1, Rules(max_hands=1)), Table(start=split.table.left))
    assert [each.table.hands for each in after.log] == [split.table.hands]


def test_a_payout_with_many_decimals_is_not_rounded_by_another_change(qtbot, window, bar):
    window.history.apply(Sitting(Game(1, Rules(blackjack_payout=4 / 3))), "open")
    form = open_rules(qtbot, bar).form
    qtbot.keyClick(form.controls["hit_soft_17"], Qt.Key.Key_Down)
    assert form.rules == Rules(blackjack_payout=4 / 3, hit_soft_17=True)


@pytest.mark.parametrize("preset", ["strip", "spanish-21"])
def test_the_dialog_fits_a_small_screen_and_keeps_its_buttons(qtbot, bar, monkeypatch, preset):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 1024, 700))
    dialog = open_rules(qtbot, bar)
    dialog.form.show_game(6, PRESETS[preset].rules)
    assert dialog.width() <= 1010
    assert dialog.height() <= 660
    for control in filter(QWidget.isVisible, dialog.form.controls.values()):
        dialog.scroller.ensureWidgetVisible(control)
        for widget in (control, dialog.apply_button):
            assert widget.visibleRegion().boundingRect() == widget.rect()


def test_more_rules_are_folded_until_asked_for_or_in_force(qtbot, bar):
    bar.window().session.extras.show(Extra.SPLIT_STRATEGIES)
    dialog = open_rules(qtbot, bar)
    form, folded = dialog.form, dialog.height()
    shown = {name for name, control in form.controls.items() if control.isVisible()}
    assert shown == {name for name, rule in RULES.items() if rule.topic.is_usual}
    qtbot.keyClick(form.more_button, Qt.Key.Key_Space)
    assert all(control.isVisible() for control in form.controls.values())
    qtbot.keyClick(form.controls["spanish_decks"], Qt.Key.Key_Space)
    qtbot.keyClick(form.more_button, Qt.Key.Key_Space)
    assert (form.more.isVisible(), dialog.height()) == (False, folded)
    assert form.more_button.accessibleName() == "More rules (1 in force)"
    qtbot.waitUntil(lambda: dialog.edge.tone is not Tone.STALE)
    spanish = analyze_round(Shoe.decks(1, spanish=True), Rules())
    assert dialog.edge.text() == signed_percent(spanish.ev, 3)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    qtbot.mouseClick(dialog.apply_button, LEFT)
    dialog.setParent(None)
    assert open_rules(qtbot, bar).form.controls["spanish_decks"].isVisible()


def test_a_conflict_names_both_rules_and_cannot_be_applied(qtbot, bar):
    dialog = open_rules(qtbot, bar)
    form, applied = dialog.form, []
    dialog.chosen.connect(applied.append)
    # The rescue cannot apply, and yet must be within reach once it is in the way.
    form.show_game(1, Rules(double="none", double_rescue=True))
    assert not form.controls["double_rescue"].isEnabled()
    qtbot.keyClick(form.controls["free_splits"], Qt.Key.Key_Space)
    error = form.sections[RULES["free_splits"].topic].error
    assert error.isVisible()
    assert "“Free splits, except of tens” cannot be combined with “Double rescue”" in error.text()
    assert form.more_button.accessibleName() == "More rules"
    assert dialog.edge.text() == "No value"
    assert not dialog.preset_bar.save_button.isEnabled()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert (applied, dialog.isVisible()) == ([], True)
    qtbot.keyClick(form.controls["double_rescue"], Qt.Key.Key_Space)
    assert not error.isVisible()
    assert form.more_button.accessibleName() == "More rules (1 in force)"
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert [game.rules for game in applied] == [Rules(double="none", free_splits=True)]


def test_tab_reaches_every_rule_that_applies_in_order_and_each_has_a_name(qtbot, bar):
    bar.window().session.extras.show(Extra.SPLIT_STRATEGIES)
    dialog = open_rules(qtbot, bar)
    form = dialog.form
    form.show_game(6, PRESETS["spanish-21"].rules)
    wanted = [it.focusProxy() or it for it in form.controls.values() if it.isEnabled()]
    form.deck_count.setFocus()
    reached = []
    for _ in range(len(wanted) + 1):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        reached.append(dialog.focusWidget())
    reached.remove(form.more_button)
    assert reached == wanted
    assert all(it.accessibleName() or it.text() for it in wanted)


def test_no_two_controls_share_an_access_key(qtbot, bar):
    dialog = open_rules(qtbot, bar)
    texts = [it.text() for kind in (QLabel, QAbstractButton) for it in dialog.findChildren(kind)]
    keys = re.findall("&(.)", " ".join(texts).lower())
    assert len(keys) == len(set(keys)) > 10


def test_a_preset_of_the_users_that_is_just_like_a_built_in_one_can_be_deleted(qtbot, bar, home):
    (home / "presets").mkdir()
    rules = asdict(PRESETS["free-bet"].rules)
    content = {"upcard": "preset", "format": 2, "name": "Free Bet", "decks": 6, "rules": rules}
    (home / "presets" / "a.json").write_text(json.dumps(content))
    presets = open_rules(qtbot, bar).preset_bar
    qtbot.keyClick(presets.choices, Qt.Key.Key_End)
    assert presets.delete_button.isEnabled()
