"""Builds setup.exe, on Windows itself or on Linux with Wine."""

import os
import shutil
import sys
from pathlib import Path

from desktop.packaging.project import SPEC, PackagingError
from desktop.packaging.steps import empty_folder, freeze, install_project, run, say
from desktop.packaging.windows import wine
from desktop.packaging.windows.installer import find_nsis, make_installer
from desktop.packaging.windows.places import COMPILER, FROZEN, HERE, SETUP

FINISH = ("-m", "desktop.packaging.windows.finish")


def build() -> list[Path]:
    if sys.platform == "win32":
        _freeze_natively()
    else:
        _freeze_under_wine()
    say("Making the installer ...")
    return [make_installer(FROZEN / "upcard", SETUP)]


def _freeze_natively() -> None:
    find_nsis()  # so that its absence is reported before the slow steps
    if not shutil.which(COMPILER):
        raise PackagingError(
            f"{COMPILER} is not on the PATH, and MSVC cannot vectorise the core. "
            "Install MinGW-w64, for example with: choco install mingw"
        )
    os.environ.update(CC=COMPILER, DIST_EXTRA_CONFIG=str(HERE / "mingw.cfg"))
    python = install_project()
    freeze(python, FROZEN)
    run(python, *FINISH)


def _freeze_under_wine() -> None:
    wine.install_tools()
    wine.cross_build_wheel()
    wine.install_wheel("packaging")
    with wine.running():
        say("Freezing the application under Wine ...")
        places = [f"--distpath={wine.path(FROZEN)}", f"--workpath={wine.path(FROZEN / 'work')}"]
        arguments = ["--log-level=WARN", *places, wine.path(SPEC)]
        wine.python("-m", "PyInstaller", *arguments, cwd=empty_folder(FROZEN))
        wine.python(*FINISH)
