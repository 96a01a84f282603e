"""Tries the last build's setup.exe as a user would: `python3 -m desktop.packaging.windows.trial`.

On Linux it runs in a new Wine prefix. The steps are in walkthrough.py, and the screenshots are left
in build/package/windows/trial.
"""

import shutil
import sys

from desktop.packaging.linux.trial import desktop
from desktop.packaging.project import BUILD, PackagingError
from desktop.packaging.steps import empty_folder, require_apt_packages, run, say
from desktop.packaging.windows import wine
from desktop.packaging.windows.installer import make_installer
from desktop.packaging.windows.places import (
    EARLIER_SETUP,
    EARLIER_VERSION,
    FROZEN,
    OBSOLETE_FILE,
    SETUP,
    TRIAL,
)

WALKTHROUGH = ("-m", "desktop.packaging.windows.walkthrough")


def make_earlier_version() -> None:
    """The same program under a lower number, with a file that an upgrade must remove."""
    say("Making an earlier version to upgrade from ...")
    bundle = TRIAL / "earlier"
    shutil.copytree(FROZEN / "upcard", bundle)
    (bundle / OBSOLETE_FILE).write_text("obsolete")
    make_installer(bundle, EARLIER_SETUP, EARLIER_VERSION, compression="zlib")
    shutil.rmtree(bundle)


def main() -> None:
    if not (SETUP.exists() and FROZEN.exists()):
        raise PackagingError("Build the installer first: python3 run.py package windows")
    empty_folder(TRIAL)
    make_earlier_version()
    if sys.platform == "win32":
        run(BUILD / "venv" / "Scripts" / "python.exe", *WALKTHROUGH)
    else:
        require_apt_packages(("openbox", "xvfb"))
        with desktop(), wine.running(fresh=True):
            wine.python(*WALKTHROUGH)
    say(f"The trial passed. The screenshots are in {TRIAL}.")


if __name__ == "__main__":
    try:
        main()
    except PackagingError as error:
        sys.exit(str(error))
