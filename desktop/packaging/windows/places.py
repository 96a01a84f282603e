"""The names and places of the Windows build."""

import re
from pathlib import Path

from desktop.packaging.project import BUILD, DIST, VERSION

HERE = Path(__file__).parent
WORK = BUILD / "windows"
FROZEN = WORK / "frozen"
BANNER = FROZEN / "icons" / "banner.bmp"
SETUP = DIST / f"upcard-{VERSION}-windows-setup.exe"
COMPILER = "x86_64-w64-mingw32-gcc"

# Windows wants four numbers, and has no place for a suffix such as rc1.
_RELEASE = re.split(r"\.?[^\d.]", VERSION)[0].split(".")
VERSION_NUMBERS = tuple(map(int, [*_RELEASE, "0", "0", "0"][:4]))
