"""The `upcard-desktop` command. Qt is imported late, so that --help needs no display."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from upcard import __version__

_SELF_CHECK = "--self-check"


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    # Python would not see Ctrl+C in the terminal while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if options.self_check is not False:
        from upcard_desktop.self_check.run import self_check

        return self_check(options.self_check)
    return _run_window(options.file)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="upcard-desktop",
        description="Open the Upcard window. For the command line, see `upcard --help`.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Upcard {__version__}")
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        _SELF_CHECK,
        nargs="?",
        type=_report_path,
        default=False,
        metavar="REPORT",
        help="compare every page with known values, and exit with 0 if all is well, or else 1; "
        "the report is printed, and written to the file REPORT if one is named",
    )
    task.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a .upcard document")
    return parser


def _report_path(name: str) -> Path:
    if name.lower().endswith(".upcard"):
        raise argparse.ArgumentTypeError(f"{name} names a document, which the report would replace")
    return Path(name)


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    # A windowed program has no console, so what argparse cannot print goes in a box.
    said = io.StringIO()
    try:
        with redirect_stdout(sys.stdout or said), redirect_stderr(sys.stderr or said):
            return _parser().parse_args(arguments)
    except SystemExit:
        # No one is there to close a box during a self-check.
        if said.getvalue() and not any(each.startswith(_SELF_CHECK) for each in arguments):
            from upcard_desktop.application import say_without_window

            say_without_window(said.getvalue().strip())
        raise


def _run_window(document: Path | None) -> int:
    from upcard_desktop.faults.log import ErrorLog

    with ErrorLog() as errors:
        from upcard_desktop.application import Application
        from upcard_desktop.faults.alarm import Alarm, give_up, logging_qt_messages

        with logging_qt_messages():
            application = Application()
            alarm = Alarm(errors, application)
            try:
                from upcard_desktop.dialogs.welcome import is_first_start, welcome
                from upcard_desktop.window import MainWindow

                # Before the window, which writes settings and sets a damaged autosave aside.
                is_new = document is None and is_first_start()
                window = MainWindow()
                application.setWindowIcon(window.windowIcon())
                window.show()
                if is_new:
                    question = welcome(window, window.session, window.help.show_tour)
                    # macOS names a double-clicked document only after the start.
                    application.file_requested.connect(question.reject)
            except Exception:
                give_up(errors)
            alarm.raised.connect(window.report_fault)
            application.file_requested.connect(window.files.open)
            if document is not None:
                application.file_requested.emit(document)
            try:
                return application.exec()
            finally:
                # The loop can end with the window open, as at logout, and its threads must stop.
                window.leave()
