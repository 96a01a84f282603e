"""The names and places that every system's package shares."""

import runpy
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGING = ROOT / "desktop" / "packaging"
SPEC = PACKAGING / "upcard.spec"
ICON = ROOT / "resources" / "icon.svg"
BUILD = ROOT / "build" / "package"
DIST = ROOT / "dist"

NAME = "Upcard"
AUTHORS = "The Upcard authors"
VERSION: str = runpy.run_path(str(ROOT / "core" / "upcard" / "_version.py"))["VERSION"]
SUMMARY: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["description"]
APP_ID = "app.upcard.Upcard"
MIME_TYPE = "application/x-upcard"


class PackagingError(Exception):
    """Stops the build with a message and no traceback."""
