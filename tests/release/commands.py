"""Runs a command of whichever release is importable."""

import io
from contextlib import redirect_stderr, redirect_stdout

from upcard.cli import main


def run(*words):
    """A command's exit status, output and errors, without the cost of a new process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    out.flush()
    err.flush()
    return status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()
