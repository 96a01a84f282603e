"""Times many shoes, and measures the command's memory: python -m tests.benchmarks.batch [SHOES]

Each time is also given as a ratio to a plain loop over `analyze_round`. Memory needs POSIX.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.core import game
from upcard import Shoe, analyze_round, analyze_shoes

FLAGS = "--peek ace_and_ten --double-after-split --max-hands 4 --split-strategy cdz"
# A child's peak memory starts at its parent's, so a small process must stand between.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def depleted_shoes(count):
    """Six decks, with half of the cards dealt."""
    return np.random.default_rng(1).multivariate_hypergeometric(Shoe.decks(6).counts, 156, count)


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def run_command(folder, name):
    """The peak memory, in megabytes."""
    command = [sys.executable, "-m", "upcard", "batch", f"{name}.csv", "--output", f"{name}.out"]
    peak = subprocess.check_output(
        [sys.executable, "-c", PEAK, *command, *FLAGS.split()],
        cwd=folder,
        stderr=subprocess.DEVNULL,
    )
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shoes", type=int, nargs="?", default=10_000)
    shoes, rules = depleted_shoes(parser.parse_args().shoes), game()
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in {"all": shoes, "tenth": shoes[::10]}.items():
            np.savetxt(Path(folder, f"{name}.csv"), rows, "%d", ",")
        peaks = []
        cases = {
            "a loop, one thread": lambda: [
                analyze_round(Shoe.from_counts(counts), rules, threads=1) for counts in shoes
            ],
            "analyze_shoes, one thread": lambda: analyze_shoes(shoes, rules, threads=1),
            "analyze_shoes, all cores": lambda: analyze_shoes(shoes, rules),
            "the command, all cores": lambda: peaks.append(run_command(folder, "all")),
            "the command, all done before": lambda: run_command(folder, "all"),
        }
        times = {name: timed(work) for name, work in cases.items()}
        for name, seconds in times.items():
            ratio = times["a loop, one thread"] / seconds
            print(f"{name:<30}{len(shoes) / seconds:8,.0f} shoes/s, {ratio:.2f} x the speed")
        tenth = run_command(folder, "tenth")
        print(f"peak memory: {peaks[0]:.1f} MB, and {tenth:.1f} MB for a tenth of the shoes")


if __name__ == "__main__":
    main()
