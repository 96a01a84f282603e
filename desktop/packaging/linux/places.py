"""Where the Linux build works, and what its downloads are called."""

import platform
from pathlib import Path

from desktop.packaging.project import BUILD, DIST, VERSION
from desktop.packaging.steps import run

FOLDER = BUILD / "linux"
ARCHIVE_FOLDER = f"upcard-{VERSION}"
ARCHIVE = DIST / f"{ARCHIVE_FOLDER}-linux-{platform.machine()}.tar.gz"
# Wayland finds a window's icon by the program's name, so the entry has that name.
MENU_ENTRY = "usr/share/applications/upcard-desktop.desktop"


def debian_architecture() -> str:
    return run("dpkg", "--print-architecture", capture=True).strip()


def deb_file() -> Path:
    return DIST / f"upcard_{VERSION}_{debian_architecture()}.deb"
