"""Plays the chart drill by keyboard."""

import pytest
from PySide6.QtCore import Qt

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.rows import Row, Section
from upcard.cards import Value
from upcard.counting.deviations import Decision, Index, IndexSet
from upcard.counting.plan import Plan
from upcard.documents.folders import data_folder
from upcard.practice.store import FILE_NAME

KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r", "rescue": "e"}
KEYS |= {"insure": "i", "decline": "n"}
# The published chart for six decks, standing on soft 17, with doubles after splits.
SPLITS = {1: range(1, 11), 2: range(2, 8), 3: range(2, 8), 4: (5, 6), 6: range(2, 7)}
SPLITS |= {7: range(2, 8), 8: range(1, 11), 9: (2, 3, 4, 5, 6, 8, 9)}


class Pupil:
    def __init__(self, qtbot, window, preset="strip"):
        self.qtbot, self.window = qtbot, window
        window.go_to("practice")
        window.session.game.change(Game(6, PRESETS[preset].rules), window.page.undo_stack)
        window.page.show_tab("drill")
        self.tab = window.page.tab

    def press(self, key):
        self.qtbot.keyClick(self.window.focusWidget(), key)

    def hand(self):
        hands = self.tab.hands
        self.qtbot.waitUntil(lambda: bool(hands.shown and hands.is_next_ready), timeout=20_000)
        return hands.shown

    def answer(self, right):
        shown = self.hand()
        self.press(KEYS[next(it for it, grade in shown.grades.items() if grade.is_right == right)])
        return shown

    def awaits(self, words):
        self.qtbot.waitUntil(lambda: words in self.tab.verdict.reason.text(), timeout=20_000)


def test_a_player_of_the_published_pairs_is_always_right_and_never_waits(qtbot, window):
    pupil = Pupil(qtbot, window)
    pupil.press("4")
    for _ in range(25):
        shown = pupil.hand()
        (card, other), up = shown.sitting.hands[0].cards, shown.sitting.table.up.points
        assert card == other
        doubles = card == 5 and 2 <= up <= 9
        pupil.press("p" if up in SPLITS.get(card, ()) else "d" if doubles else "hs"[card > 8])
        assert pupil.tab.verdict.title.text() == "Right"
        assert pupil.tab.hands.shown.item != shown.item
    assert pupil.tab.tally.text() == "25 of 25 right"
    assert [(day.drilled, day.played) for day in pupil.tab.hands.store.read().days] == [(25, 0)]


@pytest.mark.parametrize("preset", ["strip", "spanish-21", "free-bet"])
def test_a_miss_waits_with_its_cost_and_comes_back(qtbot, window, preset):
    pupil = Pupil(qtbot, window, preset)
    missed, verdict = pupil.answer(right=False), pupil.tab.verdict
    assert verdict.title.text().endswith("instead")
    assert "on a $100 bet" in verdict.cost.text()
    pupil.press("h")
    assert (pupil.tab.hands.shown, pupil.tab.tally.text()) == (missed, "0 of 1 right")
    pupil.press(Qt.Key.Key_Space)
    asked = [pupil.answer(right=True).item for _ in range(6)]
    assert missed.item in asked[1:]
    shown = pupil.hand()
    pupil.press(Qt.Key.Key_Space)
    assert pupil.tab.hands.shown is shown


def test_indices_are_answered_from_the_count_on_the_screen(qtbot, window):
    pupil = Pupil(qtbot, window)
    stand = Index(Decision(Row(Section.HARD, 16), Value.TEN, Action.STAND), 0)
    pupil.tab.context.plan.reset(Plan(indices=IndexSet((stand, Index(None, 3)))))
    pupil.press("6")
    for _ in range(12):
        insures = pupil.hand().sitting.table.up.points is Value.ACE
        count = int(pupil.tab.count.text().replace("−", "-"))
        pupil.press("ni"[count >= 3] if insures else "hs"[count >= 0])
    assert pupil.tab.tally.text() == "12 of 12 right"


def test_an_empty_filter_says_why_and_recovers(qtbot, window):
    pupil = Pupil(qtbot, window, "european")
    pupil.press("5")
    pupil.awaits("This game has no surrender")
    pupil.press("h")
    window.session.game.change(Game(6, PRESETS["strip"].rules), window.page.undo_stack)
    pupil.answer(right=True)
    assert pupil.tab.tally.text() == "1 of 1 right"
    pupil.tab.chart.setFocus()
    pupil.press(Qt.Key.Key_Down)
    pupil.awaits("You have no chart of your own yet")


def test_the_drill_goes_on_where_progress_cannot_be_saved(qtbot, window):
    (data_folder() / FILE_NAME).mkdir(parents=True)
    pupil = Pupil(qtbot, window)
    pupil.answer(right=True)
    assert pupil.tab.tally.text() == "1 of 1 right"
    assert pupil.tab.warning.isVisible()
    assert "will not be saved" in pupil.tab.warning.text()
