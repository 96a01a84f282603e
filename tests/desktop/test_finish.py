"""What holds on every page in the smallest window: type, tabs, ranks and the names of steps."""

import pytest
from PySide6.QtGui import QFontInfo, QPainter
from PySide6.QtWidgets import QLabel, QTabBar, QWidget

from tests.desktop.table_player import Player
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Sitting
from upcard.counting.plan import Plan
from upcard_desktop.pages.catalog import PAGES
from upcard_desktop.theme import colors
from upcard_desktop.widgets.buttons import StepButton
from upcard_desktop.widgets.switch import Switch

ORDER = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]


@pytest.fixture
def visit(qtbot, window):
    window.resize(1024, 700)
    window.session.history("counting").reset(Plan(rounds=1_000_000))

    def visit(module, keys=""):
        window.go_to(module)
        window.page.setFocus()
        qtbot.keyClicks(window.focusWidget(), keys)
        qtbot.wait(20)
        return window.page

    return visit


@pytest.mark.parametrize("module", [entry.module for entry in PAGES])
def test_no_type_is_under_11_pixels(visit, window, qtbot, monkeypatch, module):
    sizes, draw = {}, QPainter.drawText

    def note(painter, *arguments):
        text = next(each for each in arguments if isinstance(each, str))
        sizes[text] = min(sizes.get(text, 99), QFontInfo(painter.font()).pixelSize())
        return draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", note)
    page = visit(module, "t79" if module in ("table", "two_card", "higher_lower") else "")
    qtbot.wait(150)
    # Too long for its place, so that a label which shrinks to fit does so.
    if module == "counting":
        page.summary.figures["SCORE"].setText("1,000,000,000,000,000,000")
    window.grab()
    for tabs in page.findChildren(QTabBar):
        for place in range(tabs.count()):
            tabs.setCurrentIndex(place)
            window.grab()
    assert sizes
    for widget in page.findChildren(QWidget):
        sizes[repr(widget)] = QFontInfo(widget.font()).pixelSize()
    assert {text: size for text, size in sizes.items() if size < 11} == {}


def test_tabs_and_switches_mark_the_choice_alike(visit):
    tabs = visit("side_bets").tabs.tabBar()
    area = tabs.tabRect(tabs.currentIndex())
    tab = tabs.grab().toImage().pixelColor(area.left() + 4, area.center().y())
    button = visit("two_card").findChild(Switch).group.checkedButton()
    down = button.grab().toImage().pixelColor(4, button.height() // 2)
    assert tab.name() == down.name() == colors().selected


def test_a_counts_tags_run_from_2_to_ace(visit):
    settings = visit("counting").settings
    tags = sorted(settings.facts.tags, key=QWidget.x)
    assert [tag.text() for tag in tags] == ["+1"] * 5 + ["0"] * 3 + ["−1"] * 2
    labels = sorted(tags[0].parent().findChildren(QLabel), key=QWidget.x)
    assert [each.text() for each in labels if each.text() in ORDER] == ORDER


@pytest.mark.parametrize("module", ["table", "strategy", "two_card", "higher_lower"])
def test_a_card_is_not_a_number_of_steps(visit, module):
    page = visit(module, "6")
    assert page.findChild(StepButton).text() == "Undo the 6"


def test_a_step_too_long_for_its_button_is_named_in_the_tooltip(visit):
    button = visit("two_card").findChild(StepButton)
    button.name_step("a step with a very long name")
    assert button.text() == "Undo"
    assert "Undo a step with a very long name" in button.toolTip()


def test_four_split_hands_keep_their_names_and_results(visit, window, qtbot):
    visit("table")
    player = Player(qtbot, window)
    player.sit_down(max_hands=4)
    player.click("6 8 8 split 8 split 8 split 2 3 stand T stand T 9 9 stand T 4")
    shown = [zone.caption.replace("\n", " · ") for zone in player.felt.hands[:4]]
    assert shown == [
        "HAND 1 · 13 · lose −1",
        "HAND 2 · 18 · lose −1",
        "HAND 3 · 27 · bust −1",
        "HAND 4 · 17 · lose −1",
    ]
    assert not window.stack.scrolls


@pytest.mark.parametrize("preset", ["spanish-21", "free-bet"])
def test_every_play_shows_its_key(visit, window, preset):
    window.history.reset(Sitting.fresh(PRESETS[preset].game))
    felt = visit("table", "655").felt
    buttons = [each for each in felt.buttons.values() if each.isVisible()]
    assert len(buttons) >= 5
    assert [each.text() for each in buttons if not each.shows_key] == []


@pytest.mark.parametrize("keys", ["k3j97a6k84", "k3j97a6k84r", "m8c2hal3hkl2hql3hk"])
def test_the_history_shows_ten_cards(visit, window, qtbot, keys):
    page = visit("higher_lower", keys)
    qtbot.waitUntil(lambda: len(page.log.log.lines) == 10 and not page.answers.busy, timeout=60_000)
    qtbot.wait(20)
    view = page.log.view
    assert view.rowAt(0) == 0
    assert view.rowViewportPosition(9) + view.rowHeight(9) <= view.viewport().height()
    assert not window.stack.scrolls


def test_money_cards_says_won_and_lost(visit, qtbot):
    page = visit("higher_lower", "mk3")
    qtbot.waitUntil(
        lambda: not page.answers.busy and len(page.scenario.money.cards) == 2, timeout=60_000
    )
    assert [spot.caption for spot in page.felt.board.lines[-1].spots[:2]] == ["base", "won $200"]


def test_two_cards_shows_the_shoe_before_the_deal(visit):
    chart = visit("two_card", "k").hand.odds.chart
    assert chart.isVisible()
    assert [(bar.label, bar.value) for bar in chart.bars] == [
        (label, 15 if label == "10" else 4) for label in ORDER
    ]
