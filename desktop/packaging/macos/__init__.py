"""The macOS download: a disk image from which Upcard.app is dragged to Applications."""

import platform
from pathlib import Path

from desktop.packaging.project import BUILD, DIST, NAME, VERSION, PackagingError
from desktop.packaging.steps import check_frozen, empty_folder, freeze, install_project, run, say

FOLDER = BUILD / "macos"
APP = f"{NAME}.app"
OLDEST_MACOS = 12


def build() -> list[Path]:
    if platform.system() != "Darwin":
        raise PackagingError("The .dmg can be built only on a Mac, or by the release workflow.")
    python = install_project()
    _install_oldest_numpy(python)
    freeze(python, FOLDER)
    check_frozen(FOLDER / APP / "Contents" / "MacOS")
    say("Making the disk image ...")
    volume = empty_folder(FOLDER / "volume")
    # ditto keeps the bundle's links and its ad hoc signature.
    run("ditto", FOLDER / APP, volume / APP)
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"upcard-{VERSION}-macos-{platform.machine()}.dmg"
    lzma = ("-fs", "HFS+", "-format", "ULMO")
    run("hdiutil", "create", "-ov", *lzma, "-volname", NAME, "-srcfolder", volume, image)
    return [image]


def _install_oldest_numpy(python: Path) -> None:
    """NumPy has a wheel for newer Macs alone, which pip prefers when it runs on one."""
    wheels = empty_folder(BUILD / "numpy")
    pip: list[str | Path] = [python, "-m", "pip", "--quiet"]
    oldest = (f"--platform=macosx_{OLDEST_MACOS}_0_{platform.machine()}", "--only-binary=:all:")
    run(*pip, "download", *oldest, "-c", "constraints.txt", "--dest", wheels, "numpy")
    run(*pip, "install", "--force-reinstall", "--no-deps", *wheels.iterdir())
