import pytest

from tests.desktop.table_player import Player
from upcard import Rules, Shoe, analyze_round
from upcard.blackjack.rules.game import Game
from upcard.blackjack.table import Sitting, Table
from upcard.cards import Rank
from upcard.shoe import Pack
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import signed_percent

pytestmark = pytest.mark.usefixtures("every_extra")


def captions_when_current(qtbot, ranks):
    qtbot.waitUntil(lambda: ranks.buttons[Rank.ACE].caption.tone is not Tone.STALE)
    return {rank: button.caption.text for rank, button in ranks.buttons.items()}


def test_each_rank_shows_its_effect_greys_at_once_and_never_moves(qtbot, window):
    player = Player(qtbot, window)
    ranks = player.page.shoe.ranks
    player.sit_down(decks=1)
    captions_when_current(qtbot, ranks)
    place = ranks.buttons[Rank.FIVE].geometry(), player.page.shoe.geometry()
    player.click("5")
    assert {button.caption.tone for button in ranks.buttons.values()} == {Tone.STALE}
    shoe = Shoe.decks(1).without("5")
    edge = analyze_round(shoe, Rules()).ev
    assert captions_when_current(qtbot, ranks) == {
        rank: signed_percent(analyze_round(shoe.without([rank]), Rules()).ev - edge, 3)
        for rank in Rank
    }
    assert (ranks.buttons[Rank.FIVE].geometry(), player.page.shoe.geometry()) == place


def test_a_shoe_with_no_edge_has_no_effects(qtbot, window):
    window.history.apply(Sitting(table=Table(start=Pack((1,) * 6 + (0,) * 7))), "shoe")
    assert set(captions_when_current(qtbot, window.page.shoe.ranks).values()) == {"–"}


def test_the_effects_wait_for_the_page_to_be_shown(qtbot, window):
    table = window.page
    window.sidebar.pages.setCurrentRow(1)
    window.history.apply(Sitting.fresh(Game(2, Rules())), "rules")
    qtbot.waitUntil(lambda: not window.page.answers.busy)
    assert table.shoe.ranks.buttons[Rank.ACE].caption.tone is Tone.STALE
    window.sidebar.pages.setCurrentRow(0)
    assert captions_when_current(qtbot, table.shoe.ranks)[Rank.ACE].startswith("−0.")
