import shutil
import subprocess

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.desktop.test_strategy import Reader
from upcard.counting.plan import Plan

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


@pytest.fixture
def reader(qtbot, window):
    return Reader(qtbot, window)


def ask_for_pdf(reader):
    reader.page.exports.actions()[0].menu().actions()[0].trigger()
    return next((each for each in reader.page.findChildren(QFileDialog) if each.isVisible()), None)


def printed(reader, path):
    reader.settle()
    dialog = ask_for_pdf(reader)
    dialog.fileSelected.emit(str(path))
    dialog.close()
    text = subprocess.check_output(["pdftotext", "-layout", path, "-"]).decode()
    assert text.count("\f") == 1
    return " ".join(text.split())


def test_the_indices_in_use_print_under_the_chart(reader, tmp_path):
    path = tmp_path / "chart.pdf"
    text = printed(reader, path)
    for part in ("Hi-Lo indices", "rounded down", "Insure at +3", "Stand 16 v 10 at 0 or above"):
        assert part in text
    assert (text.count("or above"), "cards left" in text, "Only" in text) == (20, False, False)

    reader.type("5")
    reader.page.plan.apply(Plan(title="KO", indices=1000), "count")
    assert ask_for_pdf(reader) is None
    text = printed(reader, path)
    for part in ("KO indices", "running count from −20", "for the cards left", "Only 45 of"):
        assert part in text

    reader.page.plan.apply(Plan(indices=0), "count")
    assert "indices" not in printed(reader, path)
