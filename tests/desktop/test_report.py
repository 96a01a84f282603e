import shutil
import subprocess

import pytest
from PySide6.QtGui import QImage

from upcard.exports.tables import Described, ExportTable
from upcard_desktop.exports.plot_pictures import plot_pictures
from upcard_desktop.exports.report import Facts, Heading, Report, report_pdf
from upcard_desktop.theme import DARK, use_colors
from upcard_desktop.widgets.plot import Axis, Drawing, Line

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")

MARKUP = '<b>A&amp;B</b> <img src="x"> <!--'
RISING = Drawing(Axis("Across", 0, 4, str), Axis("Up", 0, 4, str), [Line([0, 4], [0, 4])], [])


def pages_of(report):
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=report_pdf(report))
    return [" ".join(page.split()) for page in text.decode().split("\f")[:-1]]


def test_markup_stays_text_wherever_it_is_put():
    table = ExportTable(
        title=MARKUP, context={"a_name": Described(MARKUP, 0)}, columns=[MARKUP], rows=[[MARKUP]]
    )
    (page,) = pages_of(Report(MARKUP, [Heading(MARKUP), MARKUP, Facts({"Name": MARKUP}), table]))
    assert page.count(MARKUP) == 9
    assert "A name" in page


def test_a_long_table_loses_no_row_and_repeats_its_header():
    rows = [[f"row{number}x", number / 3, None, True] for number in range(120)]
    table = ExportTable(title="T", context={}, columns=["the_row", "b", "c", "d"], rows=rows)
    pages = pages_of(Report("Long", [table]))
    assert len(pages) > 2
    assert all("The row B C D" in page for page in pages)
    assert pages[-1].endswith(f"Page {len(pages)} of {len(pages)}")
    assert all("".join(pages).count(row[0]) == 1 for row in rows)
    assert "row1x 0.333333 yes" in pages[0]


@pytest.mark.parametrize("lines", range(38, 50, 2))
def test_a_heading_stays_with_what_follows_it(lines):
    pages = pages_of(Report("Title", [*["Filler"] * lines, Heading("Head"), "Body"]))
    assert any("Head Body" in page for page in pages)


def test_the_dark_theme_changes_nothing():
    def drawn():
        pdf = report_pdf(Report("Title", ["Words", Facts({"A": "b"}), plot_pictures(RISING)]))
        return QImage.fromData(subprocess.check_output(["pdftoppm", "-r", "40", "-"], input=pdf))

    light = drawn()
    use_colors(DARK)
    assert drawn() == light
    inks = [light.pixelColor(x, y) for x in range(light.width()) for y in range(150)]
    assert any(ink.blue() > ink.red() + 40 for ink in inks)
