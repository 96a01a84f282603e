import io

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


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_a_stream_reads_as_a_whole_file_does_across_the_joins_between_blocks(encoding):
    data = "".join("Zoë " * (index % 7) + "\r\n" for index in range(5000)).encode(encoding)
    assert list(StreamedLines(Pipe(data), 100)) == decode(data).split("\n")
    assert decode(data).count("Zoë") == 14_995


def test_a_pipe_gives_its_first_line_before_it_is_read_to_its_end():
    pipe = Pipe(b"1,2,3\n" * 100_000)
    assert next(iter(StreamedLines(pipe, 100))) == "1,2,3"
    assert pipe.tell() < 10_000


def test_a_late_accent_and_the_old_end_of_file_mark():
    assert decode(b"a\n" * 200_000 + b"Zo\xeb\n").endswith("Zoë\n")
    assert decode(b"1 T A J\r\n\x1a") == "1 T A J\n"
