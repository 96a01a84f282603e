"""Users' files as text, whichever editor or spreadsheet saved them."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from upcard.errors import InputError

MAX_MEGABYTES = 32
MAX_BYTES = MAX_MEGABYTES * 2**20

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
OTHER_FORMATS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook, document or archive",
    (b"{\\rtf",): "rich text",
    (b"%PDF-",): "a PDF",
}
SAVE_AS_TEXT = "save it as plain text or CSV"
SAMPLE_BYTES = 4096
_BLOCK_CHARS = 2**16
_DOS_END_OF_FILE = "\x1a"


def read_text(path: Path) -> str:
    """A file's text, as `decode` gives it."""
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else (error.strerror or str(error)).lower()
        raise InputError(f"cannot read {path}: {reason}") from error


def read_stream(stream: BinaryIO) -> str:
    """Reads no further than the limit, so that an endless stream is refused too."""
    return decode(stream.read(MAX_BYTES + 1))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text with no byte order mark, and "\\n" between lines."""
    check_size(len(data))
    for signatures, kind in OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise InputError(f"the input is {kind}: {SAVE_AS_TEXT}")
    encoding = evident_encoding(data)
    try:
        text = data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(f"the input is damaged {encoding}, at byte {error.start:,}") from error
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"the input is not text: {SAVE_AS_TEXT}")
    return plain_newlines(text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_MEGABYTES} MB")


def plain_newlines(text: str) -> str:
    for ending in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text


def lines_of(text: str) -> Iterator[str]:
    """The parts of `text.split("\\n")`, without holding millions of them at once."""
    start = 0
    while (end := text.find("\n", start + _BLOCK_CHARS)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")


def evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows itself by the zero beside each Latin letter, digit and space.
    sample = data[:SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 8:
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None
