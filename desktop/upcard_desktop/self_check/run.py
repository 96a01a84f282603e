"""Runs the checks away from the user's files, and within a time limit."""

import faulthandler
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from upcard import __version__
from upcard_desktop.faults.log import errors_sent_to, write_to
from upcard_desktop.self_check.report import Report

TIME_LIMIT = 120  # seconds


def self_check(report_path: Path | None) -> int:
    """The exit status. This takes the process over, so nothing else may be run after it."""
    with ExitStack() as stack:
        try:
            file = (
                stack.enter_context(report_path.open("w", encoding="utf-8"))
                if report_path
                else None
            )
        except OSError as error:
            write_to(
                sys.stderr, f"The report cannot be written to {report_path}: {error.strerror}\n"
            )
            return 1
        report = Report(file)
        report.say(f"Upcard {__version__} on {sys.platform}, Python {platform.python_version()}")
        last_words = file or sys.stderr or stack.enter_context(Path(os.devnull).open("w"))
        stack.enter_context(_watchdog(last_words))
        stack.enter_context(errors_sent_to(report))
        with (
            report.step("Start"),
            TemporaryDirectory(prefix="upcard-check-", ignore_cleanup_errors=True) as scratch,
        ):
            os.environ["UPCARD_HOME"] = scratch
            _check_window(report, Path(scratch))
        return report.finish()


@contextmanager
def _watchdog(stream: TextIO) -> Iterator[None]:
    """Writes every thread's stack at a crash, or at the time limit, where it exits with 1."""
    faulthandler.enable(stream)
    # Its thread needs neither the event loop nor the GIL.
    faulthandler.dump_traceback_later(TIME_LIMIT, exit=True, file=stream)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
        faulthandler.disable()


def _check_window(report: Report, scratch: Path) -> None:
    # Imported here, so that a package with a part missing still gives a report.
    from PySide6.QtCore import qVersion

    from upcard_desktop.application import Application
    from upcard_desktop.faults.alarm import logging_qt_messages
    from upcard_desktop.self_check.checks import checks
    from upcard_desktop.window import MainWindow

    with logging_qt_messages():
        application = Application()
        window = MainWindow()
        try:
            window.show()
            report.saw(f"Qt {qVersion()} on {application.platformName()}")
            for name, check in checks(window, scratch):
                with report.step(name):
                    report.saw(check())
        finally:
            with report.step("Close"):
                window.leave()
