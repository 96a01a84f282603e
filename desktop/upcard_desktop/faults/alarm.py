"""Joins the log to Qt: Qt's own messages go in, and word of an error comes out."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from PySide6.QtCore import QObject, Qt, QtMsgType, Signal, Slot, qInstallMessageHandler

from upcard_desktop.application import say_without_window
from upcard_desktop.faults.log import ErrorLog, whereabouts

log = logging.getLogger(__name__)


class Alarm(QObject):
    # With the log's path. It comes from the event loop, so never from a worker or in mid-paint.
    raised = Signal(object)
    _noticed = Signal()

    def __init__(self, errors: ErrorLog, parent: QObject) -> None:
        super().__init__(parent)
        self._errors = errors
        self._noticed.connect(self._raise, Qt.ConnectionType.QueuedConnection)
        errors.on_error = self._noticed.emit

    @Slot()
    def _raise(self) -> None:
        self.raised.emit(self._errors.path)


@contextmanager
def logging_qt_messages() -> Iterator[None]:
    qInstallMessageHandler(_log_qt_message)
    try:
        yield
    finally:
        # Qt may still have something to say when Python has gone.
        qInstallMessageHandler(None)


def _log_qt_message(kind: QtMsgType, _context: object, message: str) -> None:
    # Qt carries on after all but a fatal one, and the rest are mostly about the desktop.
    level = logging.CRITICAL if kind is QtMsgType.QtFatalMsg else logging.WARNING
    log.log(level, "Qt: %s", message)


def give_up(errors: ErrorLog) -> NoReturn:
    """Report the exception being handled, which has kept the window from opening."""
    log.exception("Upcard could not start")
    say_without_window(
        "Upcard could not start, because of an unexpected error. "
        f"Your saved work has not been changed.\n\n{whereabouts(errors.path)}"
    )
    # Half a window may have threads running, and Qt would abort on dropping them.
    os._exit(1)
