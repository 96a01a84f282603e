import subprocess
import sys
from dataclasses import replace

import pytest

from tests.desktop.table_player import Player
from upcard import Count, Rules, Shoe, analyze_hand
from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import Row, Section
from upcard.blackjack.table import Question, Seat, Sitting
from upcard.cards import Rank, Value
from upcard.control import Control
from upcard.counting.deviations import Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard.figures import percent
from upcard.notation import parse_cards, parse_suited
from upcard.shoe import Pack
from upcard_desktop.pages.table.count_check import differences

pytestmark = pytest.mark.usefixtures("every_extra")

NO_LOSS = "The count’s play loses nothing here"


class Counter(Player):
    def sit_down(self, decks=1, seen="", **rules):
        table = Sitting.fresh(Game(decks, Rules(**rules))).deal_all(parse_cards(seen), Seat.OTHERS)
        self.page.history.apply(table.next_round(), "rules")

    def choose(self, **settings):
        self.page.plan.apply(Plan(**settings), "count")

    def leave(self, cards):
        left = Pack(tuple(parse_cards(cards).count(rank) for rank in Rank))
        self.page.history.apply(self.page.sitting.with_left(left), "edit")

    @property
    def figures(self):
        return self.page.shoe.count.figures.text()

    def mark(self):
        answers = self.page.answers
        self.qtbot.waitUntil(lambda: not (answers.busy or answers.count_play.busy), timeout=30_000)
        return self.page.shoe.count.mark.text()


@pytest.fixture
def player(qtbot, window):
    return Counter(qtbot, window)


def test_the_count_follows_each_card_and_the_chosen_system(player):
    player.sit_down(seen="2222 3333 4 TTTT JJJ 7777 8888 9")
    player.click("9")
    assert player.figures == "Running count +2 · true count +4"
    player.choose(title="KO")
    assert (player.page.shoe.count.title.text(), player.figures) == ("KO", "Running count +6")


def test_no_minus_zero_and_no_division_by_zero(player):
    player.choose(rounding="truncate", estimate="exact")
    player.sit_down(decks=7)
    player.click("K")
    assert player.figures == "Running count −1 · true count 0"
    player.sit_down()
    player.leave("K")
    assert player.figures == "Running count +1 · true count +52"
    player.click("K")
    assert (player.figures, player.mark()) == ("Running count 0", "")


def test_a_difference_has_its_cost_and_index_and_never_outlives_its_hand(player):
    player.sit_down(decks=2, seen="66666 TTT", surrender="late")
    player.click("T 7 5 4")
    values = player.answer().ev
    cost = percent(values["hit"] - values["stand"], 2)
    index = "Stand 16 v 10 at 0 or above (surrender comes first)"
    assert player.mark() == f"≠ The count would stand (costs {cost}) · {index}"
    player.click("2")
    assert player.page.shoe.count.mark.text() == ""
    assert player.mark() == NO_LOSS
    player.click("stand")
    assert player.mark() == ""


def test_insurance_is_compared_on_soft_hands_until_it_closes(player):
    # Hi-Lo does not see that sevens, eights and nines have gone.
    player.sit_down(seen="7777 8888 9999")
    player.click("A A 2")
    assert f"decline insurance (costs {percent(16 / 37 * 1.5 - 0.5, 2)})" in player.mark()
    assert "Insure at +" in player.mark()
    player.click("2")
    assert "nsur" not in player.mark()


def test_a_change_of_indices_judges_the_hand_again(player):
    player.sit_down(seen="2222 3333 4444")
    player.click("A A K")
    assert player.mark() == NO_LOSS
    player.choose(indices=0)
    assert player.page.shoe.count.mark.text() == ""
    assert "decline insurance" in player.mark()


def test_the_count_is_held_to_what_a_split_hand_may_do(player):
    player.choose(indices=0)
    player.sit_down(decks=6)
    player.click("6 8 8 split 3")
    assert (player.answer().best, player.mark()) == ("hit", NO_LOSS)


def test_a_hand_with_no_answer_has_no_mark(player):
    player.leave("6 8 8 2")
    player.click("6 8 8")
    assert player.mark() == ""


def compared(shoe, rules, up, hand):
    question = Question(shoe, rules, *parse_suited(up), parse_suited(hand))
    exact = analyze_hand(shoe, rules, up, hand)
    return differences(CountedGame(6, rules, Count()), 0, question, exact, Control())


@pytest.mark.parametrize(
    ("hand", "counts", "play"),
    [("9 4", [24] + [14] * 5 + [24] * 3 + [96], "hit"), ("9 5", [24] * 9 + [60], "surrender")],
)
def test_early_surrender_is_costed_before_the_peek(hand, counts, play):
    shoe, rules = Shoe.from_counts(counts), Rules(surrender="early", peek="ace_and_ten")
    # With no peek, the value of a hit takes in the dealer's blackjack.
    hit = analyze_hand(shoe, replace(rules, peek="none"), "T", hand).ev["hit"]
    (found,) = compared(shoe, rules, "T", hand)
    assert (found.play, found.cost) == (play, pytest.approx(abs(hit + 0.5)))


def test_a_tie_is_no_difference():
    # Every card left is a ten, so the dealer has 17 and 16 loses either way.
    only_tens = Shoe.from_counts([0] * 5 + [1, 1, 0, 0, 20])
    assert analyze_hand(only_tens, Rules(), "7", "T 6").best == "stand"
    assert compared(only_tens, Rules(), "7", "T 6") == []
    # A third of the cards left are tens, so insurance is fair.
    assert compared(Shoe.from_counts([1, 0, 0, 0, 0, 0, 0, 20, 0, 12]), Rules(), "A", "T T") == []


def test_the_window_opens_without_numpy():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; from PySide6.QtTest import QTest;"
        "from upcard_desktop.window import MainWindow; app = QApplication([]); w = MainWindow();"
        "w.show(); QTest.qWait(400); w.leave(); print('numpy' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code])
    assert printed.strip() == b"False"


def test_the_note_uses_the_users_own_indices_and_chart(player):
    player.sit_down(decks=6)
    player.choose(indices=IndexSet((Index(None, -5),)))
    player.click("A 9 T")
    assert player.mark().endswith("Insure at −5 or above")
    player.choose(indices=0)
    sitting = player.page.sitting
    chart = OwnChart.of("Mine", played_strategy(sitting.next_shoe, sitting.rules))
    hit = chart.at(Row(Section.HARD, 5), Value.ACE)
    player.page.chart.apply(chart.with_cell(Row(Section.HARD, 19), Value.ACE, hit), "chart")
    assert player.mark() == "With the best chart, not yours, the count’s play loses nothing here"
    player.choose(indices=0, own_chart=True)
    assert player.mark().startswith("≠ With your chart, the count would hit")
