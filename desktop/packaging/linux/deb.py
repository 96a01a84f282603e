"""Lays the frozen application out as a Debian package."""

import hashlib
import os
import re
import shutil
import textwrap
from datetime import date
from pathlib import Path
from string import Template

from desktop.packaging.contents import CARRIED_ON_LINUX
from desktop.packaging.linux.places import MENU_ENTRY, deb_file, debian_architecture
from desktop.packaging.project import (
    APP_ID,
    AUTHORS,
    ICON,
    MIME_TYPE,
    ROOT,
    SUMMARY,
    VERSION,
    PackagingError,
)
from desktop.packaging.steps import empty_folder, run
from desktop.packaging.versions import debian_version

TEMPLATES = Path(__file__).with_name("templates")
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)
# What Qt links to. They must be present, so that they can be bundled or named in Depends.
LIBRARY_PACKAGES = (
    *("libdbus-1-3", "libegl1", "libfontconfig1", "libgl1", "libglib2.0-0", "libx11-xcb1"),
    *("libwayland-client0", "libwayland-cursor0", "libxkbcommon-x11-0", "libxcb-cursor0"),
    *("libxcb-icccm4", "libxcb-keysyms1", "libxcb-randr0", "libxcb-shape0", "libxcb-sync1"),
    *("libxcb-xfixes0", "libxcb-util1", "libcups2"),
)


def build_deb(application: Path, icons: Path, folder: Path) -> Path:
    root = empty_folder(folder) / "debian" / "upcard"
    # By links, so that the two commands stay one file in the package.
    shutil.copytree(application, root / "usr/lib/upcard", symlinks=True, copy_function=os.link)
    for program in ("upcard", "upcard-desktop"):
        _place(root / "usr/bin" / program).symlink_to(f"../lib/upcard/{program}")
    _add_desktop_files(root, icons)
    fill_template("lintian-overrides", root / "usr/share/lintian/overrides/upcard")
    licence = (ROOT / "LICENSE").read_text("utf-8").replace("\n\n", "\n.\n").rstrip()
    fill_template(
        "copyright", root / "usr/share/doc/upcard/copyright", licence=textwrap.indent(licence, " ")
    )
    _add_control_files(root)
    run("chmod", "-R", "u=rwX,go=rX", root)
    package = deb_file()
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package, capture=True)
    return package


def fill_template(name: str, target: Path, **values: object) -> Path:
    text = Template((TEMPLATES / name).read_text("utf-8")).substitute(
        values,
        app_id=APP_ID,
        authors=AUTHORS,
        mime=MIME_TYPE,
        summary=SUMMARY,
        version=VERSION,
        debian_version=debian_version(VERSION),
    )
    _place(target).write_text(text, "utf-8")
    return target


def _place(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _add_desktop_files(root: Path, icons: Path) -> None:
    share = root / "usr/share"
    entry = fill_template("upcard-desktop.desktop", root / MENU_ENTRY)
    metainfo = share / "metainfo" / f"{APP_ID}.metainfo.xml"
    fill_template("metainfo.xml", metainfo, date=date.today())
    fill_template("mime.xml", share / "mime/packages/upcard.xml")
    theme = share / "icons/hicolor"
    shutil.copyfile(ICON, _place(theme / "scalable/apps/upcard.svg"))
    for size in ICON_SIZES:
        shutil.copyfile(icons / f"{size}.png", _place(theme / f"{size}x{size}/apps/upcard.png"))
    run("desktop-file-validate", entry)
    validate_metainfo(metainfo)


def validate_metainfo(metainfo: Path) -> None:
    command = ("appstreamcli", "validate", "--no-net")
    try:
        run(*command, metainfo, capture=True)
    except PackagingError as error:
        # Upcard has no home page. Versions that do not ask for one refuse the override.
        if "url-homepage-missing" not in str(error):
            raise
        run(*command, "--override=url-homepage-missing=info", metainfo, capture=True)


def _add_control_files(root: Path) -> None:
    files = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    sums = [f"{hashlib.md5(f.read_bytes()).hexdigest()}  {f.relative_to(root)}\n" for f in files]
    _place(root / "DEBIAN/md5sums").write_text("".join(sums), "utf-8")
    fill_template(
        "control",
        root / "DEBIAN/control",
        architecture=debian_architecture(),
        kilobytes=sum(path.stat().st_size for path in files) // 1024,
        libraries=_linked_packages(root, [path for path in files if ".so" in path.suffixes]),
    )


def _linked_packages(root: Path, libraries: list[Path]) -> str:
    """The packages, and least versions, that the bundled code links to."""
    # dpkg-shlibdeps expects to be run in a source package.
    (root.parent / "control").write_text("Source: upcard\n\nPackage: upcard\nArchitecture: any\n")
    bundled = [f"-l{folder}" for folder in sorted({path.parent for path in libraries})]
    program = root / "usr/lib/upcard/upcard"
    options = ("-O", "--warnings=0", *bundled)
    found = run("dpkg-shlibdeps", *options, program, *libraries, cwd=root.parents[1], capture=True)
    return portable_depends(found.strip().removeprefix("shlibs:Depends="))


def portable_depends(linked: str) -> str:
    """Without what is bundled, and without two least versions that only Debian's builds need."""
    needed = [each for each in linked.split(", ") if not CARRIED_ON_LINUX.match(each)]
    return ", ".join(re.sub(r"^(libx11-xcb1|libzstd1) .*", r"\1", each) for each in needed)
