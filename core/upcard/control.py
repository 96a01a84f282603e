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

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError("the calculation was stopped")

    def report(self, done: float) -> None:
        """Tell the caller the share of the work done, from 0 to 1, and stop if cancelled."""
        self.check()
        if self._on_progress is not None:
            self._on_progress(done)
