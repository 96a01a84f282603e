"""Background work. Every QThread lives here."""

import logging
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QThread, Signal, Slot

from upcard.control import Control
from upcard.errors import UpcardError

# Gives a result, or an iterator of ever better ones.
Work = Callable[[Control], Any]
ResultT = TypeVar("ResultT")

PROGRESS_INTERVAL = 0.1

log = logging.getLogger(__name__)


class Stream(Generic[ResultT]):
    """Ever better results. Cancelling a request to `run` it only pauses it, at the next one."""

    def __init__(self, start: Work) -> None:
        # Its own, since it outlives a request. Cancelling this ends the work for good.
        self.control = Control()
        self.latest: ResultT | None = None
        self._start = start
        self._results: Iterator[ResultT] | None = None
        self._error: Exception | None = None

    def run(self, _request: Control) -> Iterator[ResultT]:
        # A generator that has failed would pass for one that has finished.
        if self._error is not None:
            raise self._error
        try:
            self._results = self._results or self._start(self.control)
            if self.latest is not None:
                yield self.latest
            for result in self._results:
                self.latest = result
                yield result
        except Exception as error:
            self._error = error
            raise


@dataclass(eq=False)
class _Request:
    work: Work
    control: Control


class _Worker(QThread):
    # Each carries its request, so that the window can tell an old answer from the current one.
    succeeded = Signal(object, object)
    advanced = Signal(object, object)
    failed = Signal(object, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.requests: SimpleQueue[_Request | None] = SimpleQueue()

    def run(self) -> None:
        while (request := self.requests.get()) is not None:
            if not request.control.cancelled:
                self._answer(request)

    def _answer(self, request: _Request) -> None:
        try:
            result = request.work(request.control)
            if isinstance(results := result, Iterator):
                for result in results:
                    request.control.check()
                    self.advanced.emit(request, result)
        except UpcardError as error:
            self.failed.emit(request, str(error))
        except Exception as error:
            log.exception("A calculation failed")
            self.failed.emit(request, f"the calculation failed ({type(error).__name__}: {error})")
        else:
            self.succeeded.emit(request, result)


class Job(QObject):
    """One kind of question, answered on its own thread. Only the latest request is answered.

    Its signals arrive on the window's thread. The window closes every Job among its children.
    """

    finished = Signal(object)
    failed = Signal(str)
    progressed = Signal(float)
    # The result so far, of work that yields several.
    advanced = Signal(object)
    _reported = Signal(object, float)

    def __init__(self, parent: QObject, *, background: bool = False) -> None:
        """A `background` job gives way to the others, where the system has priorities."""
        super().__init__(parent)
        # Not idle priority: on a busy machine that starves a thread which holds the GIL.
        self._priority = (
            QThread.Priority.LowPriority if background else QThread.Priority.InheritPriority
        )
        self._current: _Request | None = None
        self._ticket = object()
        self._closed = False
        self._worker = _Worker(self)
        self._worker.succeeded.connect(self._on_success)
        self._worker.failed.connect(self._on_failure)
        self._reported.connect(self._on_progress)
        self._worker.advanced.connect(self._on_advance)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def request(self, work: Work) -> None:
        """Drop any earlier request and run `work`, which must touch no widget."""
        self.cancel()
        if self._closed:
            return
        self._current = _Request(work, self._throttled_control())
        self._worker.requests.put(self._current)
        if not self._worker.isRunning():
            self._worker.start(self._priority)

    def cancel(self) -> None:
        if self._current is not None:
            self._current.control.cancel()
            self._current = None

    def close(self) -> None:
        """Cancel and wait: dropping a running QThread would abort the process."""
        self.cancel()
        self._closed = True
        self._worker.requests.put(None)
        self._worker.wait()

    def _throttled_control(self) -> Control:
        ticket = self._ticket = object()
        due = time.monotonic() + PROGRESS_INTERVAL

        def report(done: float) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + PROGRESS_INTERVAL
                self._reported.emit(ticket, done)

        return Control(report)

    @Slot(object, object)
    def _on_success(self, request: _Request, result: object) -> None:
        if request is self._current:
            self._current = None
            self.finished.emit(result)

    @Slot(object, str)
    def _on_failure(self, request: _Request, message: str) -> None:
        if request is self._current:
            self._current = None
            self.failed.emit(message)

    @Slot(object, float)
    def _on_progress(self, ticket: object, done: float) -> None:
        if self.busy and ticket is self._ticket:
            self.progressed.emit(done)

    @Slot(object, object)
    def _on_advance(self, request: _Request, result: object) -> None:
        if request is self._current:
            self.advanced.emit(result)
