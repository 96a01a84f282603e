"""Perfect splits, deep shoes and a split's chances on the Table page."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.desktop.table_player import Player
from upcard import Rules, Shoe, analyze_hand, analyze_round
from upcard.blackjack.perfect import SplitHands
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Sitting
from upcard.shoe import Pack
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.extras import Extra
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import signed_percent

pytestmark = pytest.mark.usefixtures("every_extra")

PERFECT = {"split_strategy": "perfect", "peek": "ace_and_ten", "double_after_split": True}
DEEP = (2, 2, 2, 2, 1, 2, 1, 1, 1, 6)


class Splitter(Player):
    def hand(self):
        self.qtbot.waitUntil(lambda: not self.page.answers.hand.busy, timeout=30_000)
        return self.page.answer.analysis

    def edge(self):
        self.qtbot.waitUntil(lambda: not self.page.answers.busy, timeout=60_000)
        return self.page.shoe.edge.text().split()[-1]

    def copied(self):
        self.key(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
        return QApplication.clipboard().text()

    def leave(self, counts):
        self.page.history.apply(self.page.sitting.with_left(Pack((*counts, 0, 0, 0))), "edit")

    def chances(self):
        """The text of the Win / lose tab."""
        self.page.answer.details.tabs.setCurrentIndex(2)
        answers = self.page.answers
        self.qtbot.waitUntil(
            lambda: not (answers.hand.busy or answers.split_chances.busy), timeout=30_000
        )
        rows = self.page.answer.details.chances.cells.values()
        return {row[0].text(): [it.text() for it in row[1:] if it.isVisible()] for row in rows}

    @property
    def notes(self):
        return self.page.answer.assumptions.text()


@pytest.fixture
def player(qtbot, window):
    return Splitter(qtbot, window)


@pytest.fixture
def gate(monkeypatch):
    """Holds every perfect split in a step that hears no stop, until it is set."""
    opened, solve = threading.Event(), SplitHands.solve

    def held(hands, control):
        opened.wait(60)
        control.check()
        return solve(hands, control)

    monkeypatch.setattr(SplitHands, "solve", held)
    return opened


def test_a_perfect_split_has_its_reference_value(player):
    player.sit_down(1, **PERFECT)
    player.type("622")
    assert player.hand().ev[Action.SPLIT] == pytest.approx(0.2837658628220142, abs=1e-10)
    assert "(perfect)" in player.notes
    assert "CDP1" not in player.copied()


def test_a_split_hand_counts_those_waiting_and_the_last_stands_alone(player):
    rules = Rules(**PERFECT)
    player.sit_down(1, **PERFECT)
    player.type("688p4")
    shoe = Shoe.decks(1).without("8")
    assert player.hand() == analyze_hand(shoe, rules, "6", "8 4", split_hands=2, waiting=1)
    assert "this hand and the one waiting, together" in player.copied()
    player.chances()
    assert "waiting" in player.page.answer.details.note.text()
    player.type("s5")
    assert player.hand().ev == analyze_hand(shoe.without("4"), rules, "6", "8 5", split_hands=2).ev
    assert "together" not in player.notes
    assert "CDP1" not in player.copied()


def test_the_quick_figure_stays_labelled_until_the_perfect_one_comes(qtbot, player, gate):
    column = player.page.answer
    player.sit_down(1, **PERFECT)
    player.type("533p7")
    qtbot.waitUntil(column.work.strip.isVisible)
    quick = Rules(**{**PERFECT, "split_strategy": "cdp1"})
    shoe = Shoe.decks(1).without("3")
    assert column.analysis == analyze_hand(shoe, quick, "5", "3 7", split_hands=2)
    assert "This hand alone, by CDP1. Perfect play is being worked out." in player.notes
    player.press(column.work.strip.stop_button)
    assert player.copied().startswith("Best by CDP1: Double")
    assert "Perfect play was stopped" in player.copied()
    assert column.title.tone is not Tone.GOOD
    qtbot.waitUntil(
        lambda: player.page.shoe.count.mark.text().startswith("By CDP1"), timeout=30_000
    )
    gate.set()
    player.press(column.work.resume_button)
    assert player.hand() == analyze_hand(
        shoe, Rules(**PERFECT), "5", "3 7", split_hands=2, waiting=1
    )
    assert "CDP1" not in player.copied()
    assert not column.work.strip.isVisible()
    assert not column.work.resume_button.isVisible()


def test_the_next_card_does_not_wait_for_perfect_work(qtbot, player, gate):
    player.sit_down(1, **PERFECT)
    player.type("477")
    qtbot.waitUntil(player.page.answer.work.strip.isVisible)
    player.type("2")
    assert player.hand().ev == analyze_hand(Shoe.decks(1), Rules(**PERFECT), "4", "7 7 2").ev
    assert not player.page.answer.work.strip.isVisible()
    gate.set()


def test_the_edge_can_be_stopped_and_resumed(qtbot, player, gate):
    panel, counts = player.page.shoe, (1, 1, 1, 1, 2, 2, 2, 2, 2, 8)
    player.sit_down(1, **PERFECT)
    player.leave(counts)
    qtbot.waitUntil(lambda: panel.work.strip.isVisible() and "CDP1" in panel.reason.text())
    player.press(panel.work.strip.stop_button)
    assert panel.reason.text() == "This edge is by CDP1. The perfect edge was stopped."
    quick = player.edge()
    gate.set()
    player.press(panel.work.resume_button)
    assert (
        quick
        != player.edge()
        == signed_percent(analyze_round(Shoe(counts), Rules(**PERFECT)).ev, 3)
    )
    assert panel.reason.text() == "With perfect splits."
    assert panel.key.text().endswith("by CDP1")


@pytest.mark.parametrize("keys", ["622", "622p2"])
def test_work_past_the_limit_leaves_a_labelled_figure_and_says_what_would_fit(player, keys):
    player.sit_down(6, max_hands=4, **PERFECT)
    player.type(keys)
    assert player.hand().best is Action.SPLIT
    assert player.copied().startswith("Best by CDP1: Split")
    assert "by CDP1. Perfect play is too large" in player.notes
    assert player.notes.endswith("a limit of 3 hands would fit.")
    player.edge()
    assert player.page.shoe.reason.text().startswith(
        "This edge is by CDP1. The perfect edge is too"
    )


def test_a_deep_shoe_has_values_and_notes_its_fallback(player):
    game = PRESETS["single-deck-6-5"].game
    player.page.history.reset(Sitting.fresh(game))
    player.leave(DEEP)
    assert player.edge() == signed_percent(analyze_round(Shoe(DEEP), game.rules).ev, 3)
    assert "next round’s splits are played perfectly" in player.page.shoe.reason.text()
    assert player.page.shoe.reason.tone is Tone.MUTED
    player.type("6tt")
    assert player.hand().best is not None
    assert "Few cards are left, so the split is played perfectly." in player.notes


def test_a_refusal_says_whether_it_is_about_this_hand_or_the_next_round(player):
    player.leave((0,) * 9 + (5,))
    player.type("ttt")
    assert player.edge() == "value"
    assert player.page.shoe.reason.text().startswith("The next round has no exact edge")
    assert player.hand().ev[Action.STAND] == 0
    assert "This hand has no best play" in player.notes


def test_a_split_into_two_hands_has_its_chances(player):
    # Each hand and the dealer draw tens: two 19s beat 17.
    player.leave((0,) * 6 + (1, 0, 2, 16))
    player.type("799")
    assert player.chances()["Split"] == ["100.00%", "0.00%", "0.00%"]
    assert "Split\t200.00%\tbest\t100.00%\t0.00%\t0.00%" in player.copied()
    player.sit_down(max_hands=4)
    player.type("799")
    assert player.chances()["Split"] == []
    assert player.page.answer.details.chances.split_note.text() == "not given with resplits"


def test_a_stopped_split_has_the_chances_of_the_figure_on_show(qtbot, player, gate):
    player.sit_down(1, **PERFECT)
    player.type("344")
    qtbot.waitUntil(player.page.answer.work.strip.isVisible)
    player.press(player.page.answer.work.strip.stop_button)
    quick = player.chances()["Split"]
    gate.set()
    player.press(player.page.answer.work.resume_button)
    perfect = player.chances()["Split"]
    assert len(quick) == len(perfect) == 3
    assert quick != perfect


def test_the_chances_name_a_redouble(player):
    player.sit_down(redoubles=1)
    player.type("623d4")
    assert "Redouble" in player.chances()


def test_a_free_hand_has_no_bet_to_return(player):
    player.sit_down(peek="none", blackjack_takes="original", free_splits=True)
    player.type("k88p5k5ka")
    assert player.felt.hands[1].view.captions[1] == "HAND 2\n23 · bust, no cost"


@pytest.mark.parametrize(("named", "kind"), [(True, "CDP1"), (False, "quick")])
def test_the_rules_dialog_previews_by_cdp1_and_says_so(qtbot, window, named, kind):
    window.session.extras.show(Extra.SPLIT_STRATEGIES, named)
    dialog = RulesDialog(
        Game(6, Rules(split_strategy="perfect", max_hands=4)), window.session.extras, window
    )
    qtbot.waitUntil(lambda: f"With {kind} splits" in dialog.edge_meaning.text())
    assert dialog.form.controls["split_strategy"].isVisibleTo(dialog)
    assert dialog.edge.text() == signed_percent(
        analyze_round(Shoe.decks(6), Rules(max_hands=4)).ev, 3
    )
    dialog.reject()
