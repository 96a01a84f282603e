"""Users' files as text, whichever editor or spreadsheet saved them."""

import codecs
import io
from collections.abc import Iterable, Iterator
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
# ASCII means the same in each of them, and misleads chardet: it takes "BM" for a bitmap, and
# reads UTF-16 digits backwards to make words of them. So it is shown as letters.
_AS_LETTERS = bytes.maketrans(bytes(range(0x1A, 0x7F)), b"a" * (0x7F - 0x1A))
_OTHER_FORMATS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook, document or archive",
    (b"{\\rtf",): "rich text",
    (b"%PDF-",): "a PDF",
}
_DOS_END_OF_FILE = "\x1a"
_BLOCK = 2**12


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
    text = "".join(_decoded([data]))
    return plain_newlines(text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE))


class StreamedLines:
    """Iterate once for the lines of a stream of any size.

    Of a line that is longer than `longest`, only enough is kept to show that.
    """

    def __init__(self, stream: BinaryIO, longest: int) -> None:
        self.bytes_read = 0
        self._stream = stream
        self._longest = longest

    def __iter__(self) -> Iterator[str]:
        newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
        for text in _decoded(self._blocks()):
            *lines, rest = (rest[: self._longest + 1] + newlines.decode(text)).split("\n")
            yield from lines
        yield from (rest + newlines.decode("", final=True)).split("\n")

    def _blocks(self) -> Iterator[bytes]:
        more = True
        while more:
            block = self._stream.read(_BLOCK)
            # A short block is the last, and a terminal would wait for a second Ctrl+D.
            more = len(block) == _BLOCK
            if more and not block[-1:].isascii():  # half of the first accent would mislead
                block += self._stream.read(_BLOCK)
            self.bytes_read += len(block)
            yield block


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_MEGABYTES} MB")


def plain_newlines(text: str) -> str:
    for ending in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text


def _decoded(blocks: Iterable[bytes]) -> Iterator[str]:
    """Plain ASCII has no encoding to find. The first block with more sets it for the rest."""
    decoder = None
    for place, block in enumerate(blocks):
        for starts, kind in _OTHER_FORMATS.items():
            if place == 0 and block.startswith(starts):
                raise InputError(f"the input is {kind}: {SAVE_AS_TEXT}")
        # A zero byte further on is damage to one row, not a sign of UTF-16.
        if not decoder and (not block.isascii() or (place == 0 and 0 in block)):
            decoder = codecs.getincrementaldecoder(_encoding(block))("replace")
        yield decoder.decode(block) if decoder else block.decode("ascii")
    if decoder:
        yield decoder.decode(b"", final=True)


def _encoding(data: bytes) -> str:
    import chardet  # slow to load

    sample = data.translate(_AS_LETTERS)
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise InputError(f"the input is not text: {SAVE_AS_TEXT}")
    return found["encoding"]
