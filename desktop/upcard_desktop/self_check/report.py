"""The report. Each line is written at once, so that a crash leaves what came before."""

import logging
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from upcard_desktop.faults.log import write_to


class Failure(Exception):
    """A check has found something wrong, and says what."""


class Report(logging.Handler):
    """Also a log handler: an error in a slot or a worker fails the check that is under way."""

    def __init__(self, file: TextIO | None) -> None:
        super().__init__(logging.WARNING)
        self.failed = False
        self._file = file
        self._step = ""
        self._step_failed = False
        self._said: set[str] = set()

    def say(self, line: str) -> None:
        for stream in (sys.stdout, self._file):
            write_to(stream, line + "\n")

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Whatever goes wrong inside is reported under this name, and goes no further."""
        self._step, self._step_failed = name, False
        try:
            yield
        except Failure as failure:
            self._fail(str(failure))
        except Exception:
            self._fail(traceback.format_exc())

    def saw(self, detail: str) -> None:
        if not self._step_failed:
            self.say(f"ok      {self._step}: {detail}")

    def finish(self) -> int:
        self.say("Self-check FAILED." if self.failed else "Self-check passed.")
        return int(self.failed)

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno < logging.ERROR:
            self._say_once(f"note    {record.getMessage()}")
            return
        self._fail(self.format(record))
        if record.levelno >= logging.CRITICAL:
            # Qt is about to abort, as when there is no display.
            os._exit(self.finish())

    def _fail(self, reason: str) -> None:
        self.failed = self._step_failed = True
        self._say_once(f"FAILED  {self._step}: {reason.rstrip()}")

    def _say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            self.say(line)
