import math
import shutil
import subprocess
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog

from tests.desktop.test_counting import ENDLESS, LEFT, STRIP, Counter
from upcard.blackjack.rules.game import Game
from upcard.control import Control
from upcard.counting.outlook import bets_of, trial_of
from upcard.counting.plan import Plan
from upcard.counting.simulation import simulate_live
from upcard_desktop.pages.counting.cuts import CutsAsked, simulate_cuts, value_cuts
from upcard_desktop.pages.counting.report_dialog import ReportDialog
from upcard_desktop.pages.counting.verdict import key_figures

PLAN = Plan(rounds=1_000_000, indices=0).betting({0: 10, 2: 100})


@pytest.fixture
def counter(qtbot, window):
    return Counter(qtbot, window)


def open_cuts(counter, plan=PLAN):
    view = counter.open(counter.sit_down(plan).cut_card)
    counter.wait(lambda: view.cuts and not (view.run.pending or view.valued.pending))
    return view


def ask_for_report(page):
    next(it for it in page.exports.actions() if "report" in it.text()).trigger()
    return page.findChild(ReportDialog)


@pytest.mark.parametrize("no_entry", [False, True])
def test_a_cut_agrees_with_a_simulation_of_that_cut_alone(no_entry):
    def alone(plan):
        trial = trial_of(Game(2, STRIP), plan, None, Control())
        return bets_of(list(simulate_live(trial, plan.rounds, 1, Control()))[-1], plan)

    plan = replace(PLAN, rounds=3_000_000, no_mid_shoe_entry=no_entry)
    plan = plan.betting({-2: 0, -1: 10, 2: 100})
    asked = CutsAsked.of(plan.game(2, STRIP), plan, None, alone(plan))
    cuts = value_cuts(list(simulate_cuts(asked, plan.rounds, Control()))[-1], plan, Control())
    found = next(cut.bets for cut in cuts if cut.penetration == 0.5)
    truth = alone(replace(plan, penetration=0.5))
    error = math.hypot(found.win_per_hour_error, truth.win_per_hour_error)
    assert found.win_per_hour == pytest.approx(truth.win_per_hour, abs=4 * error)
    assert found.played == pytest.approx(truth.played, abs=0.005)
    assert found.sd_per_hour == pytest.approx(truth.sd_per_hour, rel=0.01)


def test_a_cuts_error_counts_the_sizing_of_the_best_bets():
    plan = Plan(indices=0, bankroll=100_000, chip=1)
    asked = CutsAsked.of(plan.game(1, STRIP), plan, None, None)
    run = {0.75: list(simulate_cuts(asked, 1_000_000, Control()))[-1][0.75]}
    (best,), (own,) = (value_cuts(run, each, Control()) for each in (plan, PLAN))
    # Free to scale, the best bets win in proportion to the square of the edge.
    assert best.win_error == pytest.approx(2 * best.bets.win_per_hour_error, rel=0.1)
    assert own.win_error == own.bets.win_per_hour_error


def test_cuts_leave_cards_for_a_round_but_include_the_games_own():
    def cuts(decks, **options):
        plan = Plan(**options)
        return CutsAsked.of(plan.game(decks, STRIP), plan, None, None).penetrations

    assert cuts(6)[-1] == 0.925
    assert cuts(1)[-1] == 0.8
    assert cuts(1, seats=7, penetration=0.3)[-1] == 0.45
    assert cuts(1, seats=7, penetration=0.99)[-2:] == [0.975, 0.99]
    assert 0 not in cuts(6, penetration=0)


def test_the_card_moves_with_no_more_dealing_and_its_cut_can_be_taken(counter):
    page = counter.sit_down(PLAN)
    assert page.cut_card.run.value is None
    view = open_cuts(counter)
    dealt, canvas = view.run.value, view.plots[0].canvas
    assert view.caption.text().startswith("With 75% dealt (13 cards cut off), you win $")
    assert not view.use_button.isEnabled()

    middle = canvas.viewport().rect().center()
    counter.qtbot.mouseClick(canvas.viewport(), LEFT, pos=middle)
    assert view.chosen.penetration == pytest.approx(canvas.across_at(QPointF(middle)), abs=0.013)
    for _ in range(30):
        counter.press(Qt.Key.Key_Left)
    counter.press(Qt.Key.Key_Right)
    assert view.caption.text().startswith("With 42.5% dealt (30 cards cut off)")
    assert view.run.value is dealt
    assert [row[0] for row in view.table().rows] == [cut.penetration for cut in view.cuts]

    counter.click(view.use_button)
    assert page.plan.penetration == 0.425
    assert view.table() is None
    page.history.stack.undo()
    assert page.plan.penetration == 0.75


def test_new_bets_are_valued_on_the_same_rounds(counter):
    view = open_cuts(counter)
    dealt, win = view.run.value, view.chosen.bets.win_per_hour
    counter.page.history.apply(PLAN.betting({0: 20, 2: 200}), "bet")
    assert view.chosen is None
    counter.wait(lambda: view.cuts)
    assert view.chosen.bets.win_per_hour == pytest.approx(2 * win)
    assert view.run.value is dealt


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_the_report_has_the_pages_finished_figures(counter, tmp_path):
    plan = replace(PLAN, indices=3, seed=4242, trip_goal=500, trip_hours=1, enter_at=-1, unit=25)
    page = counter.sit_down(plan)
    ask_for_report(page)
    counter.wait(lambda: page.findChild(QFileDialog))
    path, dialog = tmp_path / "report.pdf", page.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.reject()
    text = " ".join(subprocess.check_output(["pdftotext", "-layout", path, "-"]).decode().split())
    simulation = page.answers.simulation.value
    win = key_figures(page.answers.bets, simulation)[0]
    assert f"Win an hour {win.text} {win.note}" in text
    assert f"{simulation.rounds:,} rounds with seed 4242" in text
    for words in ("with 3 indices", "Up $500", "Insure at", "+2 $100", "The cut card"):
        assert words in text
    assert ("$10 bet is below" in text, "no bet sat out" in text) == (True, False)


def test_an_unfinished_simulation_gives_no_report(counter):
    page = counter.sit_down(ENDLESS)
    counter.wait(lambda: counter.run.done)
    counter.run.stop()
    dialog = ask_for_report(page)
    assert counter.run.pending
    assert dialog.facts.question is None
    counter.click(dialog.progress.stop_button)
    assert counter.run.stopped
    assert page.notice.text() == "No report was saved."
    assert page.findChild(QFileDialog) is None
