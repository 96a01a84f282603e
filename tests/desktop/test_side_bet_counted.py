"""The tab that asks whether a side bet can be counted."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt

from upcard import Rules, count_side_bet
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Sitting
from upcard.shoe import Pack
from upcard.side_bets.counting import LEAST_WIN, is_clear
from upcard.side_bets.study import Study
from upcard_desktop.pages.side_bets import counted
from upcard_desktop.theme import Tone

SAMPLES = 8000


@pytest.fixture
def page(window, monkeypatch):
    monkeypatch.setattr(counted, "DEFAULT_SAMPLES", SAMPLES)
    monkeypatch.setattr("upcard.side_bets.wording.FEWEST_JUDGED", SAMPLES // 2)
    window.history.apply(Sitting.fresh(Game(2, Rules())), "rules")
    window.go_to("side_bets")
    window.page.history.reset(Study(chosen="over-13"))
    return window.page


def finished(qtbot, page):
    page.tabs.setCurrentWidget(page.counted)
    qtbot.waitUntil(lambda: not page.counted.run.pending, timeout=30_000)
    return page.counted.run.value.counted


def click(qtbot, button):
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))


def test_it_works_only_in_view_and_agrees_with_the_function(qtbot, window, page):
    view, plan = page.counted, window.session.history("counting")
    plan.apply(replace(plan.scenario, seats=3, seed=5, penetration=0.6), "table")
    assert not view.run.busy
    assert view.export() is None
    window.resize(1024, 700)
    count = finished(qtbot, page)
    asked = {"samples": SAMPLES, "seats": 3, "seed": 5, "penetration": 0.6}
    assert count == count_side_bet(2, Rules(), "over-13", **asked)
    assert view.verdict.text() == "Counting beats this bet"
    assert "3 seats" in view.notes.text()
    assert "ignores" not in view.notes.text()
    cards, effects, tags = view.cards.texts
    # Aces count 1, so their leaving helps a high total.
    assert [cards[-1], effects[-1][0], tags[-1][0], tags[-2][0]] == ["A", "+", "+", "−"]
    assert view.export().rows[0][1] == count.by_count.frequency
    assert len(view.export_removal().rows) == 13
    assert not window.stack.scrolls
    assert not view.scroller.horizontalScrollBar().maximum()
    page.tabs.setCurrentIndex(0)
    page.history.apply(Study(chosen="under-13"), "choice")
    assert view.export() is view.export_removal() is None


def test_its_settings_change_the_answer_and_can_be_undone(qtbot, window, page):
    view, first = page.counted, finished(qtbot, page)
    view.penetration.setFocus()
    view.penetration.selectAll()
    qtbot.keyClicks(view.penetration, "50\r")
    assert view.verdict.tone is Tone.STALE
    assert window.session.history("counting").scenario.penetration == 0.5
    assert page.undo_stack.undoText() == "penetration"
    shallow = finished(qtbot, page)
    click(qtbot, view.late_round)
    assert shallow.by_count.win < min(finished(qtbot, page).by_count.win, first.by_count.win)
    page.undo_stack.setIndex(0)
    assert view.run.value.counted == first
    assert (view.penetration.text(), view.late_round.isChecked()) == ("75%", False)


def test_a_stopped_run_gives_no_firm_verdict(qtbot, page, monkeypatch):
    monkeypatch.setattr(counted, "DEFAULT_SAMPLES", 20_000_000)
    view = page.counted
    page.tabs.setCurrentWidget(view)
    assert view.verdict.text() == "Dealing shoes…"
    qtbot.waitUntil(lambda: view.run.done >= 20_000, timeout=30_000)
    click(qtbot, view.strip.button)
    assert view.run.stopped
    assert view.verdict.text().startswith("So far, ")
    assert view.export().context["samples"] == view.run.done


def test_a_win_near_the_threshold_is_not_clear():
    count = count_side_bet(2, Rules(), "over-13", samples=SAMPLES)
    near = replace(count.by_count, win=LEAST_WIN + count.by_count.win_error)
    assert is_clear(count)
    assert not is_clear(replace(count, by_count=near))


def test_it_says_that_it_ignores_an_edited_shoe(qtbot, window, page):
    first = finished(qtbot, page)
    window.history.apply(window.history.scenario.with_left(Pack((5,) * 13)), "edit")
    assert "ignores the edited shoe" in page.counted.notes.text()
    assert page.counted.run.value.counted == first
