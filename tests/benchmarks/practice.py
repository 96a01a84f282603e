"""Times the Practice page's keys, on Linux with a display: python -m tests.benchmarks.practice"""

import os
import statistics
import tempfile
import time

from tests.benchmarks.window import open_window

ROUNDS = 300


def main():
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from upcard import Rules
    from upcard.blackjack.rules.game import Game
    from upcard.blackjack.rules.hands import Action
    from upcard.blackjack.table.offers import Offer
    from upcard.blackjack.table.replay import Call

    application, window = open_window()
    window.go_to("practice")
    rules = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
    window.session.game.change(Game(8, rules), window.page.undo_stack)
    tab = window.page.tab
    for others in (0, 6):
        tab.options.menus["others"].setCurrentIndex(others)
        started = time.perf_counter()
        tab.options.changed.emit()
        print(f"Seating {others} others: {1000 * (time.perf_counter() - started):.0f} ms")
        times = []
        for _ in range(ROUNDS):
            QTest.qWait(10)
            started = time.perf_counter()
            QTest.keyClick(tab, Qt.Key.Key_Space)
            application.processEvents()
            times.append(1000 * (time.perf_counter() - started))
            while offer := tab.shoes.dealer.offer:
                tab.felt.chosen.emit(Action.STAND if offer is Offer.PLAY else Call.DECLINE)
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"From Space to a painted hand: median {median:.1f} ms, 95th percentile {slow:.1f} ms"
        )
    window.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["UPCARD_HOME"] = home
        main()
