"""The Strategy page and the printed card, under rules that count cards or add tables."""

import shutil
import subprocess

import pytest
from PySide6.QtCore import Qt

from tests.desktop.test_strategy import LEFT, UPS, Reader
from upcard import analyze_chart
from upcard.blackjack.rules.hands import FREE_BET, Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.table import Sitting
from upcard.exports.strategy_tables import ChartedGame
from upcard_desktop.exports.chart_files import chart_pdf
from upcard_desktop.exports.chart_sheet import ChartSheet

SAID = Qt.ItemDataRole.AccessibleTextRole


@pytest.fixture
def reader(qtbot, window):
    return Reader(qtbot, window)


def open_table(reader, place):
    tabs = reader.board.totals.stage_tabs
    reader.qtbot.mouseClick(tabs, LEFT, pos=tabs.tabRect(place).center())


def test_a_rescue_is_shown_and_dealt(reader):
    assert not reader.board.totals.stage_tabs.isVisible()
    reader.sit_down(Sitting.fresh(PRESETS["spanish-21"].game))
    assert reader.cell("hard", "14", "4", SAID).endswith("stand, but hit with 4 cards or more")
    reader.click(*reader.find("hard", "14", "4"))
    assert reader.board.cell.title.text() == "Stand on 2 or 3 cards"
    open_table(reader, 1)
    assert reader.board.cell.title.text() == "Pick a cell"
    assert [reader.cell("hard", "16", up) for up in UPS] == list("SSSSSSRRRR")
    reader.click(*reader.find("hard", "16", "10"))
    assert reader.values()[Action.RESCUE] == pytest.approx(-1)
    reader.click(*reader.find("hard", "16", "10"))
    sitting = reader.tried
    assert (sitting.hands[0].total, sitting.actions) == (16, [Action.STAND, Action.RESCUE])


def test_free_plays_are_marked_and_a_free_hand_is_dealt(reader):
    reader.sit_down(Sitting.fresh(PRESETS["free-bet"].game))
    assert "free" in reader.cell("hard", "9", "A", SAID)
    assert "free" in reader.cell("pairs", "4,4", "A", SAID)
    assert "free" not in reader.cell("soft", "17", "6", SAID)
    open_table(reader, 1)
    for _ in range(2):
        reader.click(*reader.find("hard", "17", "7"))
    sitting = reader.tried
    hand = sitting.hands[sitting.active]
    assert (hand.total, hand.stake) == (17, FREE_BET)


def test_a_table_goes_with_its_rule(reader):
    reader.sit_down(Sitting.fresh(PRESETS["free-bet"].game))
    open_table(reader, 1)
    reader.sit_down(Sitting.fresh(PRESETS["strip"].game))
    assert not reader.board.totals.stage_tabs.isVisible()
    assert reader.cell("pairs", "8,8", "6") == "P"


def test_rarer_rules_are_listed_on_request_and_while_in_force(reader):
    view = reader.open(reader.board.rule_changes)

    def spanish():
        return [row for row in view.listing.rows if row.key.rules.spanish_decks]

    usual = len(view.listing.rows)
    assert not any(row.key.rules.free_splits for row in view.listing.rows)
    assert len(reader.page.answers.rule_changes.value.changes) == usual
    view.more.click()
    reader.settle()
    assert len(view.listing.rows) > usual
    (row,) = spanish()
    reader.pick(view.listing, row.texts[0])
    reader.settle()
    assert reader.window.history.scenario.table.left.size == 288
    assert reader.board.edge.edges.perfect.text() == row.texts[2]
    assert reader.board.edge.shoe.text() == "full shoe"
    view.more.click()
    reader.settle()
    assert len(spanish()) == len(view.listing.rows) - 1


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize(
    ("preset", "parts"),
    [
        ("spanish-21", ("Doubled: hard totals", "12-16 S S S S S S R R R R", "cards or more")),
        ("free-bet", ("Free hand: soft totals", "Free doubles, on two cards: hard 9")),
    ],
)
def test_the_card_has_the_further_tables(qapp, preset, parts):
    game = PRESETS[preset].game
    charted = ChartedGame(analyze_chart(game.shoe, game.rules), game.shoe, game.rules)
    pdf = chart_pdf(ChartSheet(charted, View.TOTALS))
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=pdf).decode()
    for part in parts:
        assert part.replace(" ", "") in "".join(text.split())
