"""Progress for long commands, on standard error and only when a person is watching."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from upcard.control import Control
from upcard.figures import percent

INTERVAL = 0.2
_BAR_WIDTH = 24


@contextmanager
def shown_progress(work: str, *, hidden: bool = False) -> Iterator[Control]:
    """A Control that keeps one line up to date, and wipes it at the end. Ctrl+C cancels it."""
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
        control = Control(show if sys.stderr.isatty() and not hidden else None)
        with _cancelled_by_interrupt(control):
            yield control
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def _cancelled_by_interrupt(control: Control) -> Iterator[None]:
    """Ctrl+C reaches only the main thread, which would then wait for the others to finish."""
    usual = signal.getsignal(signal.SIGINT)
    if not callable(usual) or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(number: int, frame: FrameType | None) -> None:
        control.cancel()
        usual(number, frame)

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
