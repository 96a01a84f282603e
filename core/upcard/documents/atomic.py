"""Writing a file so that whatever goes wrong, the old one stays whole."""

import contextlib
import errno
import os
import stat
import sys
import time
from pathlib import Path

from upcard.errors import UpcardError

_PARTIAL = ".upcard-{}.partial"
_ABANDONED_AFTER_SECONDS = 3600
_SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the disk has no room for a file of this size",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only",
    errno.EPERM: "the folder is read-only",
    errno.ENOENT: "the folder does not exist",
    errno.ENOTDIR: "the folder does not exist",
}


class WriteError(UpcardError):
    """A file could not be written, and is as it was."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"cannot write {path}: {cause}")
        self.cause = cause


def write_atomically(path: Path, data: bytes) -> None:
    """Leaves `path` holding either all of `data` or what it held, even if the power fails.

    A link is followed, and the file keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    try:
        try:
            old = target.stat()
        except FileNotFoundError:
            old = None
        if old and (cause := _why_not_replace(target, old.st_mode)):
            raise WriteError(path, cause)
        _replace(target, data, old)
    except OSError as error:
        raise WriteError(path, cause_of(error)) from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(folder, cause_of(error)) from error


def rename(source: Path, target: Path) -> None:
    """On Windows, virus scanners and indexers hold a new file for a moment, and so bar this."""
    for seconds in _SECONDS_BETWEEN_TRIES if sys.platform == "win32" else ():
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def flush_to_disk(descriptor: int) -> None:
    # On macOS, fsync leaves the data in the drive's cache. Network drives may offer nothing more.
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL):
                raise
        else:
            return
    os.fsync(descriptor)


def cause_of(error: OSError) -> str:
    """Why a file could not be made, renamed or deleted, in words."""
    if isinstance(error, PermissionError) and error.filename2 and sys.platform == "win32":
        return "it is open in another program"
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def _why_not_replace(target: Path, mode: int) -> str | None:
    if stat.S_ISDIR(mode):
        return "it is a folder"
    if not stat.S_ISREG(mode):
        return "it is not an ordinary file"
    # A rename asks only the folder's permission, so the file's own is checked here.
    if not mode & 0o222 or not os.access(target, os.W_OK):
        return "the file is read-only"
    return None


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    partial = target.with_name(_PARTIAL.format(os.urandom(6).hex()))
    try:
        with partial.open("xb") as file:
            if old:
                _inherit(partial, old)
            file.write(data)
            file.flush()
            flush_to_disk(file.fileno())
        rename(partial, target)
    except BaseException:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise
    # The file is saved; not every system allows the rest.
    with contextlib.suppress(OSError):
        _sync_folder(target.parent)
    with contextlib.suppress(OSError):
        _sweep(target.parent)


def _inherit(partial: Path, old: os.stat_result) -> None:
    # Memory sticks and network drives may have neither owners nor permissions.
    if hasattr(os, "chown"):
        with contextlib.suppress(OSError):
            os.chown(partial, old.st_uid, old.st_gid)
    with contextlib.suppress(OSError):
        partial.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        flush_to_disk(descriptor)
    finally:
        os.close(descriptor)


def _sweep(folder: Path) -> None:
    """Removes what a kill in mid-write left behind."""
    for partial in folder.glob(_PARTIAL.format("*")):
        if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            partial.unlink()
