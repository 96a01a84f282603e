"""Times the progress store after 100,000 answers in a year: python -m tests.benchmarks.progress"""

import random
import tempfile
import time
from contextlib import closing

from upcard.blackjack.rules.game import Game
from upcard.practice.lessons import chart_lessons
from upcard.practice.progress import chart_progress
from upcard.practice.store import ProgressStore

ANSWERS, YEAR = 100_000, 365 * 86_400


def timed(name, work, times=1):
    started = time.perf_counter()
    for _ in range(times):
        result = work()
    print(f"{name:20}{(time.perf_counter() - started) / times * 1000:8.2f} ms")
    return result


def main():
    game, chance, now = Game(6), random.Random(1), time.time()
    items = [each.item for each in chart_lessons(game)]
    times = [now]
    with tempfile.TemporaryDirectory() as folder:
        with closing(ProgressStore(folder, lambda: times[0])) as store:

            def answer():
                times[0] += YEAR / ANSWERS
                right = chance.random() < 0.9
                store.record_answer(chance.choice(items), right, 0.1 * (not right), True)

            timed("An answer, mean", answer, ANSWERS)
            timed("An answer, after", answer, 1000)
        with closing(timed("Opening", lambda: ProgressStore(folder))) as store:
            timed("Starting a drill", store.memories)
            record = timed("Reading it all", store.read)
            timed("The figures", lambda: chart_progress(record, game, None, times[0]))


if __name__ == "__main__":
    main()
