"""What can be checked without building. `desktop.packaging.windows.trial` tries setup.exe."""

import platform

import pytest

pytest.importorskip("desktop.packaging")

from desktop.packaging import macos
from desktop.packaging.project import PackagingError
from desktop.packaging.windows.installer import find_nsis
from desktop.packaging.windows.places import version_numbers


@pytest.mark.parametrize(
    ("version", "numbers"),
    [
        ("0.1.0", (0, 1, 0, 0)),
        ("2", (2, 0, 0, 0)),
        ("1.12.3rc4", (1, 12, 3, 0)),
        ("1.2.dev5", (1, 2, 0, 0)),
        ("1.2.3.post1", (1, 2, 3, 0)),
    ],
)
def test_windows_gets_four_numbers_from_any_version(version, numbers):
    assert version_numbers(version) == numbers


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
