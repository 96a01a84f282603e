"""The names and places of the Windows build."""

from pathlib import Path

from desktop.packaging.project import BUILD, DIST, VERSION

HERE = Path(__file__).parent
WORK = BUILD / "windows"
FROZEN = WORK / "frozen"
BANNER = FROZEN / "icons" / "banner.bmp"
SETUP = DIST / f"upcard-{VERSION}-windows-setup.exe"
COMPILER = "x86_64-w64-mingw32-gcc"

TRIAL = WORK / "trial"
EARLIER_SETUP = TRIAL / "earlier-setup.exe"
EARLIER_VERSION = "0.0.1"
OBSOLETE_FILE = "_internal/obsolete.txt"
