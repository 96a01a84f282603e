"""Times `upcard two-card` on random cases, start-up included: python -m tests.benchmarks.two_card

Peak memory is read from the system, so this needs Linux.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RANKS = "A23456789TJQK"
LAYOUTS = {"two lines a case": "{}\n{} {} {}\n", "CSV": "{},{},{},{}\n", "one line": "{} {} {} {} "}


def write_cases(path, layout, count):
    chance = random.Random(1)
    with path.open("w") as file:
        for _ in range(count):
            file.write(layout.format(chance.randint(1, 10), *chance.choices(RANKS, k=3)))


def measure(path):
    started = time.perf_counter()
    command = [sys.executable, "-m", "upcard", "two-card", path]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.txt")
        for name, layout in LAYOUTS.items():
            for count in (250_000, 1_000_000):
                write_cases(path, layout, count)
                wall, cpu, peak = measure(path)
                print(f"{name:18}{count:>10,} cases {wall:6.2f} s {cpu:6.2f} s CPU {peak:5.0f} MB")


if __name__ == "__main__":
    main()
