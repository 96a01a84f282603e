"""The environment of a program that the window opens."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialogButtonBox

from upcard_desktop.widgets.path_box import add_folder_button

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="runs env")

BUNDLE = "/opt/upcard/_internal"
HOOK = Path(__file__).parents[2] / "desktop" / "packaging" / "launch" / "keep_paths.py"


def start_frozen():
    """As PyInstaller's loader does, then Upcard's hook, then Qt's."""
    if "LD_LIBRARY_PATH" in os.environ:
        os.environ["LD_LIBRARY_PATH_ORIG"] = os.environ["LD_LIBRARY_PATH"]
    os.environ["LD_LIBRARY_PATH"] = f"{BUNDLE}:{os.environ.get('LD_LIBRARY_PATH', '')}".rstrip(":")
    os.environ.update(_PYI_ARCHIVE_FILE="/opt/upcard/upcard", _PYI_PARENT_PROCESS_LEVEL="1")
    runpy.run_path(str(HOOK))
    os.environ["QT_PLUGIN_PATH"] = f"{BUNDLE}/PySide6/Qt/plugins"
    os.environ["QML2_IMPORT_PATH"] = f"{BUNDLE}/PySide6/Qt/qml"
    os.environ["PATH"] = f"{BUNDLE}:{os.environ['PATH']}"


@pytest.mark.skipif(not HOOK.exists(), reason="an sdist has no desktop/packaging")
@pytest.mark.parametrize("frozen", [True, False])
@pytest.mark.parametrize(
    "own", [{}, {"LD_LIBRARY_PATH": "/my/lib:/my/other", "QT_PLUGIN_PATH": "/my/plugins"}]
)
def test_an_opened_program_gets_the_users_own_environment(
    frozen, own, qtbot, monkeypatch, tmp_path
):
    users = {"PATH": "/usr/bin::/bin", "EMPTY": "", "NEAR": f"{BUNDLE}-not", **own}
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    buttons = QDialogButtonBox()
    qtbot.addWidget(buttons)
    add_folder_button(buttons, "Show", tmp_path)
    with mock.patch.dict(os.environ, users, clear=True):
        # What C code has set is not in os.environ.
        before = subprocess.check_output("/usr/bin/env").splitlines()
        if frozen:
            monkeypatch.setattr(sys, "_MEIPASS", BUNDLE, raising=False)
            start_frozen()
        for _ in range(2):
            buttons.buttons()[0].click()
            # After the click, since on Wayland that is when Qt starts the program.
            assert sorted(subprocess.check_output("/usr/bin/env").splitlines()) == sorted(before)
    assert [url.toLocalFile() for url in opened] == [str(tmp_path)] * 2
