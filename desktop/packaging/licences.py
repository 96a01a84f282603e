"""Gathers the licence of everything that is in the frozen application."""

import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from desktop.packaging.contents import Entry, from_linux_system
from desktop.packaging.project import NAME, ROOT, VERSION, PackagingError
from desktop.packaging.steps import empty_folder, run

KEPT_TEXTS = ROOT / "resources" / "licences"
# Their wheels have no licence files, so the texts are among those kept.
_QT_WHEELS = {"pyside6_essentials", "shiboken6"}
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def write_licences(entries: Iterable[Entry], folder: Path) -> None:
    """Fill `folder` with README.txt, which lists what is bundled, and the texts that it names."""
    sources = {source for _, source, kind in entries if kind != "SYMLINK" and source}
    shutil.copytree(KEPT_TEXTS, empty_folder(folder), dirs_exist_ok=True)
    _copy(ROOT / "LICENSE", folder / "upcard" / "LICENSE.txt")
    _copy(_python_licence(), folder / "Python" / "LICENSE.txt")
    rows = [_add_distribution(each, folder) for each in _distributions(sources)]
    rows += {_add_system_library(each, folder) for each in sources if from_linux_system(each)}
    qt = metadata.version("PySide6_Essentials")
    index = folder / "README.txt"
    text = index.read_text("utf-8").format(
        name=NAME,
        version=VERSION,
        python=platform.python_version(),
        qt=qt,
        qt_series=".".join(qt.split(".")[:2]),
        libraries="\n".join(sorted(rows, key=str.lower)),
    )
    index.write_text(text, "utf-8")


def gpl_only(licence: str) -> bool:
    """Whether every choice in a licence expression binds the whole program to the GPL."""
    gpl = re.compile(r"\bA?GPL(?![\w.-]* WITH )")
    return all(gpl.search(choice) for choice in licence.split(" OR "))


def _distributions(sources: set[str]) -> list[metadata.Distribution]:
    bundled = {Path(source) for source in sources}
    return [
        each
        for each in metadata.distributions()
        if each.name.lower() not in {"upcard", *_QT_WHEELS}
        and any(Path(str(file.locate())) in bundled for file in each.files or ())
    ]


def _add_distribution(distribution: metadata.Distribution, folder: Path) -> str:
    name, licence = distribution.name, _licence_name(distribution)
    if name.lower().startswith("pyinstaller"):
        # Its metadata names the GPL, which is for the tool and not for the parts that it bundles.
        licence = "GPL-2.0-or-later WITH Bootloader-exception; run-time hooks Apache-2.0"
    if gpl_only(licence):
        raise PackagingError(f"{name} is under the GPL ({licence}), and must not be bundled.")
    texts = [
        file
        for file in distribution.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file))
    ]
    if not texts:
        raise PackagingError(f"{name} is bundled, but comes with no licence text.")
    for text in texts:
        parts = [part for part in text.parts[1:] if part != "licenses"]
        _copy(Path(str(text.locate())), folder.joinpath(name, *parts))
    return f"{name} {distribution.version}: {licence}"


def _licence_name(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata.get_all
    classifiers = [c.split(" :: ")[-1] for c in fields("Classifier", []) if c.startswith("License")]
    names = fields("License-Expression") or classifiers or fields("License") or ["see its folder"]
    return " OR ".join(name.partition("\n")[0] for name in names)


def _add_system_library(source: str, folder: Path) -> str:
    package = run("dpkg-query", "--search", f"*/{Path(source).name}", capture=True).split(":")[0]
    _copy(Path("/usr/share/doc", package, "copyright"), folder / package / "copyright")
    return f"{package}: see its folder"


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in sorted(Path(folder).glob("LICENSE*.txt")):
            return path
    raise PackagingError(f"The Python in {sys.base_prefix} has no LICENSE.txt to bundle.")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
