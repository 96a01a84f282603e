import gzip
import io
import subprocess
import sys

import pytest

from upcard.errors import InputError
from upcard.text import MAX_BYTES, StreamedLines, decode, read_stream, read_text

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
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook"),
        (gzip.compress(str(7**4000).encode()), "not text"),
        (b"%PDF-1.7", "a PDF"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_a_stream_reads_as_a_whole_file_does_across_the_joins_between_blocks(encoding):
    data = "".join("Zoë " * (index % 7) + "\r\n" for index in range(5000)).encode(encoding)
    assert list(StreamedLines(io.BytesIO(data), 100)) == decode(data).split("\n")
    assert decode(data).count("Zoë") == 14_995


def test_a_pipe_gives_its_first_line_before_it_is_read_to_its_end():
    pipe = io.BytesIO(b"1,2,3\n" * 100_000)
    assert next(iter(StreamedLines(pipe, 100))) == "1,2,3"
    assert pipe.tell() < 10_000


def test_a_late_accent_and_the_old_end_of_file_mark():
    assert decode(b"a\n" * 200_000 + b"Zo\xeb\n").endswith("Zoë\n")
    assert decode(b"1 T A J\r\n\x1a") == "1 T A J\n"


def read_both_ways(data):
    text = decode(data)
    assert "\n".join(StreamedLines(io.BytesIO(data), 100)) == text
    return text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("start", ["BMW", "MZ", "ID3", "OTTO", "BMë", '<meta charset="utf-16">'])
@pytest.mark.parametrize("rest", [",4,4\n", " Zoë,4,4\n"])
def test_text_may_start_as_a_binary_file_does(start, rest, encoding):
    assert read_both_ways((start + rest).encode(encoding)) == start + rest


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["1 T A J", "4,4,4,4,4,4,4,4,4,16\n" * 500, "Zoë;24;24;96\n" * 500, "1\n10♠ A♥ 9♦\n"]
)
def test_utf_16_with_no_mark_may_be_mostly_digits(text, encoding):
    assert read_both_ways(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("lines", [*range(2044, 2050), 2_200_000])
def test_the_first_accent_may_come_anywhere(lines, encoding):
    text = "a\n" * lines + "Zoë\n" + "b\n" * 5000 + "€"
    assert read_both_ways(text.encode(encoding)) == text


@pytest.mark.parametrize("before", [*range(4093, 4097), *range(8189, 8193)])
@pytest.mark.parametrize("letters", ["€", "€" * 3000], ids=len)
def test_a_block_may_end_within_a_character(before, letters):
    data = b"\r" * before + letters.encode()
    assert list(StreamedLines(io.BytesIO(data), 9000))[-1] == letters


def test_zero_bytes_late_in_a_stream_spoil_only_their_line():
    lines = list(StreamedLines(io.BytesIO(b"a\n" * 5000 + b"\0" * 900 + b"\nb"), 1000))
    assert lines[-3:] == ["a", "\0" * 900, "b"]


def test_plain_ascii_does_not_wait_for_chardet_to_load():
    code = "import sys, upcard.text as t; t.decode(b'1 T A J'); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
