"""This build beside another: python -m tests.benchmarks.release FOLDER

FOLDER holds the other build's `upcard` package, compiled. The two take turns, each in a process
of its own, and the figure is the median of the ratios.
"""

import os
import statistics
import subprocess
import sys
from pathlib import Path

import upcard

WORKER = """
import sys, time
from dataclasses import replace
from upcard import *
from upcard.blackjack.hand import cached_hand
from upcard.blackjack.round import cached_edge

american = Rules(peek="ace_and_ten", double_after_split=True, max_hands=4)
cdz, default = replace(american, split_strategy="cdz"), Rules()
for line in sys.stdin:
    work = compile(line, "case", "exec")
    for _ in range(2):
        cached_hand.cache_clear(), cached_edge.cache_clear()
        started = time.perf_counter()
        exec(work)
    print(time.perf_counter() - started, flush=True)
"""
CASES = {
    "analyze_round(Shoe.decks(6), american, threads=1)": 100,
    "analyze_round(Shoe.decks(6), cdz, threads=1)": 100,
    "analyze_round(Shoe.decks(1), default, threads=1)": 100,
    "analyze_hand(Shoe.decks(8), american, '2', '2 2')": 100,
    "analyze_hand(Shoe.decks(8), american, 'T', 'T 6')": 100,
    "analyze_chart(Shoe.decks(6), american, threads=1)": 20,
    "simulate(6, american, rounds=10**7, threads=1)": 7,
    "simulate(6, american, rounds=10**7, threads=1, indices=20)": 7,
}


def start(folder):
    return subprocess.Popen(
        [sys.executable, "-c", WORKER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"},
    )


def seconds(worker, case):
    print(case, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main():
    with start(sys.argv[1]) as theirs, start(Path(upcard.__file__).parents[1]) as ours:
        for case, turns in CASES.items():
            ratios = [seconds(ours, case) / seconds(theirs, case) for _ in range(turns)]
            print(f"{statistics.median(ratios):5.2f}  {case}")


if __name__ == "__main__":
    main()
