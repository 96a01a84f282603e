"""Sends every unexpected error to a file of bounded size. It works even where Qt will not load."""

import faulthandler
import logging
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self, TextIO

from upcard import __version__
from upcard.documents.folders import data_folder

# A log past this size is set aside at the next start, and no run adds more than this to it.
MOST_BYTES = 250_000
_LONGEST_ENTRY = 20_000
_MOST_KINDS = 1000

log = logging.getLogger(__name__)


@contextmanager
def errors_sent_to(handler: logging.Handler) -> Iterator[None]:
    """Whatever is logged, and whatever is raised and not caught, on any thread."""
    before = sys.excepthook, threading.excepthook, sys.unraisablehook
    sys.excepthook = lambda _kind, error, _trace: _log_uncaught(error)
    threading.excepthook = lambda event: _log_uncaught(event.exc_value)
    # Such as one inside a kernel function that cannot raise.
    sys.unraisablehook = lambda event: _log_uncaught(event.exc_value)
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        sys.excepthook, threading.excepthook, sys.unraisablehook = before


def _log_uncaught(error: BaseException | None) -> None:
    log.error("Unexpected error", exc_info=error)


def write_to(stream: TextIO | None, text: str) -> None:
    """At once, and never failing: there may be no console, or no room on the disk."""
    if stream is not None:
        encoding = stream.encoding or "utf-8"
        with suppress(OSError, ValueError):
            stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
            stream.flush()


def whereabouts(path: Path | None) -> str:
    return f"The details are in this log file:\n{path}" if path else "No log file could be written."


class ErrorLog(logging.Handler):
    """While entered, it writes each different error once, and the stacks of a hard crash."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        # None where no file can be written.
        self.path: Path | None = None
        # Called for each new error, on the thread that met it.
        self.on_error: Callable[[], object] = lambda: None
        self._file: TextIO | None = None
        self._room = MOST_BYTES
        self._seen: set[object] = set()
        self._undo = ExitStack()

    def __enter__(self) -> Self:
        with suppress(OSError):
            self._open(data_folder() / "upcard.log")
        self._undo.enter_context(errors_sent_to(self))
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, Exception):
            self._write(f"Upcard stopped\n{''.join(traceback.format_exception(error))}")
            error.add_note(whereabouts(self.path))
        with suppress(OSError):
            self._undo.close()

    def emit(self, record: logging.LogRecord) -> None:
        kind = _kind_of(record)
        if kind in self._seen:
            return
        is_error = record.levelno >= logging.ERROR
        # Warnings get only half of the room, so that a flood of them cannot hide an error.
        if len(self._seen) >= _MOST_KINDS or not (is_error or self._has_room_for_warnings()):
            return
        self._seen.add(kind)
        entry = self.format(record) + "\n"
        self._write(entry)
        write_to(sys.stderr, entry)
        if is_error:
            self.on_error()

    def _has_room_for_warnings(self) -> bool:
        return self._room > MOST_BYTES // 2 and len(self._seen) < _MOST_KINDS // 2

    def _open(self, path: Path) -> None:
        # Not a RotatingFileHandler: faulthandler needs one file that stays open.
        path.parent.mkdir(parents=True, exist_ok=True)
        # Windows refuses while another copy has it open.
        with suppress(OSError):
            if path.stat().st_size > MOST_BYTES:
                path.replace(path.with_suffix(".old.log"))
        self._file = self._undo.enter_context(path.open("a", encoding="utf-8"))
        self.path = path
        faulthandler.enable(self._file)
        self._undo.callback(faulthandler.disable)
        # A hard crash writes no date or version of its own.
        start = {"levelname": "INFO", "msg": _started()}
        self._write(self.format(logging.makeLogRecord(start)) + "\n")

    def _write(self, entry: str) -> None:
        if len(entry) > _LONGEST_ENTRY:
            entry = f"{entry[: _LONGEST_ENTRY // 2]}\n[...]\n{entry[-_LONGEST_ENTRY // 2 :]}"
        size = len(entry.encode("utf-8", "backslashreplace"))
        if size <= self._room:
            self._room -= size
            write_to(self._file, entry)


def _started() -> str:
    return f"Upcard {__version__} started on {sys.platform}, with Python {sys.version.split()[0]}"


def _kind_of(record: logging.LogRecord) -> object:
    """An exception is known by where it was raised, since its words may differ each time."""
    kind, _, trace = record.exc_info or (None, None, None)
    places = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
    return (kind, places[-1]) if places else (kind, record.getMessage())
