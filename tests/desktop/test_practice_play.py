"""Plays the Practice page's shoes by keyboard, as a person would."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from upcard import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table.offers import Offer, price
from upcard.control import Control
from upcard.practice.dealing import Dealer
from upcard_desktop.dialogs.shortcuts import ShortcutsDialog
from upcard_desktop.pages.practice.play import tab as play_tab
from upcard_desktop.self_check.known import CASES

Key = Qt.Key
KEYS = {
    "hit": "h",
    "stand": "s",
    "double": "d",
    "split": "p",
    "surrender": "r",
    "rescue": "e",
    "insure": "i",
    "decline": "n",
    "play_on": "n",
}
# One deck: 2 2 against a 2, where a hit is best and a split costs 1.52%.
TWOS = CASES["practice"][0].typed["Seed"]
HI_LO = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)


class Player:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.go_to("practice")
        self.tab = window.page.tab
        self.tab.setFocus()

    @property
    def dealer(self):
        return self.tab.shoes.dealer

    @property
    def notice(self):
        return self.tab.felt.notice.text()

    def press(self, *keys):
        for key in keys:
            self.qtbot.keyClick(self.window.focusWidget(), key)

    def seed(self, text):
        self.tab.seed.setFocus()
        self.tab.seed.selectAll()
        self.press(*str(text), Key.Key_Return)

    def option(self, name, place):
        menu = self.tab.options.menus[name]
        menu.setFocus()
        self.press(Key.Key_Home, *[Key.Key_Down] * place)
        self.tab.setFocus()

    def rules(self, game):
        self.window.session.game.change(game, self.window.page.undo_stack)

    def round(self, pick):
        self.press(Key.Key_Space)
        made = 0
        while self.dealer.offer:
            self.press(KEYS[pick(self.dealer)])
            made += 1
        return made

    def shoe(self, pick):
        made = self.round(pick)
        while not self.dealer.shuffles_next:
            made += self.round(pick)
        return made

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.tab.grader.busy, timeout=30_000)


def timid(dealer):
    return next(each for each in dealer.choices if each in ("stand", "decline", "play_on"))


def best(dealer):
    values = price(dealer.sitting, dealer.offer, Control()).values
    return max(dealer.choices, key=lambda each: values.get(each, 0))


@pytest.fixture
def player(qtbot, window, monkeypatch):
    monkeypatch.setattr(play_tab, "SECONDS_TO_SEE", 0)
    player = Player(qtbot, window)
    player.rules(Game(1, Rules()))
    player.seed(TWOS)
    return player


def test_a_miss_is_priced_in_money_and_opens_on_the_table(player, window):
    live, verdict = window.session.table.scenario, player.tab.verdict
    player.press("b", *"1000", Key.Key_Return, "p")
    player.settle()
    assert verdict.title.text() == "Hit instead"
    assert verdict.cost.text().startswith("Split cost $15.2")
    assert "hitting loses $11.32" in verdict.reason.text()
    assert "mistakes cost $15.2" in player.tab.options.line.text()
    player.press("o")
    assert window.page.title == "Table"
    assert [card.label for card in window.session.aside.scenario.table.cards] == ["2"] * 3
    assert window.session.table.scenario == live


@pytest.mark.parametrize(
    "preset", [name for name in PRESETS if "spanish" in name or "free" in name][:3]
)
def test_fast_keys_lose_no_play_grade_or_dollar(player, preset):
    game, chance = Game(2, PRESETS[preset].rules), random.Random(1)
    player.rules(game)
    player.option("others", 2)
    player.seed(7)
    player.press("3")
    made = player.shoe(lambda dealer: chance.choice(dealer.choices))
    player.settle()

    twin, chance, won = Dealer(game, 7, others=2), random.Random(1), 0
    while not twin.shuffles_next:
        twin.deal(30)
        while twin.offer:
            twin.choose(chance.choice(twin.choices))
        won += 30 * (twin.sitting.net + twin.sitting.insurance_net)
    assert player.dealer.sitting == twin.sitting
    assert player.tab.shoes.won == pytest.approx(won)
    assert player.tab.mistakes.choices == made
    assert sum(day.rounds for day in player.tab.context.store.read().days) == len(
        twin.sitting.rounds
    )
    felt = player.tab.felt
    shown = sum(len(zone.cards) for zone in felt.seats)
    assert shown == len(twin.sitting.table.others)


def test_the_best_play_is_charged_nothing_and_the_next_shoe_can_be_dealt_again(player, window):
    player.option("standard", 3)
    made = player.shoe(best)
    player.settle()
    assert player.tab.mistakes.score.text() == f"{made} of {made} right"
    assert "The shoe is over" in player.notice
    player.round(timid)
    table = player.dealer.sitting.table
    player.seed(player.tab.seed.text())
    player.round(timid)
    assert player.dealer.sitting.table == table
    assert player.tab.shoes.seed == int(TWOS) + 1
    player.press("v")
    assert window.session.aside.scenario == player.dealer.sitting


@pytest.mark.parametrize("place", [1, 2])
def test_grades_wait_for_the_end_of_the_round_or_shoe(player, place):
    mistakes = player.tab.mistakes
    player.option("timing", place)
    player.press(Key.Key_Space, "p")
    player.settle()
    assert (mistakes.cost, player.tab.verdict.grade) == (0, None)
    while player.dealer.offer:
        player.press("s")
    player.settle()
    assert (mistakes.misses > 0) == (place == 1)
    player.shoe(timid)
    player.settle()
    assert mistakes.table.rows[-1].texts == ("2 2 v 2", "Split", "$0.15")
    assert not player.tab.verdict.grade.is_right


def test_the_count_is_that_of_the_cards_shown(player):
    player.option("others", 3)
    player.option("asking", 2)
    player.seed(3)
    count, felt = 0, player.tab.felt
    for slip in (0, 1):
        player.round(timid)
        zones = [zone for zone in (felt.dealer, *felt.hands, *felt.seats) if zone.isVisible()]
        count += sum(HI_LO.get(card.card.label, -1) for zone in zones for card in zone.cards)
        player.press("x", Key.Key_Return)
        assert felt.notice.is_error
        player.press(*str(count + slip), Key.Key_Return)
        assert player.notice.startswith("Right.") == (not slip)
        assert f"count is {count:+}".replace("-", "−").replace("+0", "0") in player.notice
        assert player.dealer.offer is None
    player.round(timid)
    player.press(Key.Key_Escape)
    player.settle()
    (day,) = player.tab.context.store.read().counts
    assert (day.kind, day.answers, day.right) == ("play", 2, 1)


def test_a_key_meant_for_a_hand_that_has_ended_is_not_played_on_the_next(player, monkeypatch):
    monkeypatch.setattr(play_tab, "SECONDS_TO_SEE", 60)
    player.press(Key.Key_Space, "p")
    while player.dealer.sitting.active == 0:
        player.press("h")
    before = player.dealer.sitting
    player.press("s")
    assert (player.dealer.sitting, player.dealer.offer) == (before, Offer.PLAY)
    assert "not played" in player.notice


def test_new_rules_start_a_new_shoe_and_a_bad_seed_does_not(player):
    player.press(Key.Key_Space)
    player.seed("abc")
    assert player.tab.felt.notice.is_error
    assert "seed" in player.notice
    assert player.dealer.offer
    player.rules(Game(6, Rules()))
    assert "The rules have changed" in player.notice
    assert "6.0 decks left" in player.tab.options.line.text()


def test_options_are_remembered(player, qtbot, open_window):
    player.option("standard", 1)
    player.option("others", 4)
    player.press("4", Key.Key_Up)
    player.window.close()
    tab = Player(qtbot, open_window()).tab
    assert (tab.options.chosen("others"), tab.options.bet.text()) == (4, "$50")
    assert "no chart of your own" in tab.warning.text()


def test_keys_work_and_are_listed_only_while_the_tab_is_shown(player, window):
    def listed():
        window.help.show_shortcuts()
        dialog = window.findChildren(ShortcutsDialog)[-1]
        texts = {label.text() for label in dialog.findChildren(QLabel)}
        dialog.close()
        return texts

    player.press(Key.Key_Space)
    before = player.dealer.sitting
    window.page.show_tab("progress")
    player.press("s")
    assert player.dealer.sitting == before
    assert "Review this shoe" not in listed()
    window.page.show_tab("play")
    assert {"Review this shoe", "Space or Enter", "Insure"} <= listed()


def test_it_fits_a_small_screen(player, window):
    player.option("others", 6)
    player.option("asking", 2)
    player.round(timid)
    player.settle()
    window.resize(1024, 700)
    assert not window.stack.scrolls


def test_a_miss_that_gains_says_so_and_costs_nothing(player):
    def departs_from_the_chart():
        player.shoe(best)
        player.settle()
        return player.tab.mistakes.misses

    assert any(departs_from_the_chart() for _ in range(20))
    table = player.tab.mistakes.table
    player.qtbot.mouseClick(
        table.viewport(),
        Qt.MouseButton.LeftButton,
        pos=table.visualRect(table.model().index(0, 0)).center(),
    )
    assert "happened to gain" in player.tab.verdict.cost.text()
    assert "mistakes cost $0 " in player.tab.options.line.text()


def test_a_spanish_shoe_is_measured_in_the_decks_that_the_true_count_divides_by(player):
    player.rules(PRESETS["spanish-21"].game)
    assert f"{288 / 52:.1f} decks left" in player.tab.options.line.text()


def test_closing_the_window_lets_go_of_the_progress_file(player, window):
    player.round(timid)
    player.settle()
    store = window.page.context.store
    journal = store.path.with_name(store.path.name + "-wal")
    assert journal.exists()
    window.leave()
    assert not journal.exists()
