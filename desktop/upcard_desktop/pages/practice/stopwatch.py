"""Time spent on a question, less any time that it was out of sight."""

from time import monotonic


class Stopwatch:
    def __init__(self) -> None:
        self._before = 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._before + (0 if self._since is None else monotonic() - self._since)

    def restart(self) -> None:
        self._before, self._since = 0.0, monotonic()

    def pause(self) -> None:
        self._before, self._since = self.seconds, None

    def resume(self) -> None:
        self._before, self._since = self.seconds, monotonic()
