"""How every page and dialog gets its figures: it asks a question, and draws the `Answer`."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

from cachetools import LRUCache
from PySide6.QtCore import QEvent, QObject, QTimer, Signal, Slot
from PySide6.QtWidgets import QWidget

from upcard.control import Control
from upcard_desktop.jobs import Job, Stream, Work

QuestionT = TypeVar("QuestionT")
ValueT = TypeVar("ValueT")

# Python runs one thread at a time, so this delay lets one answer be drawn before the next begins.
AFTER_REDRAW = 1
# How many slow answers to keep, so that Undo is instant.
KEPT = 32

# Figures that change faster cannot be read, and drawing them would hold up the window.
_SECONDS_BETWEEN_ESTIMATES = 0.25
# On a slow machine, it rests this many times as long as the last estimate took to draw.
_REST = 5


class Answer(QObject, Generic[QuestionT, ValueT]):
    """`value` and `error` only ever belong to the latest question.

    `work` runs on another thread. If it is a generator, each result is the value until the next,
    and the answer is pending until the last. It runs only while `view` is shown, and `delay_ms`
    after the answer that it comes `after`, and all before that one, have ceased to be pending.
    The last `kept` values come back at once when their questions do.
    """

    changed = Signal()
    progressed = Signal(float)
    _scheduled = Signal()

    def __init__(
        self,
        work: Callable[[QuestionT, Control], Iterator[ValueT] | ValueT],
        parent: QObject,
        *,
        view: QWidget | None = None,
        after: "Answer[Any, Any] | None" = None,
        delay_ms: int = 0,
        background: bool = False,
        kept: int = 0,
    ) -> None:
        super().__init__(parent)
        self.question: QuestionT | None = None
        self.value: ValueT | None = None
        self.error = ""
        self.stopped = self._finished = False
        self._work, self._after, self._delay_ms = work, after, delay_ms
        self._in_view = True
        self._kept: LRUCache[object, ValueT] | None = LRUCache(kept) if kept else None
        self._job = Job(self, background=background)
        self._job.progressed.connect(self.progressed)
        self._job.advanced.connect(self._on_advance)
        self._job.finished.connect(self._on_finish)
        self._job.failed.connect(self._on_failure)
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._start)
        if after is not None:
            after._scheduled.connect(self._schedule)
        if view is not None:
            self.watch(view)

    @property
    def pending(self) -> bool:
        return self.question is not None and not (self._finished or self.stopped)

    @property
    def busy(self) -> bool:
        """At work, or waiting its turn."""
        return self.pending and self._in_view

    def watch(self, view: QWidget) -> None:
        self._in_view = view.isVisible()
        view.installEventFilter(self)

    def draw_with(
        self,
        show: Callable[[ValueT], object],
        fail: Callable[[str], object],
        grey: Callable[[], object] = lambda: None,
    ) -> None:
        """With no question nothing is called, since only the page knows what to say then."""

        def draw() -> None:
            if self.error:
                fail(self.error)
            elif self.value is not None:
                show(self.value)
            elif self.pending:
                grey()

        self.changed.connect(draw)

    def ask(self, question: QuestionT | None) -> None:
        """The same question again changes nothing, and None withdraws it."""
        if question == self.question:
            self._schedule()
        else:
            self._forget(question)
            self._announce()

    @Slot()
    def stop(self) -> None:
        """Keeps the value so far."""
        self.stopped = self.pending or self.stopped
        self._announce()

    @Slot()
    def resume(self) -> None:
        self.stopped = False
        self._announce()

    def close(self) -> None:
        """For a dialog that goes before the window does."""
        self._job.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._in_view = True
            # Not at once: the page may be about to ask something newer.
            self._delay.start(self._delay_ms)
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            # A spontaneous one is the window being minimised, which long work outlasts.
            self._in_view = False
            self._schedule()
        return False

    @property
    def _held_up(self) -> bool:
        return self._after is not None and (self._after.pending or self._after._held_up)

    def _announce(self) -> None:
        self.changed.emit()
        self._schedule()

    @Slot()
    def _schedule(self) -> None:
        if not self.busy or self._held_up:
            self._pause()
        elif self._delay_ms:
            self._delay.start(self._delay_ms)
        else:
            self._start()
        self._scheduled.emit()

    @Slot()
    def _start(self) -> None:
        if self.question is not None and self.busy and not (self._held_up or self._job.busy):
            self._job.request(self._work_on(self.question))

    def _work_on(self, question: QuestionT) -> Work:
        return partial(self._work, question)

    def _pause(self) -> None:
        self._job.cancel()

    def _forget(self, question: QuestionT | None) -> None:
        self._job.cancel()
        self.question, self.error, self.stopped = question, "", False
        self.value = self._kept.get(question) if self._kept else None
        self._finished = self.value is not None

    def _on_advance(self, value: ValueT) -> None:
        self.value = value
        self.changed.emit()

    def _on_finish(self, value: ValueT) -> None:
        self.value, self._finished = value, True
        if self._kept is not None:
            self._kept[self.question] = value
        self._announce()

    def _on_failure(self, error: str) -> None:
        self.value, self.error, self._finished = None, error, True
        self._announce()


class Estimate(Answer[tuple[QuestionT, int], ValueT]):
    """An answer from a growing sample, asked as a question and a size. A pause loses nothing."""

    def __init__(
        self,
        work: Callable[[QuestionT, int, Control], Iterator[ValueT]],
        size_of: Callable[[ValueT], int],
        parent: QObject,
        *,
        view: QWidget | None = None,
        after: Answer[Any, Any] | None = None,
    ) -> None:
        super().__init__(
            lambda asked, control: work(*asked, control),
            parent,
            view=view,
            after=after,
            background=True,
            kept=KEPT,
        )
        self.progress = self._due = 0.0
        self._size_of = size_of
        self._stream: Stream[ValueT] | None = None

    @property
    def size(self) -> int:
        return self.question[1] if self.question else 0

    @property
    def done(self) -> int:
        """The size that `value` comes from."""
        return 0 if self.value is None else self._size_of(self.value)

    def _work_on(self, question: tuple[QuestionT, int]) -> Work:
        self._stream = self._stream or Stream(super()._work_on(question))
        return self._stream.run

    def _pause(self) -> None:
        super()._pause()
        # With nothing to lose, it need not go on to its first result.
        if self._stream is not None and (self._finished or self._stream.latest is None):
            self._end_stream()

    def _end_stream(self) -> None:
        if self._stream is not None:
            self._stream.control.cancel()
            self._stream = None

    def _forget(self, question: tuple[QuestionT, int] | None) -> None:
        old, value, done = self.question, self.value, self.done
        super()._forget(question)
        self._end_stream()
        # A smaller sample's answer stands until the larger one overtakes it.
        if not self._finished and old and question and old[0] == question[0] and done <= self.size:
            self.value, self._finished = value, done == self.size
        self.progress = 0.0

    def _on_advance(self, value: ValueT) -> None:
        size, started = self._size_of(value), time.monotonic()
        if started >= self._due and size < self.size:
            self.progress = size / self.size
            if size > self.done:
                self.value = value
            self.changed.emit()
            now = time.monotonic()
            self._due = now + max(_SECONDS_BETWEEN_ESTIMATES, _REST * (now - started))
