"""Qt's wheels have no notices, so the ones that are kept must follow the pinned version."""

import re
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLibraryInfo

pytest.importorskip("desktop.packaging")

from desktop.packaging.licences import KEPT_TEXTS
from desktop.packaging.project import ROOT

NOTICES = (KEPT_TEXTS / "Qt" / "third-parties.txt").read_text("utf-8")
TITLES = re.findall(r"^={80}\n(.+)", NOTICES, re.MULTILINE)
# Where an interface's name does not begin with words of its protocol's title.
PROTOCOLS = {
    "color_manager": "color_management",
    "image_description": "color_management",
    "session_manager": "session_management",
    "toplevel_session": "session_management",
    "export": "xdg_foreign",
    "import": "xdg_foreign",
    "wm_dialog": "dialog",
    "appmenu": "dbus_menu",
}


def test_the_notices_are_for_the_newest_qt_that_is_pinned():
    pins = (ROOT / "constraints.txt").read_text("utf-8")
    newest = max(map(int, re.findall(r"^PySide6_Essentials==6\.(\d+)", pins, re.MULTILINE)))
    assert f"cover Qt up to version 6.{newest}." in NOTICES
    assert "Emoji Segmenter" in TITLES


@pytest.mark.skipif(sys.platform != "linux", reason="Wayland is Linux's")
def test_every_wayland_protocol_in_qts_libraries_has_a_notice():
    qt = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PrefixPath))
    files = ("lib/libQt6WaylandClient.so.6", "plugins/wayland-shell-integration/libxdg-shell.so")
    code = b"".join((qt / file).read_bytes() for file in files).decode("latin-1")
    interface = r"\0(?:z?wp|z?xdg|zwlr|ext|xx|org_kde_kwin)_(\w+?)(?:_v\d|_manager)(?=\0)"
    names = set(re.findall(interface, code))
    assert "fractional_scale" in names
    titles = re.sub("[ -]", "_", "\n".join(TITLES).lower())

    def has_notice(name):
        words = "_".join(name.removesuffix("_manager").removesuffix("_token").split("_")[:2])
        known = [title for start, title in PROTOCOLS.items() if name.startswith(start)]
        return any(
            each in titles for each in known or [words, words.partition("_")[0] + "_protocol"]
        )

    assert {name for name in names if not has_notice(name)} == set()
