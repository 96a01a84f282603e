"""The checks themselves. Each works the real window, and returns what it saw or raises."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from upcard import analyze_chart
from upcard.blackjack._kernel.dealer import LEVELS
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.table import Table
from upcard.documents.atomic import write_atomically
from upcard.documents.document import SUFFIX, Document
from upcard.exports.strategy_tables import ChartedGame
from upcard.notation import parse_cards
from upcard.practice.items import Item
from upcard.practice.store import ProgressStore
from upcard.shoe import Shoe
from upcard_desktop.exports.chart_files import chart_pdf, print_sheet
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.jobs import Job
from upcard_desktop.pages.catalog import PAGES
from upcard_desktop.self_check.known import CASES, Case
from upcard_desktop.self_check.report import Failure
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.rank_row import RankRow
from upcard_desktop.window import MainWindow

_POLL_MS = 10
# A page may pause between one job and the next, but never for this long.
_MOST_IDLE_POLLS = 100
_LEAST_PDF_BYTES = 4500  # a blank page takes about 3,100


def checks(window: MainWindow, scratch: Path) -> Iterator[tuple[str, Callable[[], str]]]:
    yield "Core", lambda: f"vector level {LEVELS[-1]}"
    yield "Icon", partial(_check_icon, window)
    for entry in PAGES:
        yield f"{entry.title} page", partial(_check_page, window, entry.module)
    yield "Zoom", partial(_check_zoom, window)
    yield "PDF export", partial(_check_pdf, scratch / "chart.pdf")
    yield "Printing", partial(_check_printing, scratch / "printed.pdf")
    yield "Save and open", partial(_check_saving, window, scratch / f"work{SUFFIX}")
    yield "Progress store", partial(_check_progress, scratch / "progress")


def _check_icon(window: MainWindow) -> str:
    if window.windowIcon().pixmap(32).isNull():
        raise Failure("it cannot be drawn; Qt's SVG plug-in may be missing")
    return "drawn"


def _check_zoom(window: MainWindow) -> str:
    densities = []
    for level in (1.0, 2.0, None):
        window.zoom.choose(level)
        densities.append(window.devicePixelRatioF())
    if densities[1] != 2 * densities[0]:
        raise Failure("this version of Qt did not change its scale")
    return "200%"


def _check_page(window: MainWindow, module: str) -> str:
    cases = CASES.get(module, ())
    if not cases or not all(case.shows for case in cases):
        raise Failure("it has no known values in self_check/known.py")
    window.go_to(module)
    for case in cases:
        _set_up(window, case)
        _expect(window.page, case.shows)
    return "; ".join(text for case in cases for text in case.shows)


def _check_pdf(path: Path) -> str:
    write_atomically(path, chart_pdf(_sheet()))
    return _check_chart_in(path)


def _check_printing(path: Path) -> str:
    printer = QPrinter()
    printer.setOutputFileName(str(path))
    printer.setFullPage(True)
    if not print_sheet(_sheet(), printer):
        raise Failure("Qt could not print to a file")
    return _check_chart_in(path)


def _sheet() -> ChartSheet:
    shoe, rules = Shoe.decks(1), Rules()
    return ChartSheet(ChartedGame(analyze_chart(shoe, rules), shoe, rules), View.TOTALS)


def _check_chart_in(path: Path) -> str:
    data = path.read_bytes()
    whole = data.startswith(b"%PDF-") and data.rstrip().endswith(b"%%EOF")
    if not whole or len(data) < _LEAST_PDF_BYTES:
        raise Failure(f"the {len(data):,} bytes written are not a chart")
    return f"{len(data):,} bytes"


def _check_saving(window: MainWindow, path: Path) -> str:
    case = CASES["table"][-1]
    window.go_to("table")
    _set_up(window, case)
    document = window.session.work.document
    # As if the work had been opened from here, so that Save asks for no name.
    window.session.mark_saved(Document(), path)
    window.files.save()
    if not path.is_file():
        raise Failure("no file was saved")
    window.session.start(Document(), None)
    window.files.open(path)
    if window.session.work.document != document:
        raise Failure("the work that was opened is not the work that was saved")
    _expect(window.page, case.shows)
    return "the same work came back"


def _check_progress(folder: Path) -> str:
    with closing(ProgressStore(folder)) as store:
        store.record_answer(Item("hard 16 v T", "hit"), False, 0.5, drilled=True)
        notice = store.notice
    with closing(ProgressStore(folder)) as store:
        if [each.misses for each in store.memories().values()] != [1]:
            raise Failure(notice or "the answer that was saved did not come back")
    return "an answer came back"


def _set_up(window: MainWindow, case: Case) -> None:
    """By menu items and buttons: keys would need the focus, which another window may take."""
    game = Game(case.decks, case.rules)
    window.session.start(
        Document(game=game, table=Table(start=game.pack), sections=case.sections), None
    )
    page = window.page
    for box in page.findChildren(QLineEdit):
        if box.isVisible() and box.accessibleName() in case.typed:
            box.setText(case.typed[box.accessibleName()])
            box.returnPressed.emit()
    items = {action.iconText(): action for action in page.menu_actions()}
    for name in case.choose:
        if name not in items:
            raise Failure(f"its menu has no item {name}")
        items[name].trigger()
    for card in parse_cards(case.cards):
        row = next((row for row in page.findChildren(RankRow) if row.isVisible()), None)
        if row is None:
            raise Failure("it has no cards to click")
        row.buttons[card].click()


def _expect(page: QWidget, texts: tuple[str, ...]) -> None:
    """Wait until the page's workers are at rest and it shows `texts`."""
    idle = 0
    while True:
        _run_events()
        idle = 0 if any(job.busy for job in page.findChildren(Job)) else idle + 1
        # Twice at rest: the end of one job may start the next, and the last has to be painted.
        if idle < 2:
            continue
        shown = _shown(page)
        missing = [text for text in texts if text not in shown]
        if not missing:
            return
        if idle > _MOST_IDLE_POLLS:
            figures = [text for text in shown if "%" in text or "$" in text]
            raise Failure(
                f"expected {'; '.join(missing)}, but saw {'; '.join(figures[:12] or shown)}"
            )


def _shown(page: QWidget) -> list[str]:
    texts = []
    for widget in page.findChildren(QWidget):
        if widget.isVisible() and getattr(widget, "tone", None) is not Tone.STALE:
            texts.append(widget.text() if isinstance(widget, QLabel) else widget.accessibleName())
    return [text for text in dict.fromkeys(texts) if text]


def _run_events() -> None:
    loop = QEventLoop()
    QTimer.singleShot(_POLL_MS, loop.quit)
    loop.exec()
