"""What can be checked without building. `desktop.packaging.windows.trial` tries setup.exe."""

import platform
import struct

import pytest

pytest.importorskip("desktop.packaging")

from desktop.packaging import macos
from desktop.packaging.macos.minimum import minimum_macos
from desktop.packaging.project import ROOT, PackagingError
from desktop.packaging.windows.installer import find_nsis


def test_nsis_is_found_off_the_path_or_else_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    with pytest.raises(PackagingError, match="NSIS is missing"):
        find_nsis()
    (tmp_path / "NSIS").mkdir()
    for name in ("makensis", "makensis.exe"):
        (tmp_path / "NSIS" / name).touch(0o755)
    assert find_nsis().startswith(str(tmp_path / "NSIS"))


def test_the_disk_image_is_refused_off_a_mac(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    with pytest.raises(PackagingError, match="only on a Mac"):
        macos.build()


def mach_o(machine, major, minor):
    """A library with one load command, laid out as in Apple's <mach-o/loader.h>."""
    version = major << 16 | minor << 8
    if (major, minor) < (10, 14):
        command = struct.pack("<4I", 0x24, 16, version, 26 << 16)
    else:
        command = struct.pack("<6I", 0x32, 24, 1, version, 26 << 16, 0)
    processor = {"x86_64": 0x01000007, "arm64": 0x0100000C}[machine]
    return struct.pack("<8I", 0xFEEDFACF, processor, 0, 6, 1, len(command), 0, 0) + command


def universal(*parts):
    places = [
        struct.pack(">5I", int.from_bytes(part[4:8], "little"), 0, 64 * place, len(part), 6)
        for place, part in enumerate(parts, 1)
    ]
    head = struct.pack(">2I", 0xCAFEBABE, len(parts)) + b"".join(places)
    return b"".join(piece.ljust(64, b"\0") for piece in (head, *parts))


@pytest.fixture
def minimum(tmp_path, monkeypatch):
    def find(machine, **binaries):
        monkeypatch.setattr(platform, "machine", lambda: machine)
        for name, content in binaries.items():
            (tmp_path / name).write_bytes(content)
        return minimum_macos(str(tmp_path / name) for name in binaries)

    return find


def test_the_app_needs_the_latest_macos_that_any_binary_needs_on_its_processor(minimum):
    both = universal(mach_o("x86_64", 10, 9), mach_o("arm64", 11, 3))
    assert minimum("x86_64", both=both) == "10.9.0"
    assert minimum("x86_64", both=both, intel=mach_o("x86_64", 10, 15)) == "10.15.0"
    assert minimum("arm64", both=both, apple=mach_o("arm64", 11, 0)) == "11.3.0"
    with pytest.raises(PackagingError, match="intel does not say"):
        minimum("arm64", intel=mach_o("x86_64", 10, 15))


def test_a_binary_that_needs_more_than_the_manual_promises_stops_the_build(minimum):
    oldest = macos.OLDEST_MACOS
    assert f"macOS {oldest} or later" in (ROOT / "docs" / "install.md").read_text("utf-8")
    assert minimum("arm64", python=mach_o("arm64", oldest, 0)) == f"{oldest}.0.0"
    with pytest.raises(PackagingError, match=rf"QtCore needs macOS {oldest}\.4"):
        minimum("arm64", python=mach_o("arm64", oldest, 0), QtCore=mach_o("arm64", oldest, 4))
