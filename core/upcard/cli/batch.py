"""`upcard batch`: the edge of every shoe in a CSV file."""

import math
import os
import stat
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import click

from upcard.blackjack.batch import ShoeValue, shoes_a_task, value_chunks
from upcard.blackjack.rules import Rules
from upcard.cli.cluster import check_threads_or_scheduler, cluster_executor, scheduler_option
from upcard.cli.options import rule_options, threads_option
from upcard.cli.output import note
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand
from upcard.control import Control
from upcard.errors import InputError
from upcard.exports.results_file import ResultsFile, open_results
from upcard.exports.shoe_results import ResultLines
from upcard.readers.shoe_rows import ShoeReader, ShoeRow
from upcard.text import open_bytes


@click.command(
    "batch",
    RulesCommand,
    epilog="Example: upcard batch shoes.csv --preset strip --output edges.csv",
)
@click.argument("file", default="-", metavar="[FILE]")
@click.option(
    "--output",
    metavar="FILE",
    help="Write here, not to standard output. After an interruption, the same command resumes.",
)
@rule_options
@threads_option
@scheduler_option
def command(
    file: str, output: str | None, rules: Rules, threads: int | None, scheduler: str | None
) -> None:
    """The player's edge for every shoe in a CSV file.

    Reads FILE, or standard input. Each row has 10 counts (A, 2 to 9, ten-valued) or 13 (A to K),
    or those that a header names, and may have a label. Writes one row of CSV for each, in order.
    """
    check_threads_or_scheduler(threads, scheduler)
    with ExitStack() as stack:
        stream = _standard_input() if file == "-" else stack.enter_context(open_bytes(Path(file)))
        if output and output != "-" and _is_same_file(stream, Path(output)):
            raise InputError(f"will not write to {output}: it is the input; name another file")
        size = _size_of(stream)
        reader = ShoeReader(stream, note)
        shoes = iter(reader)
        # Read first, so that a wrong input leaves no output behind.
        rows: Iterator[ShoeRow] = chain([next(shoes)], shoes)
        lines = ResultLines(rules, labelled=reader.labelled)
        executor = stack.enter_context(cluster_executor(scheduler))
        write: Callable[[bytes], None] = _print
        total = without_value = fallen_back = 0
        if output is None or output == "-":
            _print(lines.header)
        else:
            results = stack.enter_context(open_results(Path(output), lines))
            total, rows = _after_those_done(rows, results, size)
            write, without_value = results.append, results.without_value
        # Results that scroll past are their own sign of progress.
        scrolls = write is _print and sys.stdout.isatty()
        control = stack.enter_context(shown_progress("Valuing shoes", hidden=scrolls))
        chunks = _valued(rows, rules, control, threads, executor)
        for chunk in stack.enter_context(closing(chunks)):
            write(b"".join(lines.line(row, value) for row, value in chunk))
            total += len(chunk)
            without_value += sum(bool(value.unavailable) for _, value in chunk)
            fallen_back += sum(value.split_fallback for _, value in chunk)
            _report(control, chunk[-1][0], size)
    if fallen_back:
        note(f"rows with so few cards that some splits are valued as perfect: {fallen_back:,}")
    if without_value:
        note(f"no value for {without_value:,} of {total:,} rows: see the column unavailable")


def _after_those_done(
    rows: Iterator[ShoeRow], results: ResultsFile, size: int | None
) -> tuple[int, Iterator[ShoeRow]]:
    """How many rows have their results already, and the rest."""
    done = 0
    with shown_progress("Checking earlier results") as control:
        for row in rows:
            if not results.holds(row):
                break
            done += 1
            _report(control, row, size)
    if done == row.number:
        results.check_no_more()
        note("every row already has its result")
        return done, rows
    if done:
        note(f"resuming after row {done:,}")
    return done, chain([row], rows)


def _valued(
    rows: Iterator[ShoeRow],
    rules: Rules,
    control: Control,
    threads: int | None,
    executor: Executor | None,
) -> Generator[list[tuple[ShoeRow, ShoeValue]], None, None]:
    """Only the counts travel to the workers; labels and bad rows wait here for their turn."""
    waiting: deque[list[ShoeRow]] = deque()

    def tasks() -> Iterator[list[tuple[int, ...]]]:
        while chunk := list(islice(rows, shoes_a_task(rules, executor))):
            waiting.append(chunk)
            yield [row.counts for row in chunk if not row.fault]

    for values in map(iter, value_chunks(tasks(), rules, control, threads, executor)):
        yield [
            (row, ShoeValue(math.nan, math.nan, row.fault) if row.fault else next(values))
            for row in waiting.popleft()
        ]


def _standard_input() -> BinaryIO:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("name a CSV file of shoes, or pipe one in (see 'upcard batch --help')")
    return sys.stdin.buffer


def _is_same_file(stream: BinaryIO, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(stream.fileno()), path.stat())
    except OSError:
        return False


def _size_of(stream: BinaryIO) -> int | None:
    """None for a pipe."""
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _report(control: Control, row: ShoeRow, size: int | None) -> None:
    if size:
        control.report(min(row.bytes_read / size, 1))


def _print(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
