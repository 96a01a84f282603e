"""The Linux downloads: a .deb, and a .tar.gz that runs from wherever it is unpacked."""

import os
import shutil
from pathlib import Path

from desktop.packaging.build_paths import without_python_prefix
from desktop.packaging.linux.deb import LIBRARY_PACKAGES, build_deb, fill_template
from desktop.packaging.linux.places import ARCHIVE, ARCHIVE_FOLDER, FOLDER
from desktop.packaging.steps import (
    check_frozen,
    empty_folder,
    freeze,
    install_project,
    require_apt_packages,
    run,
    say,
)

TOOLS = ("appstream", "binutils", "desktop-file-utils", "dpkg-dev", "libdeflate-tools", "patchelf")


def build() -> list[Path]:
    require_apt_packages([*TOOLS, *LIBRARY_PACKAGES])
    application = freeze(install_project(), FOLDER)
    _strip(application)
    run("chmod", "-R", "u=rwX,go=rX", application)
    run("find", application / "_internal", "-type", "f", "-exec", "chmod", "a-x", "{}", "+")
    check_frozen(application)
    say("Packing ...")
    return [build_deb(application, FOLDER / "icons", FOLDER / "deb"), _build_archive(application)]


def _strip(application: Path) -> None:
    """Take out the symbols, and the folders of the machine that built the code."""
    # Not the libraries from others' wheels: patchelf has edited them, and strip can break those.
    patterns = ("libpython*", "python3*/lib-dynload/*.so", "upcard/**/*.so")
    libraries = [path for each in patterns for path in (application / "_internal").glob(each)]
    run("strip", "--strip-unneeded", *libraries)
    # A Python that was built in a home folder would look for libraries there on every machine.
    for library in libraries:
        run("patchelf", "--remove-rpath", library)
        library.write_bytes(without_python_prefix(library.read_bytes()))


def _build_archive(application: Path) -> Path:
    top = empty_folder(FOLDER / "portable") / ARCHIVE_FOLDER
    shutil.copytree(application, top, symlinks=True, copy_function=os.link)
    fill_template("README.txt", top / "README.txt")
    anonymous = ("--owner=0", "--group=0", "--numeric-owner", "--mode=u=rwX,go=rX", "--sort=name")
    tighter_gzip = "--use-compress-program=libdeflate-gzip -10"
    run("tar", *anonymous, tighter_gzip, "-cf", ARCHIVE, top.name, cwd=top.parent)
    return ARCHIVE
