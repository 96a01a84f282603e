"""Times the real window, on Linux with a display: python -m tests.benchmarks.window"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLICKS = 10_000
STARTS = 5
HARDEST_HANDS = 100


def open_window():
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from upcard_desktop.window import MainWindow

    application = QApplication([])
    window = MainWindow()
    window.show()
    QTest.qWaitForWindowExposed(window)
    application.processEvents()
    return application, window


def megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def seconds_to_start():
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", __spec__.name, "--open"], stdout=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        return time.perf_counter() - started


class Clicker:
    def __init__(self, application, page):
        self.application = application
        self.page = page

    def click(self, widget):
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest

        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)

    def wait_until(self, done):
        from PySide6.QtCore import QEventLoop

        self.application.processEvents()
        while not done():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        # The turn of the loop that paints.
        self.application.processEvents()

    def settle(self):
        self.wait_until(lambda: not self.page.answers.busy)

    def hardest_hand(self):
        """Seconds from the click that completes 2,2 against 2 until its numbers are painted."""
        from upcard import Rules
        from upcard.blackjack.hand import cached_hand
        from upcard.blackjack.round import cached_edge
        from upcard.blackjack.rules.game import Game
        from upcard.blackjack.table import Sitting
        from upcard.cards import Rank

        rules = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
        self.page.history.apply(Sitting.fresh(Game(8, rules)).deal_all([Rank.TWO] * 2), "deal")
        self.settle()
        cached_hand.cache_clear()
        cached_edge.cache_clear()
        started = time.perf_counter()
        self.click(self.page.shoe.ranks.buttons[Rank.TWO])
        self.wait_until(lambda: self.page.answer.analysis is not None)
        return time.perf_counter() - started

    def play(self, clicks, chance):
        from PySide6.QtCore import QEvent

        for _ in range(clicks):
            table = self.page.sitting
            if table.table.left.size < 100:
                self.click(self.page.shuffle_button)
            elif table.outcomes is not None:
                self.click(self.page.next_round_button)
            else:
                self.click(chance.choice(list(self.page.shoe.ranks.buttons.values())))
            self.settle()
            self.application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def solve_higher_lower(application, window):
    """Every page, then the two solves that take the most memory, and what is left of each."""
    import resource
    from dataclasses import replace

    from upcard.higher_lower.money_game import MoneyGame
    from upcard.higher_lower.scenario import Game, Scenario
    from upcard_desktop.asking import Answer

    for module in ("strategy", "two_card", "counting"):
        window.go_to(module)
        Clicker(application, window.page).wait_until(
            lambda: not any(answer.busy for answer in window.page.findChildren(Answer))
        )
    window.page.tabs.setCurrentIndex(1)  # a plot
    application.processEvents()
    fresh = Scenario()
    for name, scenario in (
        ("Money Cards, 1986", replace(fresh, game=Game.MONEY_CARDS, money=MoneyGame("1986"))),
        (
            "a row of 12",
            replace(fresh, game=Game.ROW, row=replace(fresh.row, calls=12, change=True)),
        ),
    ):
        window.go_to("higher_lower")
        clicker = Clicker(application, window.page)
        window.page.history.reset(scenario)
        clicker.settle()
        window.go_to("table")
        clicker.settle()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
        print(f"Memory with {name}: peak {peak:.0f} MB, and {megabytes():.0f} MB on leaving")


def measure():
    start = statistics.median(seconds_to_start() for _ in range(STARTS))
    print(f"Start to window, median: {start:.2f} s")
    application, window = open_window()
    print(f"Memory at start: {megabytes():.0f} MB")
    clicker = Clicker(application, window.page)
    times = sorted(clicker.hardest_hand() * 1000 for _ in range(HARDEST_HANDS))
    print(
        f"Click to numbers, 2,2 against 2: median {statistics.median(times):.1f} ms, "
        f"95th percentile {times[len(times) * 95 // 100]:.1f} ms"
    )
    chance = random.Random(1)
    for quarter in range(1, 5):
        clicker.play(CLICKS // 4, chance)
        print(f"Memory after {CLICKS * quarter // 4:,} clicks: {megabytes():.0f} MB")
    solve_higher_lower(application, window)
    window.close()


if __name__ == "__main__":
    if "--open" in sys.argv:
        _, opened = open_window()
        print("open", flush=True)
        opened.close()
    else:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
            measure()
