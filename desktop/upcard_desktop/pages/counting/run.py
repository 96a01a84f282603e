"""One long calculation, which improves as it goes and can be paused or stopped."""

import time
from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

from cachetools import LRUCache
from PySide6.QtCore import QObject, Signal, Slot

from upcard.control import Control
from upcard_desktop.jobs import Job, Stream

QuestionT = TypeVar("QuestionT", bound=Hashable)
ValueT = TypeVar("ValueT")

_KEPT_RESULTS = 32
# Figures that change faster cannot be read, and drawing them would hold up the window.
_SECONDS_BETWEEN_RESULTS = 0.25
# On a slow machine, it rests this many times as long as the last result took to draw.
_REST = 5


class Run(QObject, Generic[QuestionT, ValueT]):
    """`value` always answers the current question, though perhaps from part of its `size`."""

    changed = Signal()

    def __init__(
        self,
        start: Callable[[QuestionT, int, Control], Iterator[ValueT]],
        size_of: Callable[[ValueT], int],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.question: QuestionT | None = None
        self.size = 0
        self.value: ValueT | None = None
        self.error = ""
        self.progress = 0.0
        self.stopped = False
        self._start, self._size_of = start, size_of
        self._stream: Stream[ValueT] | None = None
        self._finished: LRUCache[tuple[QuestionT | None, int], ValueT] = LRUCache(_KEPT_RESULTS)
        self._due = 0.0
        self._job = Job(self, background=True)
        self._job.advanced.connect(self._on_advance)
        self._job.finished.connect(self._on_finish)
        self._job.failed.connect(self._on_error)

    @property
    def done(self) -> int:
        """The size that `value` comes from."""
        return 0 if self.value is None else self._size_of(self.value)

    @property
    def pending(self) -> bool:
        return self.done < self.size and not self.error and not self.stopped

    def ask(self, question: QuestionT, size: int = 1) -> None:
        if (question, size) == (self.question, self.size):
            return
        self._drop()
        # A shorter run's answer stands until the longer one overtakes it.
        start = self.value if question == self.question and self.done <= size else None
        self.question, self.size = question, size
        self.value = self._finished.get((question, size), start)
        self.error, self.progress, self.stopped = "", 0.0, False

    def work(self, wanted: bool) -> None:
        """Start or go on if it is `wanted` and pending; otherwise pause."""
        question, size, start = self.question, self.size, self._start
        if not wanted or not self.pending or question is None:
            self._pause()
        elif not self._job.busy:
            self._stream = self._stream or Stream(lambda control: start(question, size, control))
            self._job.follow(self._stream)

    @Slot()
    def stop(self) -> None:
        self.stopped = True
        self.changed.emit()

    @Slot()
    def resume(self) -> None:
        self.stopped = False
        self.changed.emit()

    def _pause(self) -> None:
        self._job.cancel()
        # With nothing to lose, it need not go on to its first result.
        if self._stream is not None and self._stream.latest is None:
            self._drop()

    def _drop(self) -> None:
        self._job.cancel()
        if self._stream is not None:
            self._stream.control.cancel()
            self._stream = None

    @Slot(object)
    def _on_advance(self, value: ValueT) -> None:
        size = self._size_of(value)
        started = time.monotonic()
        if started >= self._due and size < self.size:
            self.progress = size / self.size
            if size > self.done:
                self.value = value
            self.changed.emit()
            now = time.monotonic()
            self._due = now + max(_SECONDS_BETWEEN_RESULTS, _REST * (now - started))

    @Slot(object)
    def _on_finish(self, value: ValueT) -> None:
        self.value = self._finished[self.question, self.size] = value
        self._stream = None
        self.changed.emit()

    @Slot(str)
    def _on_error(self, error: str) -> None:
        self.value, self.error, self._stream = None, error, None
        self.changed.emit()
