"""Draws the icon in each system's format: `python -m desktop.packaging.icons FOLDER`."""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from desktop.packaging.project import ICON, PackagingError

SIZES = (16, 24, 32, 48, 64, 128, 256, 512, 1024)


def write_icons(folder: Path) -> None:
    """Write upcard.ico, upcard.icns, and SIZE.png for every size."""
    folder.mkdir(parents=True, exist_ok=True)
    *smaller, largest = (_draw(size, folder / f"{size}.png") for size in SIZES)
    for_windows = [(size, size) for size in SIZES if size <= 256]
    largest.save(folder / "upcard.ico", sizes=for_windows, append_images=smaller)
    largest.save(folder / "upcard.icns", append_images=smaller)


def _draw(size: int, path: Path) -> Image.Image:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(size, size))
    if not reader.read().save(str(path)):
        raise PackagingError(f"Could not draw {ICON.name}: {reader.errorString()}")
    with Image.open(path) as image:
        return image.copy()


if __name__ == "__main__":
    write_icons(Path(sys.argv[1]))
