from tests.desktop.test_printing import needs_poppler, open_dialog, says, square, tick
from upcard.blackjack.rules.presets import PRESETS
from upcard.blackjack.table import Sitting
from upcard.counting.plan import Plan
from upcard_desktop.exports.chart_files import chart_pdf


@needs_poppler
def test_the_indices_in_use_print_under_the_chart(qtbot, window):
    window.history.apply(Sitting.fresh(PRESETS["six-deck"].game), "rules")
    plans = window.session.history("counting")
    dialog = open_dialog(qtbot, window)
    assert not says(chart_pdf(dialog.preview.sheet), "Indices")
    sheet = tick(qtbot, dialog, dialog.indices)
    assert says(chart_pdf(sheet), "Count: Hi-Lo", "rounded down")
    assert square(sheet, 0, "16", "T").indices == ("S≥0",)
    assert says(chart_pdf(sheet), "S≥0", "Insure at +3 or above")
    assert len(sheet.indexed) >= 15
    dialog.reject()

    plans.apply(Plan(title="KO", indices=5, start=7), "count")
    qtbot.waitUntil(lambda: window.findChild(type(dialog)) is None)
    dialog = open_dialog(qtbot, window)
    sheet = (
        dialog.preview.sheet if dialog.indices.isChecked() else tick(qtbot, dialog, dialog.indices)
    )
    assert says(chart_pdf(sheet), "Count: KO", "running count from +7")
    assert 0 < len(sheet.indexed) < 10
