import csv
import io
import math
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.desktop.test_counting import LEFT, STRIP, Counter
from tests.desktop.test_saved_work import answer
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS, Conditions, Preset
from upcard.blackjack.table import Seat, Sitting
from upcard.cards import Rank
from upcard.control import Control
from upcard.counting.conditions import conditions_of
from upcard.counting.outlook import bets_of, trial_of
from upcard.counting.plan import Plan
from upcard.counting.simulation import simulate_live
from upcard.documents.presets import OWN_PRESETS
from upcard.exports.tables import as_csv
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.dialogs.shelf import NameDialog
from upcard_desktop.pages.counting.tables import standings

PLAN = Plan(rounds=400_000, indices=0, unit=15, bankroll=50_000)
GREEN = Conditions(penetration=0.7, minimum=25, maximum=500, seats=2, rounds_per_hour=200)
DEEP = Preset("Deep", 1, STRIP, GREEN)
SHUFFLER = Preset("=Shuffler", 6, STRIP, replace(GREEN, penetration=0))


class Shopper(Counter):
    def compare(self, *presets, plan=PLAN):
        for preset in presets:
            OWN_PRESETS.keep(preset)
        self.view = self.sit_down(plan).tables
        self.page.tabs.setCurrentWidget(self.view)
        self.grid = self.view.grid
        return self.view

    def finish(self):
        self.wait(lambda: self.grid.rows and not self.view.standings.pending)

    @property
    def titles(self):
        return [each.table.title for each in self.grid.standings]

    def row(self, title):
        return self.grid.rows[self.titles.index(title)]

    def select(self, title):
        place = self.grid.visualRect(self.grid.model().index(self.titles.index(title), 0))
        self.qtbot.mouseClick(self.grid.viewport(), LEFT, pos=place.center())

    def sort(self, column):
        header = self.grid.horizontalHeader()
        place = QPoint(header.sectionViewportPosition(column) + 20, 5)
        self.qtbot.mouseClick(header.viewport(), LEFT, pos=place)


@pytest.fixture
def shopper(qtbot, window):
    return Shopper(qtbot, window)


def is_whole(label):
    QApplication.processEvents()
    return label.height() >= label.heightForWidth(label.width())


def choose(window, title):
    window.page.top_bar.rules_action.trigger()
    dialog = window.findChildren(RulesDialog)[-1]
    choices = dialog.preset_bar.choices
    choices.activated.emit(choices.findText(f"{title} · ", Qt.MatchFlag.MatchStartsWith))
    return dialog


def load(window, title):
    dialog = choose(window, title)
    note = dialog.warning.text()
    dialog.apply_button.click()
    return note


def test_a_preset_brings_its_conditions_before_counting_is_shown(window):
    OWN_PRESETS.keep(replace(DEEP, decks=2))
    history, game = window.session.history("counting"), window.session.game
    before = Plan(unit=15).betting({0: 15, 2: 90})
    history.reset(before)
    assert "$25 to $500" in load(window, "Deep")
    assert (game.value, game.conditions, history.scenario.ramp) == (Game(2, STRIP), GREEN, None)
    history.apply(replace(history.scenario, bankroll=777), "bankroll")
    window.page.undo_stack.undo()
    assert (game.value, history.scenario) == (Game(), replace(before, bankroll=777))
    window.page.undo_stack.redo()
    assert (game.conditions, history.scenario.ramp) == (GREEN, None)
    assert load(window, "Atlantic City") == ""
    assert (game.value.decks, game.conditions) == (8, GREEN)


def test_switching_to_a_preset_on_the_strategy_page_brings_its_conditions(qtbot, window):
    OWN_PRESETS.keep(DEEP)
    window.go_to("strategy")
    compare = window.page.board.compare
    compare.presets.opening.emit()
    qtbot.keyClick(compare.presets, Qt.Key.Key_End)
    compare.rival_adopted.emit()
    assert (window.session.game.value, window.session.game.conditions) == (DEEP.game, GREEN)


def test_tables_are_compared_sorted_exported_and_played(shopper, monkeypatch):
    view = shopper.compare(DEEP, SHUFFLER, Preset("Old", 8, STRIP))
    shopper.finish()
    there = replace(PLAN, penetration=0.7, unit=25, max_bet=500, seats=2, rounds_per_hour=200)
    *_, dealt = simulate_live(
        trial_of(DEEP.game, there, None, Control()), PLAN.rounds, 0, Control()
    )
    expected = bets_of(dealt, there)
    assert shopper.row("Deep").key.bets == expected
    assert view.caption.text().startswith("Best is “Deep”")
    assert "Assumed: $15 minimum · 75% · alone" in shopper.row("Old").texts[0]
    assert (shopper.titles[0], shopper.titles[-1]) == ("Deep", "=Shuffler")
    shopper.sort(0)
    assert shopper.titles == ["=Shuffler", "Deep", "Old", "The table in use"]
    shopper.qtbot.keyClick(shopper.grid, Qt.Key.Key_Space)
    assert shopper.titles[0] == "The table in use"

    rows = list(csv.DictReader(io.StringIO(as_csv(view.export()).decode("utf-8-sig"))))
    assert [row["table"] for row in rows] == ["The table in use", "Old", "Deep", "'=Shuffler"]
    assert float(rows[2]["win_per_hour"]) == expected.win_per_hour
    # SCORE is (1000 × win / deviation)², and that ratio's error is 1 / √rounds.
    error = 2000 * math.sqrt(expected.score / PLAN.rounds)
    assert float(rows[2]["score_error"]) == pytest.approx(error)

    shown = shopper.row("Deep").texts
    monkeypatch.setattr(standings, "simulate_live", None)
    shopper.page.history.apply(replace(PLAN, bankroll=500), "bankroll")
    shopper.finish()
    assert not any(each.error for each in shopper.grid.standings)
    assert shopper.row("Deep").texts[3].startswith("No\nneeds $")
    assert view.caption.text().startswith("No table keeps $500 within")
    shopper.page.undo_stack.undo()
    monkeypatch.undo()

    shopper.select("Deep")
    shopper.click(view.play_button)
    shopper.settle()
    shopper.finish()
    assert shopper.page.plan == there
    assert shopper.page.answers.bets == expected
    assert shopper.row("Deep").texts[1:] == shown[1:]
    assert "The table in use" not in shopper.titles
    shopper.page.undo_stack.undo()
    assert shopper.page.plan == PLAN


def test_a_table_of_many_rules_is_described_whole(shopper):
    shopper.window.resize(1024, 700)
    view = shopper.compare(Preset("Spanish", 6, PRESETS["spanish-21"].rules))
    shopper.finish()
    shopper.select("Spanish")
    assert is_whole(view.note)
    assert not shopper.window.stack.scrolls


def test_a_preset_that_needs_a_fresh_shoe_is_warned_of_whole(window):
    OWN_PRESETS.keep(DEEP)
    window.resize(1024, 700)
    dealt = Sitting.fresh(Game(2, STRIP)).deal_all([Rank.FIVE] * 5, Seat.OTHERS)
    window.history.apply(dealt, "five fives")
    dialog = choose(window, "Deep")
    assert "cannot be kept" in dialog.warning.text()
    assert "For Counting" in dialog.warning.text()
    assert is_whole(dialog.warning)


def test_a_table_is_saved_and_deleted(shopper, qtbot):
    view = shopper.compare()
    shopper.finish()
    assert "Save this table" in view.caption.text()
    shopper.click(view.save_button)
    naming = view.findChild(NameDialog)
    qtbot.keyClicks(naming.name, "Home")
    qtbot.keyClick(naming.name, Qt.Key.Key_Return)
    assert OWN_PRESETS.items() == [Preset("Home", 1, STRIP, conditions_of(PLAN))]
    assert shopper.titles == ["Home"]
    assert not view.play_button.isEnabled()
    shopper.page.history.apply(replace(PLAN, rounds_per_hour=101), "pace")
    shopper.finish()
    assert view.caption.text().startswith("Too close to tell between the table in use and “Home”")
    shopper.select("Home")
    qtbot.keyClick(shopper.grid, Qt.Key.Key_Delete)
    answer(view, "Delete")
    assert (OWN_PRESETS.items(), shopper.titles) == ([], ["The table in use"])


def test_a_table_that_cannot_be_played_says_why_and_harms_no_other(shopper):
    full = Preset("Crowded", 6, STRIP, replace(GREEN, seats=7))
    upside_down = Preset("Backwards", 1, STRIP, replace(GREEN, maximum=10))
    view = shopper.compare(full, upside_down, DEEP, plan=replace(PLAN, spots=((0, 2),)))
    shopper.finish()
    assert "need 8 seats" in shopper.row("Crowded").texts[0]
    assert "maximum bet is below" in shopper.row("Backwards").texts[0]
    assert shopper.row("Deep").key.bets.win_per_hour > 0
    assert view.caption.text().endswith("2 tables have no figures.")


def test_the_comparison_stops_and_continues(shopper):
    view = shopper.compare(DEEP, plan=replace(PLAN, rounds=10**11))
    shopper.wait(lambda: shopper.grid.rows and all(it.bets for it in shopper.grid.standings))
    shopper.click(view.strip.stop_button)
    shopper.finish()
    done = shopper.row("Deep").key.rounds
    assert view.strip.stop_button.text() == "Continue"
    shopper.click(view.strip.stop_button)
    shopper.wait(lambda: shopper.row("Deep").key.rounds > done)
    assert view.strip.stop_button.text() == "Stop"


def test_the_row_and_the_headline_ask_for_one_bankroll(shopper):
    shopper.compare(plan=replace(PLAN, unit=25, bankroll=500))
    shopper.finish()
    needed = shopper.grid.rows[0].texts[3].removeprefix("No\nneeds ")
    assert shopper.page.summary.detail.text().endswith(f"takes about {needed}.")
