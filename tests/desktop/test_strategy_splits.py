from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.desktop.test_strategy import LEFT, STRIP, Reader
from upcard import Rules, Shoe, analyze_removal, analyze_round, analyze_variance
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.quick import quick_note
from upcard.blackjack.split_notes import FALLBACK_NOTE, NO_NET_WINS
from upcard.blackjack.table import Seat, Sitting
from upcard.notation import parse_cards
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import signed_percent

PERFECT = Rules(split_strategy="perfect")


@pytest.fixture
def reader(qtbot, every_extra, window):
    return Reader(qtbot, window)


def without(game, cards):
    return Sitting.fresh(game).deal_all(parse_cards(cards), Seat.OTHERS)


def open_swings(reader):
    swings = reader.open(reader.board.swings)
    reader.settle()
    return swings


def enter(reader, box, text):
    box.setFocus()
    box.selectAll()
    reader.qtbot.keyClicks(box, text)
    reader.qtbot.keyClick(box, Qt.Key.Key_Return)
    reader.settle()


def test_an_evening_follows_its_rounds_and_its_bet(reader):
    reader.sit_down(Sitting.fresh(Game(1, Rules())))
    assert reader.page.answers.variance.shown.value is None
    swings, one = open_swings(reader), analyze_variance(Shoe.decks(1), Rules())
    assert swings.figures["Variance of a round"].text() == f"{one.variance:.4f}"
    assert swings.figures["Usual swing"].text() == f"±${100 * one.variance**0.5:.0f}"
    assert ("Ahead by 1.5 bets", "4.6492%", "22") in [row.texts for row in swings.listing.rows]
    enter(reader, swings.rounds, "1")
    enter(reader, swings.bet, "$25")
    ahead = sum(win.chance for win in one.net_wins if win.net > 0)
    assert swings.headline.text() == f"{ahead:.1%} to end ahead"
    assert swings.figures["Usual swing"].text() == f"±${25 * one.variance**0.5:.2f}"
    assert swings.figures["Average result"].text() == f"−${-25 * one.ev:.2f}"
    assert reader.page.sitting.table.left.size == 52
    enter(reader, swings.rounds, "0")
    assert reader.page.notice.text().startswith("Rounds must be")
    assert swings.rounds.value() == 1


def test_a_card_greys_the_evening(reader):
    reader.sit_down(Sitting.fresh(Game(1, Rules())))
    swings = open_swings(reader)
    reader.type("5")
    assert (swings.headline.tone, swings.listing.stale) == (Tone.STALE, True)
    assert reader.page.exports.variance() is None
    reader.settle()
    expected = analyze_variance(Shoe.decks(1).without("5"), Rules()).variance
    assert reader.page.exports.variance().context["variance"] == expected


def test_with_resplits_the_chance_is_called_an_approximation(reader):
    swings = open_swings(reader)
    assert swings.headline.text().startswith("About ")
    assert "normal approximation" in swings.detail.text()
    assert swings.listing.message.text() == NO_NET_WINS
    enter(reader, swings.rounds, "5")
    assert swings.headline.text() == "Too few rounds to tell"


def test_a_deep_shoe_has_a_chart_and_notes_the_fallback(reader):
    status = reader.board.edge.status
    assert not status.isVisible()
    reader.sit_down(without(Game(1, Rules(max_hands=4)), "AA22334455566777888999TTTJJJQQKK"))
    assert reader.board.edge.edges.perfect.text().endswith("%")
    assert (status.isVisible(), status.note.text()) == (True, FALLBACK_NOTE)
    assert open_swings(reader).status.note.text() == FALLBACK_NOTE


def test_perfect_splits_replace_the_quick_ones_and_the_other_views_say_cdp1(reader):
    reader.sit_down(without(Game(1, PERFECT), "AA2233445566779TJQ"))
    board, shoe = reader.board, reader.page.sitting.table.next_shoe
    perfect, quick = (analyze_round(shoe, rules).ev for rules in (PERFECT, Rules()))
    assert reader.page.exports.departures().context["ev"] == pytest.approx(perfect, abs=1e-12)
    assert perfect > quick + 1e-9
    assert (
        board.edge.edges.perfect.accessibleName() == f"Perfect play: {signed_percent(perfect, 3)}"
    )
    assert not board.edge.status.isVisible()
    exports = reader.page.exports
    assert exports.departures().context["split_strategy"] == "perfect"
    assert exports.removal().context["split_strategy"] == "cdp1"
    assert exports.rule_changes().context["split_strategy"] == "cdp1"
    assert exports.comparison().context["first_split_strategy"] == "cdp1"
    assert dict(row[:2] for row in exports.removal().rows) == analyze_removal(shoe, Rules()).removal
    for view in (board.removal, board.rule_changes, board.compare):
        assert (view.note.isHidden(), view.note.text()) == (False, quick_note(PERFECT))
    open_swings(reader)
    assert exports.variance().context["split_strategy"] == "perfect"
    reader.pick(reader.open(board.rule_changes).listing, "Dealer hits soft 17")
    assert reader.page.sitting.rules == replace(PERFECT, hit_soft_17=True)


def test_slow_splits_can_be_stopped_under_a_labelled_chart(reader, qtbot):
    reader.window.history.apply(Sitting.fresh(Game(2, replace(PERFECT, max_hands=3))), "rules")
    edge = reader.board.edge
    qtbot.waitUntil(lambda: not reader.page.answers.rule_changes.pending, timeout=30_000)
    assert reader.cell("pairs", "8,8", "6") == "P"
    assert edge.edges.perfect.accessibleName().startswith("Best play, CDP1 splits: ")
    assert edge.status.strip.isVisible()
    qtbot.mouseClick(edge.status.strip.stop_button, LEFT)
    assert not reader.page.answers.busy
    assert edge.status.note.text() == "Splits are valued by CDP1."
    assert reader.page.exports.departures().context["split_strategy"] == "cdp1"
    qtbot.mouseClick(edge.status.resume_button, LEFT)
    assert reader.page.answers.busy


def test_splits_past_the_limit_leave_the_chart_and_say_what_would_fit(reader):
    reader.sit_down(Sitting.fresh(Game(6, replace(STRIP, split_strategy="perfect"))))
    edge, quick = reader.board.edge, signed_percent(analyze_round(Shoe.decks(6), STRIP).ev, 3)
    assert edge.edges.perfect.accessibleName() == f"Best play, CDP1 splits: {quick}"
    assert edge.status.note.text().endswith("would fit.")
    assert reader.cell("pairs", "8,8", "6") == "P"
    assert open_swings(reader).status.note.text().startswith("Splits are valued by CDP1. ")
