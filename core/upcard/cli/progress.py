"""Progress for long commands, on standard error and only when a person is watching."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from upcard.control import Control
from upcard.figures import percent

INTERVAL = 0.2
_BAR_WIDTH = 24


@contextmanager
def shown_progress(work: str) -> Iterator[Control]:
    """A Control that keeps one line up to date, and wipes it at the end."""
    line = ""
    due = time.monotonic() + INTERVAL

    def show(done: float) -> None:
        nonlocal line, due
        if time.monotonic() >= due:
            due = time.monotonic() + INTERVAL
            bar = ("#" * int(done * _BAR_WIDTH)).ljust(_BAR_WIDTH, "-")
            line = f"{work} [{bar}] {percent(done, 0):>4} (Ctrl+C stops)"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield Control(show if sys.stderr.isatty() else None)
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
