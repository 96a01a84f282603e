"""The work in a window, kept so that it is back after a restart."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from upcard.documents import json_text
from upcard.documents.atomic import WriteError, cause_of, make_folder, rename
from upcard.documents.document import Document, from_json, read_document, to_json
from upcard.documents.folders import data_folder
from upcard.documents.formats import Format, ReadError, only_adds_keys, write_json
from upcard.documents.locks import lock
from upcard.documents.models import convert, to_plain

# Its documents are one level down.
_FORMAT = Format("autosave", (only_adds_keys,), max_depth=json_text.MAX_DEPTH + 1)
_MOST_WINDOWS = 100


class _Saved(Struct):
    file: str | None = None
    # Two documents, each with a format of its own.
    work: Any = None
    saved: Any = None


@dataclass(frozen=True, slots=True)
class Work:
    document: Document
    # The document as it was when last new, opened or saved; None if its file has since gone.
    saved: Document | None
    path: Path | None = None

    @property
    def modified(self) -> bool:
        return self.document != self.saved

    def refreshed(self) -> "Work":
        """In step with a file that was edited or removed while Upcard was closed."""
        if self.path is None or self.modified:
            return self
        try:
            document = read_document(self.path)
        except ReadError:
            return replace(self, saved=None)
        return Work(document, document, self.path)


class Slot(NamedTuple):
    path: Path
    release: Callable[[], None]
    # The lock by which another running copy holds work that would have been restored.
    passed_over: Path | None


def has_autosave() -> bool:
    """Whether any window has kept work here, even if it has since been set aside."""
    with suppress(OSError):
        return any(_folder().glob("*.json"))
    return False


def _folder() -> Path:
    return data_folder() / "autosave"


def claim_slot() -> Slot:
    """The latest slot that no running copy holds, or else a new one."""
    folder, ages = _folder(), {}
    # A folder that cannot be used is reported by the first read or save.
    with suppress(WriteError, OSError):
        make_folder(folder)
        for path in folder.glob("window-*.json"):
            with suppress(OSError):
                ages[path] = -path.stat().st_mtime_ns
    unused = (folder / f"window-{number}.json" for number in range(1, _MOST_WINDOWS))
    passed_over = None
    for path in chain(sorted(ages, key=ages.__getitem__), unused):
        if release := lock(path.with_suffix(".lock"), or_mark=True):
            return Slot(path, release, passed_over)
        if path in ages:
            passed_over = passed_over or path.with_suffix(".lock")
    # A folder can refuse every lock, and the window must still open.
    return Slot(folder / f"window-{os.urandom(6).hex()}.json", lambda: None, passed_over)


def read_work(path: Path) -> Work:
    return _FORMAT.read_file(path, _read)


def write_work(path: Path, work: Work) -> None:
    file = str(work.path) if work.path else None
    content = to_plain(_Saved(file, to_json(work.document), work.saved and to_json(work.saved)))
    make_folder(path.parent)
    # So that the window starts without having to find its encoding.
    write_json(path, _FORMAT.marked(content), in_ascii=True)


def set_aside(path: Path) -> Path:
    """Rename an autosave that was refused, so that the next does not replace it."""
    day = time.strftime("%Y-%m-%d")
    names = (path.with_name(f"set-aside-{day}-{path.stem}-{n}.json") for n in count(1))
    try:
        rename(path, aside := next(name for name in names if not name.exists()))
    except OSError as error:
        raise WriteError(path, cause_of(error)) from error
    return aside


def _read(content: json_text.Json) -> Work:
    found = convert(content, _Saved)
    saved = None if found.saved is None else from_json(found.saved)
    return Work(from_json(found.work), saved, Path(found.file) if found.file else None)
