"""A file of results that grows line by line, and that a later run carries on."""

import codecs
import errno
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, NoReturn

from upcard.documents.atomic import cause_of, flush_to_disk
from upcard.documents.locks import lock
from upcard.errors import InputError, UpcardError
from upcard.exports.shoe_results import NEWLINE, ResultLines, has_value
from upcard.readers.shoe_rows import ShoeRow

_SECONDS_BETWEEN_SYNCS = 5
_LONGEST_ENDING = 4096
_BLOCK = 2**16
_OTHER_INPUT = "it holds the results of another input"


class ResultsFile:
    """Ask `holds` of each row until it says no, or call `check_no_more`; then `append` the rest.

    Nothing is written until all that the file holds has been matched with the input.
    """

    def __init__(self, path: Path, file: BinaryIO, lines: ResultLines) -> None:
        self.without_value = 0
        self._path, self._file, self._lines = path, file, lines
        self._end = _end_of_text(file)
        self._sync_due = time.monotonic() + _SECONDS_BETWEEN_SYNCS
        self._appending = False
        # The end of the last whole line that has been matched.
        self._kept = 0
        file.seek(0)
        header = lines.header.removeprefix(codecs.BOM_UTF8)
        found = self._read_line(len(codecs.BOM_UTF8 + header))
        if found.removeprefix(codecs.BOM_UTF8) == header:
            self._kept = file.tell()
        elif not lines.header.startswith(found):
            self._refuse("it is not as `upcard batch` wrote it")

    def holds(self, row: ShoeRow) -> bool:
        start, ending = self._lines.start(row), self._lines.ending
        found = self._file.read(max(min(len(start), self._end - self._file.tell()), 0))
        if not start.startswith(found):
            self._refuse(f"{_OTHER_INPUT} (row {row.number:,} differs)")
        rest = self._read_line(_LONGEST_ENDING)
        if not rest.endswith(NEWLINE) and self._file.tell() >= self._end:
            return False
        if rest.endswith(NEWLINE) and not rest.endswith(ending):
            self._refuse("it holds the results of other rules")
        valued = has_value(rest.removesuffix(ending))
        if valued is None:
            self._refuse(f"its row {row.number:,} is damaged")
        self.without_value += not valued
        self._kept = self._file.tell()
        return True

    def check_no_more(self) -> None:
        if self._kept < self._end:
            self._refuse(f"{_OTHER_INPUT}, which had more rows")

    def append(self, data: bytes) -> None:
        descriptor = self._file.fileno()
        with _failures_named(self._path):
            if not self._appending:
                self._appending = True
                self._file.seek(0, os.SEEK_END)  # drops what was read ahead
                os.ftruncate(descriptor, self._kept)
                data = data if self._kept else self._lines.header + data
            # Unbuffered, so that a kill loses nothing that was finished.
            while data:
                data = data[os.write(descriptor, data) :]
        if time.monotonic() >= self._sync_due:
            self.sync()

    def sync(self) -> None:
        with _failures_named(self._path):
            flush_to_disk(self._file.fileno())
        self._sync_due = time.monotonic() + _SECONDS_BETWEEN_SYNCS

    def _read_line(self, limit: int) -> bytes:
        return self._file.readline(min(limit, self._end - self._file.tell()))

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(
            f"will not write to {self._path}: {cause}; name another file, or delete it"
        )


@contextmanager
def open_results(path: Path, lines: ResultLines) -> Iterator[ResultsFile]:
    with _failures_named(path):
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "not an ordinary file"
            raise InputError(f"cannot write {path}: it is {kind}")
        file = path.open("a+b")
    with file, ExitStack() as stack:
        # Beside the file, since Windows would bar people from reading one that is locked itself.
        real = path.resolve()
        if (release := lock(real.with_name(f".{real.name}.lock"))) is None:
            raise InputError(f"cannot write {path}: another run is writing it")
        stack.callback(release)
        results = ResultsFile(path, file, lines)
        yield results
        results.sync()


@contextmanager
def _failures_named(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = cause_of(error)
        if isinstance(error, PermissionError) and os.path.exists(path):  # noqa: PTH110
            cause = "the file is read-only, or open in another program"
        elif error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause += "; make room, and the same command will carry on"
        raise UpcardError(f"cannot write {path}: {cause}") from error


def _end_of_text(file: BinaryIO) -> int:
    """After a power cut, a file can end in zeros where its last lines should be."""
    size = end = file.seek(0, os.SEEK_END)
    while end:
        start = file.seek(max(end - _BLOCK, 0))
        if text := file.read(end - start).rstrip(b"\0"):
            return start + len(text)
        end = start
    return size
