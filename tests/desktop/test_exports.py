import json
import re
import shutil
import subprocess
from itertools import pairwise

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QColor, QGuiApplication, QImage, qGray
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from upcard import Rules, Shoe, analyze_chart
from upcard.blackjack.strategy.layout import View
from upcard.exports.strategy_tables import ChartedGame
from upcard.exports.tables import ExportTable
from upcard_desktop.dialogs.messages import MessageDialog
from upcard_desktop.exports.chart_files import chart_pdf, chart_png
from upcard_desktop.exports.chart_sheet import ChartSheet, Notes
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.exports.strips import INKS
from upcard_desktop.theme import DARK, Tone, use_colors

NOTES = Notes("<b>Indices</b>", [f"Entry number {number}" for number in range(8)])


@pytest.fixture(scope="module")
def game():
    shoe, rules = Shoe.decks(6).without("5 K"), Rules(surrender="late", hit_soft_17=True)
    return ChartedGame(analyze_chart(shoe, rules), shoe, rules)


@pytest.mark.parametrize(("locale", "size"), [("en_US", (612, 792)), ("en_GB", (595, 842))])
def test_the_pdf_is_one_page_of_the_local_paper(game, locale, size):
    usual = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        pdf = chart_pdf(ChartSheet(game, View.HANDS, notes=[NOTES]))
    finally:
        QLocale.setDefault(usual)
    (page,) = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf)
    assert tuple(map(float, page)) == size


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize(("view", "row"), [(View.TOTALS, "17"), (View.HANDS, "10,7")])
def test_the_pdf_states_its_game_chart_and_notes(game, view, row):
    pdf = chart_pdf(ChartSheet(game, view, notes=[NOTES]))
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=pdf).decode()
    text = " ".join(text.split())
    stated = ("H17", "late surrender", "310 cards", "5: 23", "CDP1", "Surrender, else stand")
    for part in (*stated, f"{row} {'S ' * 9}Rs", NOTES.title, NOTES.paragraphs[-1]):
        assert part in text


def test_the_actions_print_as_different_greys():
    greys = sorted(qGray(QColor(fill).rgb()) for fill, _ in INKS.values())
    assert min(lighter - darker for darker, lighter in pairwise(greys)) >= 30


@pytest.mark.parametrize("view", View)
def test_the_png_is_on_white_in_a_dark_window(game, view):
    use_colors(DARK)
    image = QImage.fromData(chart_png(ChartSheet(game, view)))
    points = [(x, y) for x in range(0, image.width(), 15) for y in range(0, image.height(), 15)]
    assert image.pixelColor(0, 0).name() == "#ffffff"
    assert {image.pixelColor(*at).name() for at in points} >= {fill for fill, _ in INKS.values()}


@pytest.fixture
def page(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(ExportMenu, "_folder", str(tmp_path))
    page = QWidget()
    page.menu, page.reports = ExportMenu(page), []
    page.menu.reported.connect(lambda *report: page.reports.append(report))
    page.table = ExportTable(title="Edges", context={"rules": "S17"}, columns=["ev"], rows=[[0.25]])
    page.submenu = page.menu.add_table("Edges", "edges", lambda: page.table)
    qtbot.addWidget(page)
    page.show()
    return page


def choose(page, text):
    next(action for action in page.submenu.actions() if action.text() == text).trigger()
    return page.findChild(QFileDialog)


def type_name(qtbot, dialog, name):
    box = dialog.findChild(QLineEdit, "fileNameEdit")
    box.clear()
    qtbot.keyClicks(box, name)
    dialog.accept()


def test_a_file_gets_its_suffix_and_the_figures_of_the_click(qtbot, page, tmp_path):
    dialog = choose(page, "JSON…")
    page.table = None
    type_name(qtbot, dialog, "mine")
    assert json.loads((tmp_path / "mine.json").read_text())["rows"] == [{"ev": 0.25}]
    assert page.reports == [("Saved mine.json.", Tone.MUTED)]


@pytest.mark.parametrize(
    ("typed", "saved"), [("a.json", "a.json.csv"), ("v1.2", "v1.2.csv"), ("A.CSV", "A.CSV")]
)
def test_a_name_never_belies_the_format(qtbot, page, tmp_path, typed, saved):
    type_name(qtbot, choose(page, "CSV…"), typed)
    assert page.reports == [(f"Saved {saved}.", Tone.MUTED)]
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == [saved]


def test_an_added_suffix_replaces_no_file_unasked(qtbot, page, tmp_path):
    (old := tmp_path / "a.json.csv").write_text("mine")
    type_name(qtbot, choose(page, "CSV…"), "a.json")
    assert old.read_text() == "mine"
    page.findChild(MessageDialog).accept()
    assert "0.25" in old.read_text()


def test_a_failure_is_reported_with_its_cause(qtbot, page):
    type_name(qtbot, choose(page, "CSV…"), "missing/edges.csv")
    assert page.reports == [("Could not save edges.csv: the folder does not exist.", Tone.BAD)]


def test_a_table_copies_as_text(page):
    choose(page, "Copy as text")
    assert QGuiApplication.clipboard().text() == "Edges\nrules\tS17\n\nev\n0.25\n"


def test_figures_that_are_out_of_date_are_not_exported(page):
    table, page.table = page.table, None
    assert choose(page, "CSV…") is None
    assert page.reports == [("Nothing was exported: there are no current figures.", Tone.WARNING)]
    for current in (None, table):
        page.table = current
        page.menu.popup(page.pos())
        assert page.menu.actions()[0].isEnabled() == (current is not None)
        page.menu.close()
