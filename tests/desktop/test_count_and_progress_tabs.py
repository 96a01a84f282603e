import json
import time
from fractions import Fraction
from math import floor

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.rows import Section
from upcard.counting.plan import Plan
from upcard.exports.tables import as_json
from upcard.practice.items import Item
from upcard_desktop.dialogs.messages import MessageDialog
from upcard_desktop.pages.practice import stopwatch

Key = Qt.Key
DAY = 86_400


@pytest.fixture
def page(window):
    window.resize(1024, 700)
    window.go_to("practice")
    window.page.context.game.change(Game(6), window.page.undo_stack)
    return window.page


@pytest.fixture
def now(monkeypatch):
    seconds = [0.0]
    monkeypatch.setattr(stopwatch, "monotonic", lambda: seconds[0])
    return seconds


@pytest.fixture
def tab(page, now):
    page.show_tab("count")
    return page.tab


@pytest.fixture
def press(qtbot):
    return lambda *keys: qtbot.keyClick(QApplication.focusWidget(), *keys)


@pytest.fixture
def answer(qtbot, press):
    def type_and_enter(text):
        qtbot.keyClicks(QApplication.focusWidget(), str(text))
        press(Key.Key_Return)

    return type_and_enter


def hi_lo(cards):
    return sum((2 <= card.rank <= 6) - (card.rank == 1 or card.rank > 9) for card in cards)


def kept(tab):
    return {it.kind: (it.answers, it.right, it.seconds) for it in tab.context.store.read().counts}


def test_pairs_against_the_clock_by_keyboard(tab, press, answer, now):
    drill, seen = tab.cards, []
    drill.together.setFocus()
    press(Key.Key_Down)
    drill.speed.setFocus()
    for _ in range(3):
        press(Key.Key_Up)
    tab.setFocus()
    press(Key.Key_Space)
    while not drill.box.isVisible():
        assert len(drill.stage.cards) == 2
        seen += drill.stage.cards
        now[0] += 1
        press(Key.Key_Space)
    # One press too many, and a slip, are not answers.
    press(Key.Key_Space)
    answer("x")
    assert "is not a number" in drill.detail.text()
    answer(hi_lo(seen))
    assert drill.headline.text().startswith("Right")
    assert f"{len(seen)} cards in {len(seen) // 2}.0 seconds" in drill.detail.text()
    assert kept(tab) == {"running": (1, 1, 0.5)}


def test_cards_at_a_speed_wait_while_hidden(page, tab, press, answer, now):
    drill = tab.cards
    press(Key.Key_Space)
    assert (drill.timer.isActive(), drill.timer.interval()) == (True, 1000)
    page.show_tab("play")
    now[0] += 500
    page.show_tab("count")
    assert (drill.timer.isActive(), drill.headline.text()) == (False, "Paused")
    press(Key.Key_Space)
    seen = []
    while drill.timer.isActive():
        seen += drill.stage.cards
        now[0] += 1
        drill.timer.timeout.emit()
    answer(hi_lo(seen) + 1)
    assert drill.headline.text().startswith("No")
    assert drill.stage.run.counts[-1] == hi_lo(seen)
    assert kept(tab) == {"running": (1, 0, 1)}


def test_the_tray_is_marked_afterwards_and_timed_only_in_sight(page, tab, press, answer, now):
    now[0] += 100
    press(Key.Key_6, Qt.KeyboardModifier.AltModifier)
    now[0] += 3
    page.show_tab("play")
    now[0] += 100
    page.show_tab("count")
    stage = tab.tray.stage
    plain = stage.grab().toImage()
    answer(round((312 - stage.tray.dealt) / 26) / 2)
    assert stage.grab().toImage() != plain
    assert kept(tab) == {"decks": (1, 1, 3)}
    press(Key.Key_Space)
    assert not stage.is_marked


def test_true_counts_and_bets_follow_the_plan(tab, press, answer):
    tab.show_drill(2)
    stage = tab.bets.stage
    assert "Counting page" in stage.note
    tab.context.plan.apply(Plan().betting({0: 15, 1: 75}), "bets")
    for _ in range(10):
        running = Fraction(stage.figures["Running count"].replace("−", "-"))
        true = floor(running / Fraction(stage.figures["Decks left"]))
        answer(true)
        answer("$75" if true >= 1 else "15")
        press(Key.Key_Return)
    assert kept(tab) == {"true": (10, 10, 0), "bet": (10, 10, 0)}
    tab.context.plan.apply(Plan(title="KO"), "count")
    assert list(stage.figures) == ["Running count", "Bet"]
    assert tab.cards.headline.text().endswith("starting at −20")


def progress(page, qtbot):
    page.show_tab("progress")
    qtbot.waitUntil(lambda: page.tab.answer.value is not None, timeout=20_000)
    return page.tab


def practise(store):
    """A pair of aces against a 6: missed yesterday at a cost of half a bet, and right today."""
    aces = Item("A,A v 6", "split")
    store.clock = lambda: time.time() - DAY
    store.record_answer(aces, False, 0.5, drilled=True)
    store.clock = time.time
    store.record_answer(aces, True, 0, drilled=True)
    store.record_answer(Item("hard 11 v 6", "double"), True, 0, drilled=True)
    store.record_count("decks", True, 2)
    store.record_count("decks", False, 4)


def test_empty_progress_leads_to_a_drill(page, qtbot):
    tab = progress(page, qtbot)
    assert tab.empty.isVisible()
    assert tab.trend.plot.canvas is None
    assert not tab.reset_action.isEnabled()
    qtbot.mouseClick(tab.empty.findChildren(QPushButton)[-1], Qt.MouseButton.LeftButton)
    assert page.tab is page.tabs["count"]


def test_progress_prices_the_errors_and_maps_them(page, qtbot, press, answer):
    practise(page.context.store)
    page.context.plan.apply(Plan(rounds_per_hour=200), "pace")
    page.tab.setFocus()
    press("b")
    answer(500)
    tab = progress(page, qtbot)
    assert "your $500 bet in Play" in tab.cost.basis.text()
    staked = 24 / 312 * 23 / 311 * 24 / 310 * 200 * 500
    assert tab.cost.cost.text() == f"${staked / 4:.2f} an hour"
    assert tab.cost.direction.text().startswith(f"Down from ${staked / 2:.2f} on")
    assert tab.trend.plot.canvas.isVisible()
    assert tab.next_up.lines[0] == ("A,A v 6: split", f"${staked / 4:.2f} an hour")
    assert tab.counts.lines == [("Decks left", "50% of 2", "3.0 s")]
    hard, pairs = tab.map.grids[Section.HARD], tab.map.grids[Section.PAIRS]
    assert [hard.map.index(6, column).data() for column in (3, 4)] == ["·", "✓"]
    pairs.setFocus()
    pairs.setCurrentIndex(pairs.map.index(9, 3))
    press(Key.Key_Right)
    assert pairs.currentIndex().data() == "!"
    assert tab.map.record.text() == "A,A v 6: split; 1 of 2 right, shaky."
    assert (page.window().width(), page.window().height()) == (1024, 700)
    assert "A,A v 6" in str(json.loads(as_json(tab.answer.value.tables[0])))
    tab.export_menu.actions()[2].menu().actions()[-1].trigger()
    assert "decks\t2\t1\t6" in QApplication.clipboard().text()


@pytest.mark.parametrize(("button", "left"), [("Cancel", 2), ("Reset", 0)])
def test_reset_asks_first(page, qtbot, button, left):
    practise(page.context.store)
    tab = progress(page, qtbot)
    qtbot.mouseClick(tab.reset_button, Qt.MouseButton.LeftButton)
    buttons = tab.findChild(MessageDialog).findChildren(QPushButton)
    next(each for each in buttons if each.text() == button).click()
    qtbot.waitUntil(lambda: tab.answer.value is not None)
    assert len(page.context.store.memories()) == left
    assert tab.empty.isVisible() == (not left)
