"""How a caller stops long work, and hears how far it has got."""

from collections.abc import Callable

from upcard.errors import CancelledError


class Control:
    """Passed into a computation, which checks it between steps of a few milliseconds."""

    def __init__(self, on_progress: Callable[[float], None] | None = None) -> None:
        self._on_progress = on_progress
        self.cancelled = False

    def cancel(self) -> None:
        """Safe to call from any thread."""
        self.cancelled = True

    def within(self, start: float = 0, end: float = 0) -> "Control":
        """For a part of the work, which runs from one share of it to another.

        With no length, it only passes on a stop, and any thread may use it.
        """
        return _Part(self, start, end)

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError("the calculation was stopped")

    def report(self, done: float) -> None:
        """Tell the caller the share of the work done, from 0 to 1, and stop if cancelled."""
        self.check()
        if self._on_progress is not None:
            self._on_progress(done)


class _Part(Control):
    def __init__(self, whole: Control, start: float, end: float) -> None:
        super().__init__()
        self._whole, self._start, self._end = whole, start, end

    def check(self) -> None:
        self._whole.check()

    def report(self, done: float) -> None:
        self.check()
        if self._end > self._start:
            self._whole.report(self._start + done * (self._end - self._start))
