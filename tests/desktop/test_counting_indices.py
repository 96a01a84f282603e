from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog

from tests.desktop.dragging import DragPoint
from tests.desktop.test_counting import CTRL, ENDLESS, LEFT, STRIP, Counter, Key
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import Row, Section
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.illustrious import PUBLISHED
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.counting.simulation import Trial, simulate_live
from upcard.documents.index_sets import OWN_INDEX_SETS
from upcard.exports.tables import as_csv
from upcard_desktop.pages.counting.index_table import FOUND, NUMBER, PLAY, TICK, WORTH
from upcard_desktop.theme import Tone

LATE = replace(STRIP, surrender="late")
PLAN = Plan(rounds=50_000, indices=3, ramp=Ramp.of({0: 10, 2: 80}))
INSURE = IndexSet((Index(None, 3),), "<b>A&B</b>")


class Indexer(Counter):
    def start(self, plan=PLAN, rules=LATE):
        page = self.sit_down(plan, 6, rules)
        page.tabs.setCurrentWidget(page.indices)
        self.view, self.table = page.indices, page.indices.table
        self.wait(lambda: page.answers.worths.value)
        return page

    def place(self, play):
        return [row.texts[PLAY].split(" · ")[0] for row in self.table.rows].index(play)

    def row(self, play):
        return self.table.rows[self.place(play)]

    def click_cell(self, play, column):
        index = self.table.model().index(self.place(play), column)
        self.table.scrollTo(index)
        self.qtbot.mouseClick(
            self.table.viewport(), LEFT, pos=self.table.visualRect(index).center()
        )

    def type(self, text):
        for key in (*text, Key.Key_Return):
            self.press(key)

    def choose(self, *titles):
        menu = self.page.index_menu
        menu.aboutToShow.emit()
        for title in titles:
            action = next(each for each in menu.actions() if each.iconText().startswith(title))
            menu = action.menu()
        action.trigger()

    @property
    def shown(self):
        (dialog,) = (each for each in self.page.findChildren(QDialog) if each.isVisible())
        return dialog

    @property
    def ticked(self):
        return [row.texts[PLAY] for row in self.table.rows if row.texts[TICK]]


@pytest.fixture
def user(qtbot, window):
    return Indexer(qtbot, window)


def test_ticks_by_mouse_and_space_reach_the_simulation_and_are_undone(user):
    page = user.start()
    best = user.ticked
    assert len(best) == 3
    for play in best[1:]:
        user.click_cell(play.split(" · ")[0], TICK)
    assert user.ticked == ["Insure"]
    assert user.row("Insure").tones[WORTH] is Tone.STALE
    assert page.settings.indices.currentText() == "My indices"
    user.settle()
    *_, expected = simulate_live(Trial(page.answers.game, INSURE), PLAN.rounds, 0, Control())
    assert user.run.value.by_count == expected.by_count
    user.press(Key.Key_Space)
    assert user.ticked == [best[0], best[2]]
    for _ in range(3):
        user.press(Key.Key_Z, CTRL)
    assert (user.ticked, page.settings.indices.currentText()) == (best, "Best 3")


def test_a_number_is_changed_refused_and_put_back(user):
    page = user.start()
    user.click_cell("Insure", NUMBER)
    user.type("2.5")
    assert (page.plan, user.view.caption.tone) == (PLAN, Tone.BAD)
    user.type("-4")
    assert page.plan.indices.find(None) == Index(None, -4)
    user.settle()
    number, found, worth = user.row("Insure").texts[NUMBER:]
    assert (number, found, worth[0]) == ("−4", "↺ +3", "−")
    for _ in range(2):
        user.press(Key.Key_Space)
    assert page.plan.indices.find(None) == Index(None, -4)
    user.click_cell("Insure", FOUND)
    assert user.row("Insure").texts[NUMBER:WORTH] == ("+3", "")


def test_worths_go_by_the_bets_and_pace(user):
    page = user.start(replace(PLAN, indices=INSURE))
    worth = user.row("Insure").texts[WORTH]
    assert user.view.caption.text().startswith("Your set of 1 gives up $")
    assert f"It adds {worth} to the chart alone." in user.view.caption.text()
    before = page.exports.worths().rows[0][-1]
    assert float(worth[1:]) == pytest.approx(before, rel=0.05)
    # Insurance is taken only where the larger bet is made.
    page.history.apply(replace(page.plan, ramp=Ramp.of({0: 10, 2: 160}), rounds_per_hour=300), "")
    user.settle()
    pace = 300 / PLAN.rounds_per_hour
    assert page.exports.worths().rows[0][-1] == pytest.approx(2 * pace * before)
    assert page.exports.by_count().context["index_set"].text == INSURE.name


def test_a_running_simulation_values_the_set_once(user):
    page = user.start(ENDLESS)
    asked, done = page.answers.worths.question, user.run.done
    user.wait(lambda: user.run.done > done)
    assert page.answers.worths.question is asked
    user.run.stop()
    assert page.answers.worths.question.ramp == Ramp.of(page.answers.bets.bets)


def test_an_index_is_found_as_people_name_it(user):
    user.start(replace(PLAN, indices=PUBLISHED))
    user.view.search.setText("stand 16 v 10")
    assert "Stand 16 v 10 · surrender first" in user.ticked
    for search, play in [
        ("insurance", "Insure"),
        ("split T,T vs 5", "Split 10,10 v 5"),
        ("sp 9 9vA", "Split 9,9 v A"),
        ("double A,8 against 6", "Double soft 19 v 6"),
    ]:
        user.press(Key.Key_F, CTRL)
        user.qtbot.keyClicks(user.view.search, search)
        assert [row.texts[PLAY] for row in user.table.rows] == [play]


def test_an_added_index_that_the_rules_forbid_says_so(user):
    page = user.start(rules=replace(STRIP, surrender="none"))
    user.click(user.view.add_button)
    dialog = user.shown
    dialog.play.show_value(Action.SPLIT)
    assert (dialog.status.text(), dialog.ok.isEnabled()) == ("Only a pair can be split.", False)
    dialog.play.show_value(Action.SURRENDER)
    user.enter(dialog.number, "-3")
    decision = Decision(Row(Section.HARD, 16), Value.TEN, Action.SURRENDER)
    assert page.plan.indices.find(decision) == Index(decision, -3)
    assert user.table.rows[user.table.currentIndex().row()].texts[PLAY].endswith("not allowed")


def test_a_set_is_saved_refused_for_other_tags_and_deleted(user):
    page = user.start()
    user.choose("Illustrious")
    assert len(user.ticked) == 22
    user.click_cell("Insure", TICK)
    assert page.settings.indices.currentText() == "My indices"
    user.choose("Save")
    user.enter(user.shown.name, INSURE.name)
    assert OWN_INDEX_SETS.get(INSURE.name).indices == PUBLISHED.indices[1:]
    assert page.settings.indices.currentText() == INSURE.name
    page.settings.system.entered.emit("KO")
    assert "bets and indices were for the other count" in page.notice.text()
    user.choose("Your saved", INSURE.name)
    assert "for other tags (Hi-Lo)" in user.shown.detail.text()
    assert page.plan.indices == 21
    user.shown.accept()
    user.choose("Delete", INSURE.name)
    user.shown.accept()
    assert OWN_INDEX_SETS.items() == []


def test_a_pasted_list_is_shown_first_and_a_bad_one_changes_nothing(user):
    page = user.start()
    QApplication.clipboard().setText("insurance +3\n16 v 10 dance 0")
    page.setFocus()
    user.press(Key.Key_V, CTRL)
    user.settle()
    assert "line 2" in user.shown.status.text().lower()
    assert not user.shown.ok.isEnabled()
    user.shown.reject()
    QApplication.clipboard().setText("insurance +2\n12 vs 4: hit below 0")
    user.choose("Paste")
    user.settle()
    assert user.shown.table.rows[1].texts[2].startswith("Stand 12 v 4 at 0 or above")
    assert page.plan == PLAN
    user.click(user.shown.ok)
    assert user.ticked == ["Insure", "Stand 12 v 4"]


def test_an_exported_set_reads_back_when_dropped(user, tmp_path):
    page = user.start(replace(PLAN, indices=PUBLISHED))
    path = tmp_path / "mine.csv"
    path.write_bytes(as_csv(page.exports.index_set()))
    user.choose("The most", "None")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(page, QDragEnterEvent(DragPoint(9, 9), *how))
    QApplication.sendEvent(page, QDropEvent(QPointF(9, 9), *how))
    user.settle()
    user.click(user.shown.ok)
    assert page.plan.indices.indices == PUBLISHED.indices


def test_the_users_chart_is_played_on_request_and_its_absence_is_said(user):
    page = user.start()
    assert not page.settings.own_chart.isVisible()
    game, best = page.answers.game, user.run.value
    chart = OwnChart.of("Mine", played_strategy(game.shoe, game.rules))
    twenty, hit = Row(Section.PAIRS, 10), chart.at(Row(Section.HARD, 5), Value.TEN)
    page.chart.apply(chart.with_cell(twenty, Value.TEN, hit), "chart")
    assert page.summary.heading.text() == "Estimate, not your chart"
    assert user.view.caption.text().endswith("the best chart, not yours.")
    page.settings.own_chart.click()
    user.settle()
    # Hitting two tens against a ten, one round in 35, loses about 1.3 bets.
    assert best.ev - user.run.value.ev == pytest.approx(0.038, abs=0.02)
    assert user.view.caption.text().endswith("your chart.")
    assert page.exports.by_count().context["chart"] == "Mine"
    page.ceiling.redraw()
    assert "the best chart, not yours" in page.ceiling.caption.text()
