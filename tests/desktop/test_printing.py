import re
import shutil
import subprocess
import unicodedata
from dataclasses import replace

import pytest
from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QFileDialog

from upcard import analyze_chart
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.strategy.instructions import Instruction
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import ROWS, Row, Section
from upcard.blackjack.table import Seat, Sitting
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.illustrious import PUBLISHED
from upcard.counting.indices import chosen_indices
from upcard.counting.limits import FEWEST_ROUNDS
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.exports.strategy_tables import ChartedGame
from upcard.notation import parse_cards
from upcard_desktop.exports.chart_files import chart_pdf
from upcard_desktop.exports.chart_pages import leaves
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.exports.index_notes import with_bets, with_indices
from upcard_desktop.printing.dialog import PrintDialog

GAME = PRESETS["strip"].game
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


def text_of(pdf):
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=pdf).decode()
    return "".join(unicodedata.normalize("NFKC", text).split())


def says(pdf, *parts):
    text = text_of(pdf)
    return all(part.replace(" ", "") in text for part in parts)


def square(sheet, block, row, up):
    return sheet.blocks()[block].rows[row][up]


def settled(qtbot, dialog):
    qtbot.waitUntil(dialog.print_button.isEnabled, timeout=60_000)
    return dialog.preview.sheet


def open_dialog(qtbot, window):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    dialog = window.findChild(PrintDialog)
    settled(qtbot, dialog)
    return dialog


def choose_next(qtbot, dialog, menu):
    qtbot.keyClick(menu, Qt.Key.Key_Down)
    return settled(qtbot, dialog)


def tick(qtbot, dialog, box):
    qtbot.keyClick(box, Qt.Key.Key_Space)
    return settled(qtbot, dialog)


@pytest.fixture
def window(window):
    window.history.apply(Sitting.fresh(GAME), "rules")
    return window


@pytest.fixture
def dealt(window):
    sitting = window.history.scenario
    for card in parse_cards("T T 6"):
        sitting = sitting.deal(card, Seat.OTHERS)
    window.history.apply(sitting, "cards")
    return window


@needs_poppler
def test_the_cards_left_print_only_on_request_and_say_so(qtbot, dealt):
    dialog = open_dialog(qtbot, dealt)
    sheet = dialog.preview.sheet
    assert square(sheet, 0, "12", "4").code == "S"
    assert says(chart_pdf(sheet), "6 decks, full")
    assert not sheet.indexed
    assert not sheet.notes
    tick(qtbot, dialog, dialog.indices)
    sheet = choose_next(qtbot, dialog, dialog.shoe)
    assert square(sheet, 0, "12", "4").code == "H"
    assert says(chart_pdf(sheet), "Strategy chart, for the 309 cards left", "not a full shoe")
    assert (sheet.indexed, sheet.notes, dialog.indices.isEnabled()) == ({}, (), False)
    card = text_of(chart_pdf(choose_next(qtbot, dialog, dialog.paper)))
    assert card.count("forthe309cardsleft") == 4


def test_a_copied_chart_says_that_it_is_for_the_cards_left(qtbot, dealt):
    dealt.go_to("strategy")
    page = dealt.page
    qtbot.waitUntil(lambda: page.exports.letters(View.TOTALS) is not None, timeout=30_000)
    page.copy_action.trigger()
    assert QGuiApplication.clipboard().text().startswith("Strategy chart, for the 309 cards left\n")
    assert page.board.totals.caption.text() == "For the 309 cards left, not a full shoe."
    page.exports.actions()[0].trigger()
    assert not settled(qtbot, dealt.findChild(PrintDialog)).cards_left
    page.shuffle_action.trigger()
    qtbot.waitUntil(lambda: page.board.totals.caption.text().startswith("One play"), timeout=30_000)


@needs_poppler
def test_an_own_chart_prints_with_its_name_and_edge(qtbot, window, tmp_path):
    best = OwnChart.of("<b>Mine</b> & co", played_strategy(GAME.shoe, GAME.rules))
    own = best.with_cell(Row(Section.HARD, 20), Value(6), Instruction((Action.HIT,)))
    own = own.with_cell(Row(Section.HARD, 19), Value(6), Instruction((Action.HIT,)))
    window.session.history("own_chart").apply(own, "chart")
    dialog = open_dialog(qtbot, window)
    assert not dialog.shoe.isVisible()
    sheet = choose_next(qtbot, dialog, dialog.chart)
    assert square(sheet, 0, "19", "6").code == "H"
    assert sheet.own.ev < sheet.game.chart.chart_ev - 0.001
    qtbot.mouseClick(dialog.pdf_button, Qt.MouseButton.LeftButton)
    chooser = dialog.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "mine.pdf"))
    chooser.close()
    assert dialog.status.text() == "Saved mine.pdf."
    edge = f"Following this chart −{-100 * sheet.own.ev:.3f}%"
    assert says((tmp_path / "mine.pdf").read_bytes(), own.name, edge)


@needs_poppler
def test_published_indices_and_own_bets_print(qtbot, window):
    plan = Plan(indices=PUBLISHED, ramp=Ramp.of({-1: 0, 0: 10, 2: 25, 3: 37.5}))
    window.session.history("counting").apply(plan, "plan")
    dialog = open_dialog(qtbot, window)
    tick(qtbot, dialog, dialog.indices)
    sheet = tick(qtbot, dialog, dialog.bets)
    assert square(sheet, 0, "15", "T").indices == ("R≥0", "S≥4")
    assert square(sheet, 0, "10", "A").indices == square(sheet, 2, "5,5", "A").indices == ("D≥4",)
    assert square(sheet, 2, "8,8", "T").indices == ()
    bets = "−1 or below: sit out · 0 to +1: $10 · +2: $25 · +3 or above: $37.50"
    assert says(chart_pdf(sheet), "Insure at +3 or above", "surrender comes first", bets)


def test_the_best_bets_are_the_counting_pages(qtbot, window):
    plan = Plan(indices=0, rounds=max(FEWEST_ROUNDS, 300_000), seed=7, spread=12, sit_out=True)
    window.session.history("counting").apply(plan, "plan")
    dialog = open_dialog(qtbot, window)
    qtbot.keyClick(dialog.bets, Qt.Key.Key_Space)
    assert dialog.progress.isVisible()
    assert not dialog.print_button.isEnabled()
    qtbot.mouseClick(dialog.progress.stop_button, Qt.MouseButton.LeftButton)
    assert not settled(qtbot, dialog).notes
    sheet = tick(qtbot, dialog, dialog.bets)
    dialog.reject()
    window.go_to("counting")
    answers = window.page.answers
    qtbot.waitUntil(lambda: answers.simulation.done == plan.rounds, timeout=60_000)
    assert sheet.notes[-1] == with_bets(sheet, Ramp.of(answers.bets.bets), plan).notes[-1]


@needs_poppler
def test_print_sends_the_pages_or_says_why_not(qtbot, window, tmp_path, monkeypatch):
    paths = iter([tmp_path / "missing" / "out.pdf", tmp_path / "out.pdf"])

    def choose_a_file(chooser):
        chooser.printer().setOutputFileName(str(next(paths)))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_file)
    dialog = open_dialog(qtbot, window)
    qtbot.mouseClick(dialog.print_button, Qt.MouseButton.LeftButton)
    assert dialog.status.text().startswith("Could not print to ")
    qtbot.mouseClick(dialog.print_button, Qt.MouseButton.LeftButton)
    assert says((tmp_path / "out.pdf").read_bytes(), "Strategy chart", "Surrender, else hit")
    assert not dialog.isVisible()


def read_cell(cell, count):
    """What a reader who follows the key does with two cards."""
    called = set(re.findall("[A-Z]", cell.code.upper()))
    for letter, sign, number in re.findall(r"(\w)([≥<])(\S+)", " ".join(cell.indices)):
        holds = (count >= int(number.replace("−", "-"))) == (sign == "≥")
        called = called | {letter} if holds else called - {letter}
    return next((letter for letter in "RPDS" if letter in called), "H")


@pytest.mark.parametrize("game", [GAME, PRESETS["spanish-21"].game], ids=["strip", "spanish"])
def test_every_index_reads_as_it_is_played_and_fits_the_paper(qapp, game):
    chosen = chosen_indices(Plan().game(game.decks, game.rules), "all", Control())
    chart = played_strategy(game.shoe, game.rules)
    charted = ChartedGame(analyze_chart(game.shoe, game.rules), game.shoe, game.rules)
    sheet = with_indices(ChartSheet(charted, View.TOTALS), chosen, chart, "")
    assert len(sheet.indexed) > 100
    letters = {"surrender": "R", "split": "P", "double": "D", "stand": "S", "hit": "H"}
    counts = range(-20, 21)
    for count, played in zip(counts, chosen.strategies(chart, counts), strict=True):
        for row in ROWS:
            for up in Value:
                first = letters[played.plays[row, up].actions[0].value]
                if cell := sheet.indexed.get((row.section, row.name, up.symbol)):
                    assert read_cell(cell, count) == first, (row, up, count)
                else:
                    assert played.plays[row, up].actions[0] is chart.plays[row, up].actions[0]
    for paper in (QSizeF(612, 792), QSizeF(595, 842)):
        for pocket in (False, True):
            for leaf in leaves(replace(sheet, pocket=pocket), paper):
                assert leaf.content.height * leaf.unit <= paper.height() - 30
