"""A saved file's name must not belie what it holds."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from upcard_desktop.dialogs.messages import ask


def write_with_suffix(
    parent: QWidget, name: str, suffix: str, write: Callable[[Path], object]
) -> None:
    """Write to the `name` from a file dialog, with `suffix` added unless it ends so already."""
    if Path(name).suffix.lower() == suffix:
        write(Path(name))
    elif os.path.lexists(path := Path(name + suffix)):
        # The file dialog has asked only about the name as it was typed.
        replace = {"&Replace": partial(write, path)}
        ask(parent, f"Replace {path.name}?", "It exists already.", replace)
    else:
        write(path)
