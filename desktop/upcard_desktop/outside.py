"""Opens other programs, which must not load the libraries of an installed Upcard."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

# As it starts, the frozen program keeps the user's value of each, with _ORIG added to the name.
_REPLACED = ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH")


def open_outside(path: Path) -> None:
    """Show a folder or a file in the user's own program for it."""
    # Qt takes no environment for the program, and on Wayland starts it later, so ours is changed
    # for good. Only Windows still needs the bundle's paths once the window is open.
    bundle, search_path = getattr(sys, "_MEIPASS", None), os.environ.get("PATH", "")
    if bundle:
        _restore_users_environment(Path(bundle))
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetDllDirectoryW(None)
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
    if sys.platform == "win32" and bundle:
        ctypes.windll.kernel32.SetDllDirectoryW(bundle)
        os.environ["PATH"] = search_path


def _restore_users_environment(bundle: Path) -> None:
    """Drop PyInstaller's own variables, and every path that leads into the bundle."""
    for name, value in list(os.environ.items()):
        paths = value.split(os.pathsep)
        kept = [path for path in paths if not Path(path).is_relative_to(bundle)]
        if name.startswith("_PYI_") or not kept:
            del os.environ[name]
        elif kept != paths:
            os.environ[name] = os.pathsep.join(kept)
    for name in _REPLACED:
        if f"{name}_ORIG" in os.environ:
            os.environ[name] = os.environ.pop(f"{name}_ORIG")
