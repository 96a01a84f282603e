"""The Counting page at a real table: limits, risk, habits and trips."""

import re
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from tests.desktop.test_counting import CTRL, SHORT, STRIP, Counter, Key
from upcard import simulate
from upcard.blackjack.table import Seat, Sitting
from upcard.cards import Rank
from upcard.counting.deviations import Index, IndexSet
from upcard.counting.ramp import Ramp
from upcard.exports.tables import as_text
from upcard.notation import parse_cards
from upcard_desktop.theme import Tone


@pytest.fixture
def counter(qtbot, window):
    return Counter(qtbot, window)


def unfold(counter, title):
    fold = counter.page.settings.folds[title]
    assert not fold.inside.isVisible()
    counter.click(fold.button)
    return fold


def test_bets_keep_within_the_table_the_chips_and_the_risk(counter):
    page = counter.sit_down()
    for name, text in {"unit": "10", "max_bet": "80", "chip": "10", "risk": "1"}.items():
        counter.enter(name, text)
    bets = page.answers.bets
    assert set(bets.bets.values()) <= set(range(10, 90, 10))
    assert (page.plan.risk, bets.risk_of_ruin <= 0.01) == (0.01, True)
    context = page.exports.bets().context
    assert [context[key] for key in ("min_bet", "max_bet", "chip", "risk")] == [10, 80, 10, 0.01]
    counter.enter("max_bet", "5")
    assert counter.headline == "No answer"
    assert page.summary.detail.text().startswith("The maximum bet is below")


def test_a_small_bankroll_is_told_the_one_that_would_do(counter):
    page = counter.sit_down(replace(SHORT, unit=25, bankroll=1000))
    assert counter.headline == "No bets keep within your risk"
    assert page.summary.headline.tone is Tone.BAD
    assert page.summary.detail.text().startswith("With the safest, $25 to $")
    assert page.bets.caption.text().startswith("The safest bets")
    counter.enter("bankroll", re.search(r"takes about (\S+)\.$", page.summary.detail.text())[1])
    assert page.summary.headline.tone is Tone.GOOD


@pytest.mark.parametrize(
    ("risk", "headline"), [(0.135, "Your bets are too risky"), (0.99, "Most players go broke")]
)
def test_bets_that_ruin_most_players_are_never_green(counter, risk, headline):
    page = counter.sit_down(replace(SHORT, bankroll=1000, risk=risk).betting({0: 25, 2: 300}))
    assert (counter.headline, page.summary.headline.tone) == (headline, Tone.BAD)
    assert page.summary.figures["Win per hour"].tone is Tone.TEXT


@pytest.mark.parametrize(("presses", "changed"), [(1, range(-100, 3)), (2, range(2, 101))])
def test_one_step_sets_a_count_and_all_beyond_it(counter, presses, changed):
    page = counter.sit_down()
    best = Ramp.of(page.answers.bets.bets)
    page.bets.reach.setFocus()
    for _ in range(presses):
        counter.press(Key.Key_Down)
    counter.type_bet(2, "7")
    counter.press(Key.Key_Return)
    for count in range(-100, 101):
        assert page.plan.ramp.bet(count) == (7 if count in changed else best.bet(count))
    counter.press(Key.Key_Z, CTRL)
    assert page.plan == SHORT


def test_spots_watching_and_leaving_are_dealt_as_a_script_deals_them(counter):
    counter.window.resize(1024, 700)
    page = counter.sit_down(decks=2)
    spots = unfold(counter, "Spots")
    counter.enter("two_from", "+2")
    leaving = unfold(counter, "Watch, leave")
    counter.enter("enter_at", "1")
    counter.enter("leave_at", "-2")
    counter.settle()
    habits = {"spots": {1: 1, 2: 2}, "enter_at": 1, "leave_at": -2}
    assert counter.run.value == simulate(2, STRIP, rounds=500_000, indices=20, **habits)
    assert spots.summary.text() == "1 spot, 2 from +2"
    assert leaving.summary.text() == "in at +1, out at −2"
    assert counter.bet(2).startswith("2 × $")
    remarks = page.summary.remarks.text()
    assert re.match(r"Your time: [\d.]+% watching, [\d.]+% changing tables.*empty table", remarks)
    assert "1 spot, 2 from +2" in as_text(page.exports.bets())
    assert "ignores extra spots, watching" in counter.open(page.indices).caption.text()
    assert not counter.window.stack.scrolls
    counter.enter("enter_at", "90")
    counter.settle()
    for view in (page.bets, page.edge, page.bankroll, page.net_wins):
        counter.open(view)
    assert counter.headline == "You never play"


def test_a_trip_is_told_in_sentences_and_exported(counter):
    page = counter.sit_down()
    trip = page.bankroll.trip
    assert trip.answer.value is None
    counter.open(page.bankroll)
    for name, text in {"trip_hours": "2", "trip_loss": "500", "trip_goal": "400"}.items():
        counter.enter(trip.boxes[name], text)
    counter.wait(lambda: trip.answer.value)
    text = trip.sentences.text()
    shown = re.match(r"In 2 hours, you are down \$500 at some point on ([\d.]+)%\s±\s", text)[1]
    assert float(shown) / 100 == pytest.approx(trip.answer.value.loses, abs=0.001)
    assert re.search(r"up \$400 before.* only 13.5% of trips, take \$[\d,]+\s±\s\$", text)
    assert [trip.table().context[key] for key in ("hours", "loss", "goal")] == [2, 500, 400]
    counter.enter("penetration", "50")
    assert (trip.table(), trip.sentences.tone) == (None, Tone.STALE)


def test_a_starting_count_moves_the_bets_and_the_table_pages_count(counter):
    page = counter.sit_down(replace(SHORT, title="Red Seven", indices=0), decks=2)
    usual = page.answers.bets.bets
    unfold(counter, "Count details")
    assert not page.settings.ticks["ace_side_count"].isVisible()
    counter.enter("start", "10")
    counter.settle()
    assert page.answers.bets.bets == {count + 14: bet for count, bet in usual.items()}
    history = counter.window.history
    history.apply(history.scenario.deal_all(parse_cards("5 7"), Seat.OTHERS), "cards")
    counter.window.go_to("table")
    QApplication.processEvents()
    texts = [each.text() for each in counter.window.page.findChildren(type(page.summary.detail))]
    assert "Running count +11.5 (each 7 as ½)" in texts


def test_a_starting_count_takes_the_users_own_counts_with_it(counter):
    def plan(by, start):
        indices = IndexSet((Index(None, 3 + by),))
        habits = {"spots": {by: 1, 2 + by: 2}, "enter_at": by - 2, "leave_at": by - 8}
        own = replace(SHORT, title="KO", start=start, indices=indices, **habits)
        return own.betting({by: 10, 2 + by: 100})

    page = counter.sit_down(plan(0, None), decks=2)
    win = page.answers.bets.win_per_hour
    unfold(counter, "Count details")
    counter.enter("start", "10")
    counter.settle()
    assert page.plan == plan(14, 10)
    assert page.answers.bets.win_per_hour == pytest.approx(win)
    assert page.plan.starting_at(None, 2, STRIP) == plan(0, None)
    page.settings.system.entered.emit("Hi-Lo")
    assert "bets, indices, spots and counts to watch or leave at were" in page.notice.text()


def test_it_owns_up_to_an_edited_shoe_but_not_to_a_dealt_one(counter):
    page = counter.sit_down()
    history = counter.window.history
    dealt = history.scenario.deal_all(parse_cards("5 5"), Seat.OTHERS).next_round()
    edited = Sitting(dealt.game, replace(dealt.table, start=dealt.game.pack.without([Rank.ACE])))
    for sitting in (dealt, edited):
        counter.window.go_to("table")
        history.apply(sitting, "shoe")
        counter.window.go_to("counting")
        assert ("edited" in page.summary.remarks.text()) == (sitting is edited)


def test_the_copied_command_names_the_pages_settings(counter):
    page = counter.sit_down(replace(SHORT, unit=25, leave_at=-3))
    counter.click(page.command_button)
    command = QApplication.clipboard().text()
    assert command.startswith("upcard simulate ")
    assert all(it in command for it in ("--indices 20", "--unit 25", "--leave-at -3", "--chip 5"))
