"""What goes into the frozen application, what stays out, and what must never get in."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from desktop.packaging.project import ROOT, PackagingError

# As PyInstaller lists a file: its name in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]

LAUNCHERS = ("console", "window", "either")
QT_HOOK = "pyi_rth_pyside6"
# Upcard starts threads, and never copies of itself.
_PROCESS_HOOKS = ("pyi_rth_multiprocessing", "pyi_rth_pyqtgraph_multiprocess")

EXCLUDED_MODULES = [
    *("dask", "distributed"),  # an optional extra
    *("Cython", "PIL", "PyInstaller", "setuptools", "pkg_resources", "pytest", "numpy.f2py"),
    *("doctest", "markdown_it", "numpy.testing", "pydoc_data", "pygments", "PySide6.QtTest"),
    *("readline", "_curses", "_dbm", "_gdbm", "tkinter"),
    *("ssl", "_ssl", "_hashlib", "_bz2", "_lzma", "_uuid", "PySide6.QtNetwork"),
    *(f"pyqtgraph.{part}" for part in ("console", "examples", "jupyter", "opengl")),
]
# pyqtgraph imports these two by name, even when it draws without OpenGL.
_PLOTTING_MODULES = {"pyqtgraph", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"}

_UNUSED = re.compile(
    r"opengl32sw|/translations/|^(ucrtbase|api-ms-win-|icuuc)"
    r"|Qt6?(Quick|Qml|Network|Pdf|VirtualKeyboard|EglF[Ss]|WlShell)"
    r"|plugins/(tls|networkinformation|generic|egldevice|xcbglintegrations|wayland-graphics)"
    r"|platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d)|qgtk3|virtualkeyboard"
    r"|(wl|ivi|qt|fullscreen)-shell"
    r"|imageformats/(lib)?q(?!svg|ico\.)"
    r"|^pyqtgraph/(?!icons/\w+\.(png|svg))|^pyqtgraph/icons/icons\.svg"  # all but its buttons
    r"|\.dist-info/(RECORD|direct_url\.json)"  # they can name folders of the building machine
)
# Qt needs these small libraries on X11, and many desktops lack them. SQLite keeps progress.
CARRIED_ON_LINUX = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)|libsqlite3")

# Any other module must be looked up before it is added: some are under the GPL alone.
_LGPL_QT_MODULES = {"Core", "DBus", "Gui", "Svg", "SvgWidgets", "WaylandClient"}
_LGPL_QT_MODULES |= {"OpenGL", "OpenGLWidgets", "PrintSupport", "Widgets", "XcbQpa"}
_QT_MODULE = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z0-9]\w+)\.(?:abi3|so|dll|pyd|framework)")
_GPL_LIBRARY = re.compile(r"(?:^|/)(?:lib|_)?(?:readline|history|gdbm)[^/]*\.(?:so|dll|pyd|dylib)")
_CYTHON_IMPORT = re.compile(r"^\s*(?:import (\w[\w.]*)|from (\w[\w.]*) import )", re.MULTILINE)


def hidden_imports() -> list[str]:
    """What PyInstaller cannot see: modules imported by name, and whatever Cython code imports."""
    modules = {"numpy", "upcard_desktop.resources", *_PLOTTING_MODULES}
    for package in (ROOT / "core" / "upcard", ROOT / "desktop" / "upcard_desktop"):
        for path in package.rglob("*"):
            if path.suffix in (".py", ".pyx") and not path.stem.startswith("__"):
                modules.add(".".join(path.relative_to(package.parent).with_suffix("").parts))
            if path.suffix in (".pyx", ".pxi"):
                modules.update(map("".join, _CYTHON_IMPORT.findall(path.read_text("utf-8"))))
    return sorted(modules)


def start_up_scripts(scripts: Iterable[Entry], launcher: str) -> list[Entry]:
    """PyInstaller's hooks, and then this launcher. Only the window pays for loading Qt."""
    unwanted = {*LAUNCHERS, *_PROCESS_HOOKS, QT_HOOK} - {launcher}
    if launcher == "window":
        unwanted.remove(QT_HOOK)
    return [script for script in scripts if script[0] not in unwanted]


def from_linux_system(source: str) -> bool:
    system = source.startswith(("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"))
    return sys.platform == "linux" and system and "python" not in source


def needed(entries: Iterable[Entry]) -> list[Entry]:
    def is_needed(name: str, source: str) -> bool:
        if from_linux_system(source):
            return bool(CARRIED_ON_LINUX.match(name))
        return not _UNUSED.search(Path(name).as_posix())

    return [entry for entry in entries if is_needed(*entry[:2])]


def refuse_gpl(entries: Iterable[Entry]) -> None:
    for name in (Path(entry[0]).as_posix() for entry in entries):
        qt_module = _QT_MODULE.search(name)
        if qt_module and qt_module[1] not in _LGPL_QT_MODULES:
            raise PackagingError(f"{name} is not among the Qt modules known to be under the LGPL.")
        if _GPL_LIBRARY.search(name):
            raise PackagingError(f"{name} is under the GPL, and must not be bundled.")
