"""Keeps the folder of the Python that does the build out of the packages."""

import sys
import sysconfig
from pathlib import Path


def without_python_prefix(data: bytes, prefix: str = sys.base_prefix) -> bytes:
    """Compiled code stays valid: the length is kept, and so is the last part of the name.

    A linker lets one string be the end of another, and pyenv's prefix ends in Python's version.
    """
    if prefix in ("/usr", "/usr/local"):
        return data
    above, slash, name = prefix.encode().rpartition(b"/")
    nowhere = b"/nonexistent".ljust(len(above), b"/")[: len(above)]
    return data.replace(above + slash + name, nowhere + slash + name)


def write_neutral_settings(folder: Path) -> Path:
    """Copy the modules that record how Python was built, for PyInstaller to find first."""
    folder.mkdir(parents=True, exist_ok=True)
    for module in Path(sysconfig.get_path("stdlib")).glob("_sysconfigdata*.py"):
        (folder / module.name).write_bytes(without_python_prefix(module.read_bytes()))
    return folder
