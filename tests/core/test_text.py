import io

import pytest

from upcard.errors import InputError
from upcard.text import MAX_BYTES, decode, lines_of, read_stream, read_text

TEXT = "Zoë’s cases\n1\nT A J\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *[(mark, name) for mark in ("", "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be")],
        ("\ufeff", "utf-32-le"),
        ("", "cp1252"),
    ],
)
def test_every_encoding_and_line_ending_reads_alike(mark, encoding, ending):
    assert decode((mark + TEXT.replace("\n", ending)).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04sheet", "workbook"),
        (b"{\\rtf1 1 T A J}", "rich text"),
        (b"\x89PNG\0\0\0\0", "not text"),
        (TEXT.encode("utf-16")[:-1], "damaged UTF-16"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


def test_the_limit_is_exact_and_nothing_past_it_is_read():
    assert len(decode(b" " * MAX_BYTES)) == MAX_BYTES
    stream = io.BytesIO(b" " * (MAX_BYTES + 9))
    with pytest.raises(InputError, match="32 MB"):
        read_stream(stream)
    assert stream.tell() == MAX_BYTES + 1


def test_a_folder_is_named_as_one(tmp_path):
    with pytest.raises(InputError, match="folder"):
        read_text(tmp_path)


def test_lines_survive_the_joins_between_blocks():
    text = "".join("x" * (index % 7) + "\n" for index in range(100_000))
    assert list(lines_of(text)) == text.split("\n")
