"""The oldest macOS that can run the application, as its binaries declare it."""

import platform
from collections.abc import Iterable

from macholib import mach_o  # type: ignore[import-untyped]
from macholib.MachO import MachO  # type: ignore[import-untyped]

from desktop.packaging.macos import OLDEST_MACOS
from desktop.packaging.project import PackagingError

_PROCESSORS = {"x86_64": 0x0100_0007, "arm64": 0x0100_000C}


def minimum_macos(binaries: Iterable[str]) -> str:
    """For this Mac's processor. Stops the build if it is later than the manual promises."""
    needed, binary = max((_needed_by(binary), binary) for binary in binaries)
    version = ".".join(map(str, needed))
    if needed > (OLDEST_MACOS, 0, 0):
        raise PackagingError(
            f"{binary} needs macOS {version}, but Upcard is for macOS {OLDEST_MACOS} or later. "
            "Use an older build of it, or raise OLDEST_MACOS and the version in docs/install.md."
        )
    return version


def _needed_by(binary: str) -> tuple[int, int, int]:
    for part in MachO(binary).headers:
        if part.header.cputype == _PROCESSORS[platform.machine()]:
            for kind, fields, _ in part.commands:
                if kind.cmd in (mach_o.LC_BUILD_VERSION, mach_o.LC_VERSION_MIN_MACOSX):
                    packed = fields.minos if kind.cmd == mach_o.LC_BUILD_VERSION else fields.version
                    return packed >> 16, packed >> 8 & 0xFF, packed & 0xFF
    raise PackagingError(f"{binary} does not say which macOS it needs on {platform.machine()}.")
