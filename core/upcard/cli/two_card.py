"""`upcard two-card`: the chance that two cards beat the dealer's two, for a batch of cases."""

import sys
from pathlib import Path

import click

from upcard.cli.output import note
from upcard.errors import InputError
from upcard.exports.case_answers import answer_batch
from upcard.text import read_stream, read_text

_PIECE = 2**16


@click.command("two-card", epilog="Example: echo 1 T A J | upcard two-card")
@click.argument("file", default="-", metavar="[FILE]")
def command(file: str) -> None:
    """The chance that two cards beat the dealer's two.

    Reads FILE, or standard input. Each case is a deck count, then three cards on one line: the
    dealer's up card and the player's two. A deck count of 0 ends the input.
    """
    batch = answer_batch(_standard_input() if file == "-" else read_text(Path(file)))
    for text in batch.notes:
        note(text)
    # As bytes, so that Windows adds no "\r"; in pieces, so that a closed pipe is noticed.
    for start in range(0, len(batch.output), _PIECE):
        sys.stdout.buffer.write(batch.output[start : start + _PIECE].encode("ascii"))


def _standard_input() -> str:
    if sys.stdin is None:
        raise InputError("there is no standard input: name a file")
    if not sys.stdin.isatty():
        return read_stream(sys.stdin.buffer)
    print("Type a deck count and three cards for each case, then 0 to finish.", file=sys.stderr)
    lines = []
    for line in sys.stdin:
        lines.append(line)
        if line.split()[-1:] == ["0"]:
            break
    return "".join(lines)
