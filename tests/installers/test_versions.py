"""Each system's form of a version, against pip's order and the system's own tools."""

import shutil
import subprocess
from itertools import pairwise

import pytest
from packaging.version import Version

pytest.importorskip("desktop.packaging")

from desktop.packaging.project import PackagingError
from desktop.packaging.versions import debian_version, macos_version, windows_version

VERSIONS = [
    release + pre + post + dev
    for release in ("0.2.0", "0.2.1", "0.10.0")
    for pre in ("", "a1", "b2", "rc1", "rc10")
    for post in ("", ".post1")
    for dev in ("", ".dev3")
]


@pytest.mark.parametrize("tool", [("dpkg", "--compare-versions"), ("appstreamcli", "vercmp")])
def test_linux_sorts_versions_as_pip_does(tool):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    for earlier, later in pairwise(map(debian_version, sorted(VERSIONS, key=Version))):
        compared = subprocess.run([*tool, earlier, "lt", later], capture_output=True)
        assert compared.returncode == 0, (earlier, later)


@pytest.mark.parametrize(
    ("version", "debian", "macos", "windows"),
    [
        ("0.1.0", "0.1.0", "0.1.0", (0, 1, 0, 0)),
        ("2", "2", "2.0.0", (2, 0, 0, 0)),
        ("1.12.3rc4", "1.12.3~rc4", "1.12.3", (1, 12, 3, 0)),
        ("1.2.dev5", "1.2~~dev5", "1.2.0", (1, 2, 0, 0)),
        ("1.2.3.post1", "1.2.3+post1", "1.2.3", (1, 2, 3, 0)),
    ],
)
def test_each_systems_form(version, debian, macos, windows):
    assert debian_version(version) == debian
    assert macos_version(version) == macos
    assert windows_version(version) == windows


@pytest.mark.parametrize("version", ["0.2.0-rc1", "v0.2.0", "1!0.2.0", "0.2.0+mine", "1.2.3.4"])
def test_a_version_that_would_sort_wrongly_is_refused(version):
    with pytest.raises(PackagingError, match="normal form"):
        debian_version(version)
