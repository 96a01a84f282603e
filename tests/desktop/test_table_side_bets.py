"""The chosen side bets' edges on the Table page."""

import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.desktop.table_player import Player
from upcard import Rules, Shoe
from upcard.side_bets.odds import side_bet_edges
from upcard.side_bets.shipped import SHIPPED
from upcard.side_bets.study import Study
from upcard.side_bets.tens import edge_with_any_tens
from upcard_desktop.theme import Tone

PAIRS = SHIPPED["perfect-pairs"]


@pytest.fixture
def player(qtbot, window):
    return Player(qtbot, window)


def choose(player, *bets):
    player.page.study.apply(Study(on_table=tuple(bet.name for bet in bets)), "choice")


def shown(player):
    line = player.page.side_bets
    player.qtbot.waitUntil(lambda: not line.edges.pending, timeout=20_000)
    return [label.text() for label in line.figures if label.isVisible()]


def see(player, cards):
    player.type("o")
    player.paste(cards)


def test_with_none_chosen_nothing_is_shown_or_loaded(player):
    line = player.page.side_bets
    assert not line.isVisible()
    assert line.edges is None
    code = "import sys, upcard_desktop.pages.table; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_edge_follows_ranks_and_suits(player):
    player.sit_down(decks=1)
    choose(player, PAIRS)
    _, coloured, mixed = (line.pays + 1 for line in PAIRS.lines)

    def literal(coloured_pairs, mixed_pairs):
        edge = (coloured_pairs * coloured + mixed_pairs * mixed) / (50 * 49 / 2) - 1
        return [f"{PAIRS.name} {edge:.2%}".replace("-", "−")]

    # The same values leave each time.
    for cards, pairs in {"Kh Kd": (25, 48), "Kh Ks": (24, 49), "Kh Qs": (24, 48)}.items():
        see(player, cards)
        assert shown(player) == literal(*pairs)
        player.page.undo_stack.undo()


def test_a_good_bet_comes_first_and_says_so(player):
    player.sit_down(decks=2)
    choose(player, *SHIPPED.values())
    player.window.resize(1024, 700)
    line = player.page.side_bets
    assert not any("good" in text for text in shown(player))
    see(player, "A 2 3 4 5 " * 8)
    assert line.figures[0].tone is Tone.STALE
    texts = shown(player)
    assert texts[0].startswith("▲")
    assert texts[0].endswith("% good")
    assert line.more.text().startswith(f"and {len(SHIPPED) - len(texts)} more")
    assert not player.window.stack.scrolls
    assert all(
        it.width() >= it.sizeHint().width() for it in (*line.figures[: len(texts)], line.more)
    )
    choose(player)
    assert not line.isVisible()


def test_a_run_of_tens_is_not_trusted(player):
    player.sit_down(decks=8)
    choose(player, PAIRS)
    see(player, "T " * 32)
    (text,) = shown(player)
    assert text.endswith("%* good?")
    note = player.page.side_bets.note
    assert note.isVisible()
    assert f"{PAIRS.name} is −" in note.toolTip()
    player.window.resize(1024, 700)
    assert not player.window.stack.scrolls
    assert note.width() >= note.sizeHint().width()
    player.page.undo_stack.undo()
    see(player, "T J Q K " * 8)
    assert "*" not in shown(player)[0]
    assert not note.isVisible()


def test_any_tens_is_the_mean_over_the_cards_that_they_could_be():
    rules, left = Rules(), "TTTTJJJJQQQQKKK"
    gone = map(Counter, combinations(left, 3))
    shoes = [Shoe((*[4] * 9, *(left.count(it) - out[it] for it in "TJQK"))) for out in gone]
    mean = sum(side_bet_edges(shoe, rules, [PAIRS])[0] for shoe in shoes) / len(shoes)
    typed = Shoe((*[4] * 9, 1, 4, 4, 3))
    assert edge_with_any_tens(typed, rules, PAIRS).edge == pytest.approx(mean, abs=1e-12)
    assert edge_with_any_tens(typed, rules, SHIPPED["over-13"]) is None
    spanish = Shoe.decks(6, spanish=True)
    assert edge_with_any_tens(spanish, Rules(spanish_decks=True), PAIRS) is None


def test_the_menu_leads_to_choosing_them(player):
    player.page.commands.side_bets.trigger()
    page = player.window.page
    player.qtbot.mouseClick(page.summary.on_table, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    player.window.go_to("table")
    assert shown(player)[0].startswith(page.study.chosen)


def test_an_impossible_card_is_named(player):
    player.sit_down(decks=1)
    choose(player, PAIRS)
    see(player, "Kh Kh")
    assert shown(player) == []
    assert "2 copies of K" in player.page.side_bets.note.text()
