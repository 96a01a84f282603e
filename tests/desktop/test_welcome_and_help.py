"""The first start, the marks on rare rules, the tour and the glossary."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.desktop.launcher import launch
from upcard import Shoe, analyze_hand, analyze_round
from upcard.blackjack.rules import RULES, Peek
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Sitting
from upcard.documents.document import Document, write_document
from upcard_desktop.dialogs.messages import MessageDialog
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.dialogs.shortcuts import ShortcutsDialog
from upcard_desktop.dialogs.welcome import is_first_start, welcome
from upcard_desktop.extras import Extra
from upcard_desktop.help.glossary import GlossaryDialog
from upcard_desktop.help.search import look_up
from upcard_desktop.help.steps import STEPS
from upcard_desktop.help.tour import TourDialog
from upcard_desktop.pages.catalog import PAGES
from upcard_desktop.settings import Settings

Key = Qt.Key
USUAL = PRESETS["six-deck"].game
EXAMPLES = {example.button: example for step in STEPS for example in step.examples}


@pytest.fixture
def question(qtbot, window):
    dialog = welcome(window, window.session, window.help.show_tour)
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


@pytest.mark.parametrize(
    ("keys", "preset"),
    [
        ([Key.Key_Return], "six-deck"),
        ([Key.Key_Down, Key.Key_Down, Key.Key_Return], "downtown"),
        ([Key.Key_Down, Key.Key_Escape], "six-deck"),
    ],
)
def test_the_answer_is_the_game_and_not_a_change(qtbot, window, question, keys, preset):
    for key in keys:
        qtbot.keyClick(QApplication.focusWidget(), key)
    game = PRESETS[preset].game
    assert (window.history.scenario, Settings().game()) == (Sitting.fresh(game), game)
    assert (window.isWindowModified(), window.history.stack.count()) == (False, 0)
    assert not is_first_start()


def test_every_game_is_offered_with_its_edge_and_so_is_the_tour(qtbot, window, question):
    titles = [button.text() for button in question.choices.buttons()]
    assert titles == [preset.title for preset in PRESETS.values()]
    qtbot.waitUntil(lambda: "$" in question.edges[-1].text(), timeout=30_000)
    edge = analyze_round(Shoe.decks(2), PRESETS["downtown"].rules).ev
    assert question.edges[2].text() == f"lose ${-100 * edge:.2f}"
    question.tour_button.click()
    assert window.findChild(TourDialog).isVisible()


def test_someone_who_has_used_upcard_is_not_new(open_window, home):
    assert is_first_start()
    (home / "autosave").mkdir(parents=True)
    (work := home / "autosave/window-1.json").write_text("damaged")
    assert not is_first_start()
    work.unlink()
    open_window().close()
    assert not is_first_start()


def test_the_program_asks_once_and_not_over_a_document(tmp_path):
    trap = """
    from PySide6.QtWidgets import QApplication
    def look(window):
        print(QApplication.activeModalWidget() is not None, window.session.game.value.decks)
        QApplication.exit(0)
    later(look)
    """
    write_document(document := tmp_path / "lesson.upcard", Document())
    assert launch(document, trap=trap, UPCARD_HOME=str(tmp_path / "other")).stdout == "False 1\n"
    assert [launch(trap=trap).stdout for _ in range(2)] == ["True 6\n", "False 6\n"]


def test_a_rare_rule_is_marked_in_the_dialog_while_it_is_chosen(window):
    window.page.top_bar.rules_action.trigger()
    form = window.findChild(RulesDialog).form

    def marked():
        notes = (note for section in form.sections.values() for note in section.rare.items())
        return {name for name, note in notes if note.isVisible()}

    assert marked() == {"peek"}
    form.deck_count.setValue(6)
    assert marked() == {"peek", "double_after_split"}
    form.controls["peek"].set_value(Peek.ACE_AND_TEN)
    form.controls["double_after_split"].click()
    assert marked() == set()


def test_the_top_bar_uses_plain_words_where_they_fit(window):
    summary = window.page.top_bar.summary

    def shown(width):
        summary.resize(width, summary.height())
        return " · ".join(summary.fitted()[1])

    assert "dealer stands on soft 17 · no double after split · split to 2 hands" in shown(600)
    assert "aces only (rare)" in shown(600)
    assert shown(240) == "1 deck · S17 · no DAS · split to 2 · peek on A (rare) · 3:2"
    assert "usually the dealer peeks under tens too" in summary.toolTip()
    window.history.reset(Sitting.fresh(USUAL))
    assert "rare" not in shown(600)


def test_a_click_on_the_rules_opens_the_glossary_and_typing_searches(qtbot, window):
    qtbot.mouseClick(window.page.top_bar.summary, Qt.MouseButton.LeftButton)
    glossary = window.findChild(GlossaryDialog)
    qtbot.keyClicks(glossary.focusWidget(), "s17")
    qtbot.keyClick(glossary.search, Key.Key_Return)
    assert glossary.isVisible()
    assert glossary.terms.toPlainText().startswith("Dealer stands on soft 17 (S17)")
    glossary.search.setText("<b>zzz")
    assert "“<b>zzz”" in glossary.terms.toPlainText()


def test_every_shorthand_finds_its_own_rule_first():
    for rule in RULES.values():
        for setting in rule.settings.values():
            if setting.shorthand:
                assert look_up(setting.shorthand)[0].name == setting.title
    assert [look_up(it)[0].name for it in (" tc ", "penetr")] == ["True count", "Penetration"]


def test_the_examples_show_what_the_tour_says():
    def answer(button):
        example = EXAMPLES[button]
        up, *hand = example.cards.split()
        shoe = example.game.shoe.without(example.others.split())
        return analyze_hand(shoe, example.game.rules, up, hand)

    assert [answer(it).best for it in ("10, 6 hits", "8, 5, 3 stands")] == ["hit", "stand"]
    assert answer("Insurance that pays").insurance > 0
    assert {it.page for it in EXAMPLES.values()} <= {page.module for page in PAGES}
    for example in EXAMPLES.values():
        assert example.sitting is None or example.sitting.actions


def test_the_tour_leaves_the_users_work(qtbot, window):
    window.history.apply(window.history.scenario.deal_all("5 9"), "cards")
    before, aside = window.session.work, window.session.aside
    window.go_to("two_card")
    window.help.show_tour()
    tour = window.findChild(TourDialog)
    tour.examples[0].click()
    assert (window.page.title, aside.scenario) == ("Table", STEPS[0].examples[0].sitting)
    log = replace(Sitting.fresh(Game()), log=(Sitting().deal_all("5 9 9"),))
    aside.apply(log, "a change")
    tour.examples[1].click()
    assert aside.scenario == log
    tour.findChild(MessageDialog).accept()
    assert aside.scenario == STEPS[0].examples[1].sitting
    for _ in STEPS:
        assert tour.isVisible()
        qtbot.keyClick(tour.focusWidget(), Key.Key_Return)
    assert not tour.isVisible()
    assert window.session.work.document.sitting == before.document.sitting


def test_the_welcome_follows_the_window_to_its_place(qtbot, window, question):
    window.move(window.x() + 200, window.y() + 90)
    qtbot.waitUntil(lambda: question.geometry().center() == window.geometry().center())
    question.reject()


def test_changed_rounds_aside_outlast_the_strategy_page(qtbot, window):
    aside = window.session.aside
    log = replace(Sitting.fresh(Game()), log=(Sitting().deal_all("5 9 9"),))
    aside.apply(log, "a change")
    window.go_to("strategy")
    page = window.page
    window.history.apply(window.history.scenario.deal_all("5"), "a card")
    page._try_out(Sitting().deal_all("4 9 3"))
    assert (window.page, aside.scenario) == (page, log)
    page.findChild(MessageDialog).accept()
    assert (window.page.title, aside.scenario) == ("Table", Sitting().deal_all("4 9 3"))


@pytest.mark.parametrize("shown", [False, True])
def test_the_rules_offer_split_strategies_to_those_who_ask(window, shown):
    window.session.extras.show(Extra.SPLIT_STRATEGIES, shown)
    dialog = RulesDialog(USUAL, window.session.extras, window)
    assert dialog.form.controls["split_strategy"].isVisibleTo(dialog) == shown
    dialog.reject()


def test_help_fits_the_screen_at_any_zoom(window):
    window.zoom.choose(3.0)
    window.help.show_glossary()
    window.help.show_shortcuts()
    for kind in (GlossaryDialog, ShortcutsDialog):
        dialog = window.findChild(kind)
        assert dialog.height() < window.screen().availableSize().height() < 540
        dialog.reject()
