"""Wraps the frozen application in setup.exe, with NSIS."""

import os
import shutil
from pathlib import Path

from desktop.packaging.project import AUTHORS, VERSION, PackagingError
from desktop.packaging.steps import run
from desktop.packaging.versions import windows_version
from desktop.packaging.windows.places import BANNER, FROZEN, HERE


def find_nsis() -> str:
    # Its installer for Windows leaves it off the PATH.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise PackagingError("NSIS is missing. Install it, for example with: choco install nsis")


def make_installer(
    bundle: Path, output: Path, version: str = VERSION, compression: str = "lzma"
) -> Path:
    names = {
        "AUTHORS": AUTHORS,
        "VERSION": version,
        "NUMERIC_VERSION": ".".join(map(str, windows_version(version))),
        "BUNDLE": bundle,
        "ICON": FROZEN / "icons" / "upcard.ico",
        "BANNER": BANNER,
        "COMPRESSION": compression,
        "OUTPUT": output,
    }
    definitions = [f"-D{name}={value}" for name, value in names.items()]
    run(find_nsis(), "-V2", "-WX", *definitions, HERE / "upcard.nsi")
    return output
