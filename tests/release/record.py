"""Records what the importable `upcard` does: `python -m tests.release.record FOLDER`.

recorded/ was made with the first release, f34ebd7, on the path. To pin more, add a question and
record with that release again. Never record with later code to make a test pass. The files in
saved/ were written by that release too, and never change.
"""

import os
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import upcard
from tests.release import surface
from tests.release.questions import QUESTIONS, VALUES
from tests.release.recording import plain, store


def _attributes(result):
    return [each.name for each in fields(result)] if is_dataclass(result) else result._fields


def _surface():
    answers = {line: surface.json_of(line) for line in surface.EXACT_LINES + surface.OTHER_LINES}
    return {
        "names": upcard.__all__,
        "parameters": {name: surface.parameters(name) for name in surface.callables()},
        "attributes": {name: _attributes(each) for name, each in surface.estimates().items()},
        "fields": {name: _attributes(each) for name, each in VALUES.items()},
        "flags": {command: surface.flags(command) for command in surface.COMMANDS},
        "keys": {line: sorted(surface.key_paths(answer)) for line, answer in answers.items()},
        "json": {line: plain(answers[line]) for line in surface.EXACT_LINES},
        "columns": {line: surface.csv_columns(line) for line in surface.CSV_LINES},
    }


def _batches(scratch):
    shoes = scratch / "shoes.csv"
    shoes.write_text(surface.SHOES_CSV, "utf-8")
    written = {}
    for number, flags in enumerate(surface.BATCH_FLAGS):
        output = scratch / f"{number}.csv"
        surface.printed("batch", shoes, "--output", output, *flags.split())
        written[flags] = output.read_bytes().decode()
    return written


def record(folder):
    with TemporaryDirectory() as scratch:
        os.environ["UPCARD_HOME"] = scratch
        store(folder, "values", {name: plain(ask()) for name, ask in QUESTIONS.items()})
        store(folder, "surface", _surface())
        store(folder, "batches", _batches(Path(scratch)))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
