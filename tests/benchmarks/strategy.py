"""Times the Strategy page, on Linux with a display: python -m tests.benchmarks.strategy"""

import os
import statistics
import tempfile
import time

from tests.benchmarks.window import Clicker, open_window

CLICKS = 60


def time_edits(page, clicker):
    """From a key on the My chart tab to the new edge. No two charts are the same."""
    from PySide6.QtTest import QTest

    page.board.tabs.setCurrentWidget(page.own)
    page.own.sources.best()
    clicker.wait_until(lambda: page.answers.played.value is not None)
    grid = page.own.editor.grids["hard"]
    grid.setCurrentIndex(grid.cells.index(4, 0))
    taken = []
    for _ in range(CLICKS):
        clicker.settle()
        key = "h" if grid.currentIndex().data() == "S" else "s"
        started = time.perf_counter()
        QTest.keyClick(grid, key)
        clicker.wait_until(lambda: not page.answers.played.pending)
        taken.append((time.perf_counter() - started) * 1000)
    return taken


def measure():
    from upcard import Rules
    from upcard.blackjack.round import cached_edge
    from upcard.blackjack.rules.game import Game
    from upcard.blackjack.table import Seat, Sitting
    from upcard.cards import Rank
    from upcard_desktop.pages.strategy.answers import cached_chart

    application, window = open_window()
    rules = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4, surrender="late")
    table = Sitting.fresh(Game(8, rules))
    window.history.apply(table, "rules")
    Clicker(application, window.page).settle()

    started = time.perf_counter()
    window.sidebar.pages.setCurrentRow(1)
    page = window.page
    clicker = Clicker(application, page)
    clicker.wait_until(lambda: page.answers.chart.quick.value is not None)
    print(f"First visit to chart, with imports: {(time.perf_counter() - started) * 1000:.0f} ms")

    stages = {
        "chart and edges": page.answers.chart.quick,
        "effects of removal": page.answers.removal,
        "rule changes": page.answers.rule_changes,
    }
    times = {name: [] for name in stages}
    for click in range(CLICKS):
        table = table.deal(Rank(click % len(Rank) + 1), Seat.OTHERS)
        window.history.apply(table, "card")
    for _ in range(CLICKS):
        clicker.settle()
        cached_chart.cache_clear()
        cached_edge.cache_clear()
        started = time.perf_counter()
        clicker.click(page.top_bar.undo_buttons.undo)
        for name, answer in stages.items():
            clicker.wait_until(lambda answer=answer: not answer.pending)
            times[name].append((time.perf_counter() - started) * 1000)
    times["the edge of an edited chart"] = time_edits(page, clicker)
    for name, taken in times.items():
        print(
            f"Click to {name}, eight decks: median {statistics.median(taken):.0f} ms, "
            f"95th percentile {sorted(taken)[CLICKS * 95 // 100]:.0f} ms"
        )
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        measure()
