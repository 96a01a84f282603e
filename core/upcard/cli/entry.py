"""Runs a command, and turns every way it can end into an exit status."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Sequence

from upcard.errors import UpcardError

CLOSED_PIPE = 1  # as click and rich have it
FAILED = 2
INTERRUPTED = 130

_PLAIN_SIGNS = {
    "·": "|",
    "–": "-",
    "−": "-",
    "…": "...",
    "±": "+/-",
    "♠": "s",
    "♥": "h",
    "♦": "d",
    "♣": "c",
}


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        _tolerate_any_console()
        return _run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: Sequence[str] | None) -> int:
    # Imported here, so that Ctrl+C is quiet during these slow imports too.
    import click

    from upcard.cli.group import upcard

    try:
        status = upcard.main(arguments, "upcard", standalone_mode=False)
        sys.stdout.flush()
    except click.Abort:
        return INTERRUPTED
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "upcard"
        return _fail(f"{error.format_message()} (see '{command} --help')")
    except click.ClickException as error:
        return _fail(error.format_message())
    except UpcardError as error:
        return _fail(str(error))
    except OSError as error:
        _drop_unwritable_output()
        return CLOSED_PIPE if _is_closed_pipe(error) else _fail(str(error))
    except Exception as error:
        return _fail(f"a fault in Upcard itself: {error!r}")
    return int(status or 0)


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls a write to one an invalid argument, as it does a bad file name.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _tolerate_any_console() -> None:
    codecs.register_error("upcard_plain", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="upcard_plain")


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for the characters that a console's encoding lacks."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN_SIGNS.get(char, "?") for char in lacking), error.end


def _fail(message: str) -> int:
    line = "".join(char if char.isprintable() else "?" for char in " ".join(message.split()))
    print(f"upcard: {line}", file=sys.stderr)
    return FAILED


def _drop_unwritable_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again on the way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
