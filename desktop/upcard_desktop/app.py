"""The `upcard-desktop` command."""

import argparse
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from upcard import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="upcard-desktop",
        description="Open the Upcard window. For the command line, see `upcard --help`.",
    )
    parser.add_argument("--version", action="version", version=f"Upcard {__version__}")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a .upcard document")
    options = parser.parse_args(arguments)

    # Imported late, so that --help and --version need neither Qt nor a display.
    from upcard_desktop.application import Application
    from upcard_desktop.window import MainWindow

    # Python would not see Ctrl+C in the terminal while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = Application(sys.argv[:1])
    application.setApplicationName("Upcard")
    application.setApplicationVersion(__version__)
    window = MainWindow()
    application.setWindowIcon(window.windowIcon())
    application.file_requested.connect(window.files.open)
    window.show()
    if options.file is not None:
        window.files.open(options.file)
    try:
        return application.exec()
    finally:
        # The loop can end with the window open, as at logout, and its threads must be stopped.
        window.leave()
