"""One process at a time, by a lock that ends with its process, however and wherever that ends."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def lock(path: Path, *, or_mark: bool = False) -> Callable[[], None] | None:
    """Takes the lock file at `path` and returns what releases it, or None if another has it.

    On a drive without locks, `or_mark` lets the file itself be the lock, which then outlives a
    crash on another computer.
    """
    # Imported late, because most commands lock nothing.
    from filelock import FileLock, Timeout

    held = FileLock(path, blocking=False, thread_local=False, fallback_to_soft=or_mark)
    try:
        held.acquire()
    except Timeout:
        return None
    except OSError:
        pass  # Read-only folders and some network drives have no locks; that must not stop work.

    def release() -> None:
        if held.is_locked:
            # Before the release, so that no one locks a file that is about to go.
            with suppress(OSError):
                path.unlink()
            with suppress(OSError):
                held.release()

    return release
