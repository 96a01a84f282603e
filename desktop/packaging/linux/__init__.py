"""The Linux downloads: a .deb, and a .tar.gz that runs from wherever it is unpacked."""

import platform
import shutil
from pathlib import Path

from desktop.packaging.linux.deb import LIBRARY_PACKAGES, build_deb, fill_template
from desktop.packaging.project import BUILD, DIST, VERSION
from desktop.packaging.steps import (
    check_frozen,
    empty_folder,
    freeze,
    install_project,
    require_apt_packages,
    run,
    say,
)

FOLDER = BUILD / "linux"
TOOLS = ("appstream", "binutils", "desktop-file-utils", "dpkg-dev", "xz-utils")


def build() -> list[Path]:
    require_apt_packages([*TOOLS, *LIBRARY_PACKAGES])
    application = freeze(install_project(), FOLDER)
    _strip(application)
    run("chmod", "-R", "u=rwX,go=rX", application)
    check_frozen(application)
    say("Packing ...")
    return [build_deb(application, FOLDER / "icons", FOLDER / "deb"), _build_archive(application)]


def _strip(application: Path) -> None:
    # Not the libraries from others' wheels: patchelf has edited them, and strip can break those.
    patterns = ("libpython*", "python3*/lib-dynload/*.so", "upcard/**/*.so")
    libraries = [path for each in patterns for path in (application / "_internal").glob(each)]
    run("strip", "--strip-unneeded", *libraries)


def _build_archive(application: Path) -> Path:
    top = empty_folder(FOLDER / "portable") / f"upcard-{VERSION}"
    shutil.copytree(application, top, symlinks=True)
    fill_template("README.txt", top / "README.txt")
    archive = DIST / f"{top.name}-linux-{platform.machine()}.tar.gz"
    anonymous = ("--owner=0", "--group=0", "--numeric-owner", "--mode=u=rwX,go=rX", "--sort=name")
    run("tar", *anonymous, "-czf", archive, top.name, cwd=top.parent)
    return archive
