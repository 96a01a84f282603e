"""The rules that decide what a package holds. The packages themselves are built by .ci/run."""

import sys

import pytest

# An sdist has the tests but not desktop/packaging.
pytest.importorskip("desktop.packaging")

from desktop.packaging import contents, licences
from desktop.packaging.build_paths import without_python_prefix
from desktop.packaging.project import PackagingError


def entries(*names):
    return [(name, f"/wheels/{name}", "BINARY") for name in names]


def test_what_the_window_and_its_plots_use_is_kept():
    used = entries(
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqwayland.so",
        "PySide6/Qt/plugins/platforms/libqoffscreen.so",
        "PySide6/Qt/plugins/wayland-shell-integration/libxdg-shell.so",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/Qt/plugins/imageformats/libqsvg.so",
        "PySide6/Qt/plugins/printsupport/libcupsprintersupport.so",
        "PySide6/QtPrintSupport.abi3.so",
        "PySide6/Qt6PrintSupport.dll",
        "PySide6/QtOpenGL.abi3.so",
        "PySide6/Qt6OpenGLWidgets.dll",
        "pyqtgraph/icons/auto.png",
        "upcard/blackjack/_kernel/dealer.abi3.so",
    )
    assert contents.needed(used) == used
    contents.refuse_gpl(used)


@pytest.mark.parametrize(
    "name",
    [
        "PySide6/Qt/lib/libQt6Quick.so.6",
        "PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so",
        "PySide6/opengl32sw.dll",
        "pyqtgraph/colors/maps/CET-L1.csv",
        "pyqtgraph/icons/peegee/peegee.svg",
        "upcard-1.0.dist-info/direct_url.json",
    ],
)
def test_unused_files_are_left_out(name):
    assert contents.needed(entries(name)) == []


@pytest.mark.skipif(sys.platform != "linux", reason="about Linux's libraries")
def test_of_the_systems_libraries_only_python_and_the_rare_ones_are_carried():
    names = ("libstdc++.so.6", "libxcb.so.1", "libxcb-cursor.so.0", "libpython3.11.so.1.0")
    found = [(name, f"/usr/lib/x86_64-linux-gnu/{name}", "BINARY") for name in names]
    assert contents.needed(found) == found[2:]


@pytest.mark.parametrize(
    "name",
    [
        "PySide6/Qt/lib/libQt6Charts.so.6",
        "PySide6/Qt6WaylandCompositor.dll",
        "PySide6/QtGraphs.pyd",
        "PySide6/Qt/lib/QtCharts.framework/Versions/A/QtCharts",
        "libreadline.so.8",
        "python3.11/lib-dynload/_gdbm.cpython-311-x86_64-linux-gnu.so",
    ],
)
def test_a_gpl_library_stops_the_build(name):
    with pytest.raises(PackagingError, match="GPL"):
        contents.refuse_gpl(entries(name))


@pytest.mark.parametrize(
    ("licence", "refused"),
    [
        ("MIT", False),
        ("LGPL-3.0-only OR GPL-2.0-only", False),
        ("GPL-3.0-or-later WITH GCC-exception-3.1", False),
        ("GPL-3.0-only", True),
        ("MIT AND GPL-2.0-or-later", True),
        ("AGPL-3.0-only OR GPL-3.0-only", True),
        ("GNU General Public License v3 (GPLv3)", True),
    ],
)
def test_a_licence_with_no_way_round_the_gpl_is_refused(licence, refused):
    assert licences.gpl_only(licence) is refused


def test_modules_that_are_imported_by_name_or_by_cython_are_named():
    assert {
        "upcard.blackjack._kernel.terms",
        "upcard_desktop.pages.catalog",
        "PySide6.QtOpenGLWidgets",
    } <= set(contents.hidden_imports())


@pytest.mark.parametrize(
    ("launcher", "expected"),
    [
        ("console", ["pyi_rth_inspect", "console"]),
        ("window", ["pyi_rth_inspect", "pyi_rth_pyside6", "window"]),
        ("either", ["pyi_rth_inspect", "either"]),
    ],
)
def test_only_the_window_loads_qt_as_it_starts(launcher, expected):
    found = entries("pyi_rth_inspect", "pyi_rth_pyside6", *contents.LAUNCHERS)
    assert contents.start_up_scripts(found, launcher) == entries(*expected)


@pytest.mark.parametrize("prefix", ["/home/ann/.pyenv/versions/3.11.7", "/ann/3.11.7"])
def test_hiding_pythons_folder_moves_nothing_and_keeps_its_version(prefix):
    library = b"\x7fELF\0" + prefix.encode() + b"\0rest"
    hidden = without_python_prefix(library, prefix)
    assert b"ann" not in hidden
    assert len(hidden) == len(library)
    assert hidden.endswith(b"/3.11.7\0rest")
