"""Users' files as text, whichever editor or spreadsheet saved them."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from upcard.errors import InputError

MAX_MEGABYTES = 32
MAX_BYTES = MAX_MEGABYTES * 2**20
SAVE_AS_TEXT = "save it as plain text or CSV"
# Stands for a byte that the encoding has no character for.
UNREADABLE = "\ufffd"

# Left to choose among all that it knows, chardet misreads short files.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# By a part of the media type.
_KINDS = {
    "pdf": "a PDF",
    "zip": "a workbook, document or archive",
    "document": "a workbook or document",
}
_DOS_END_OF_FILE = b"\x1a"
_BLOCK = 2**12
# A file's first block can be long, since nobody waits for the rest to be written.
_FIRST_BLOCK_OF_A_FILE = 2**22


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else (error.strerror or str(error)).lower()
        raise InputError(f"cannot read {path}: {reason}") from error


def open_bytes(path: Path) -> BinaryIO:
    with _reading(path):
        return path.open("rb")


def read_text(path: Path) -> str:
    """A file's text, as `decode` gives it."""
    with _reading(path), path.open("rb") as file:
        return read_stream(file)


def read_stream(stream: BinaryIO) -> str:
    """Reads no further than the limit, so that an endless stream is refused too."""
    return decode(stream.read(MAX_BYTES + 1))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text with no byte order mark, and "\\n" between lines."""
    check_size(len(data))
    data = data.removesuffix(_DOS_END_OF_FILE)
    text = data.decode(_encoding(data), "replace").lstrip("\ufeff")
    if text.startswith("{\\rtf"):
        raise InputError(f"the input is rich text: {SAVE_AS_TEXT}")
    return plain_newlines(text)


class StreamedLines:
    """Iterate once for the lines of a stream of any size, whose first block sets the encoding.

    Of a line that is longer than `longest`, only enough is kept to show that.
    """

    def __init__(self, stream: BinaryIO, longest: int) -> None:
        self.bytes_read = 0
        self._stream = stream
        self._longest = longest

    def __iter__(self) -> Iterator[str]:
        size = _FIRST_BLOCK_OF_A_FILE if self._stream.seekable() else _BLOCK
        # To the end of a line, since half a character would mislead.
        first = self._stream.read(size) + self._stream.readline(_BLOCK)
        first = first.removesuffix(_DOS_END_OF_FILE)
        decoder = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(_encoding(first))("replace"), translate=True
        )
        start, rest = io.BytesIO(first), ""
        while block := start.read(_BLOCK) or self._stream.read(_BLOCK):
            self.bytes_read += len(block)
            *lines, rest = (rest[: self._longest + 1] + decoder.decode(block)).split("\n")
            yield from lines
        yield from (rest + decoder.decode(b"", final=True)).split("\n")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_MEGABYTES} MB")


def plain_newlines(text: str) -> str:
    for ending in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text


def _encoding(data: bytes) -> str:
    import chardet  # slow to load, and most commands read no file

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        kind = next(
            (_KINDS[part] for part in _KINDS if part in str(found["mime_type"])), "not text"
        )
        raise InputError(f"the input is {kind}: {SAVE_AS_TEXT}")
    return found["encoding"]
