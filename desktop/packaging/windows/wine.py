"""A Windows Python on Linux, with the project cross-compiled and installed in it."""

import shutil
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from desktop.packaging.project import ROOT, PackagingError
from desktop.packaging.steps import empty_folder, require_apt_packages, run, say
from desktop.packaging.windows.places import COMPILER, HERE, WORK

APT_PACKAGES = ("wine", "wine64", "fonts-dejavu-core", "nsis", "gcc-mingw-w64-x86-64-win32")
PYTHON_VERSION = "3.11"
PYTHON = WORK / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
PREFIX = WORK / "wine"
WHEELS = WORK / "wheel"
TOOLS = WORK / "tools"
PIP: tuple[str | Path, ...] = (TOOLS / "bin" / "python", "-m", "pip", "--quiet")

_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_METRICS = r"HKCU\Control Panel\Desktop\WindowMetrics"
# 12 pixels high, of normal weight. Qt cannot find Wine's usual font, and would take any other.
_LOGFONT = struct.pack("<l12xl8x64s", -12, 400, "DejaVu Sans".encode("utf-16-le"))
_UI_SETTINGS = (
    r"HKLM\Software\Microsoft\WindowsRuntime\ActivatableClassId"
    r"\Windows.UI.ViewManagement.UISettings"
)


def path(file: Path) -> str:
    return "Z:" + str(file).replace("/", "\\")


ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No offers to download anything, no entries in this desktop's menu, and no crash dialog.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;mscms,ucrtbase=n,b",
    "WINEPATH": f"{path(PYTHON)};{path(PYTHON / 'Library' / 'bin')}",
}


def python(*arguments: str, cwd: Path = ROOT) -> None:
    _wine(path(PYTHON / "python.exe"), *arguments, cwd=cwd)


def install_tools() -> None:
    require_apt_packages(APT_PACKAGES)
    if not (TOOLS / "bin" / "pip").exists():
        run(sys.executable, "-m", "venv", "--clear", TOOLS)
    run(*PIP, "install", "-c", "constraints.txt", "pip", "setuptools", "Cython")
    if not (PYTHON / "python.exe").exists():
        _fetch_python()


def cross_build_wheel() -> None:
    say("Compiling the core for Windows ...")
    objects = empty_folder(WORK / "objects")
    settings = objects / "cross.cfg"
    settings.write_text(
        f"{(HERE / 'mingw.cfg').read_text()}"
        "plat_name = win-amd64\n"
        f"include_dirs = {PYTHON / 'include'}\n"
        f"library_dirs = {PYTHON / 'libs'}\n"
        f"[build]\nbuild_base = {objects}\n"
        "[bdist_wheel]\nplat_name = win-amd64\n"
    )
    env = {"CC": COMPILER, "DIST_EXTRA_CONFIG": str(settings)}
    run(
        *PIP, "wheel", "--no-build-isolation", "--no-deps", "-w", empty_folder(WHEELS), ".", env=env
    )


def install_wheel(extra: str, *others: str) -> None:
    """Leave the Windows Python with the project, this extra, these others, and nothing else."""
    (wheel,) = WHEELS.iterdir()
    # pip judges markers by the system that it runs on, so it would leave these out.
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    windows_only = [pin.partition(";")[0] for pin in pins if pin.endswith('== "win32"')]
    run(
        *PIP,
        *("install", "--constraint=constraints.txt", "--only-binary=:all:", "--no-compile"),
        *("--platform=win_amd64", f"--python-version={PYTHON_VERSION}"),
        *("--target", empty_folder(PACKAGES)),
        *(f"{wheel}[{extra}]", *others, *windows_only),
    )


@contextmanager
def running(fresh: bool = False) -> Iterator[None]:
    """Keeps the build's own Wine prefix up, and then stops whatever is left running in it."""
    PREFIX.mkdir(exist_ok=True)
    _stop()
    if fresh:
        empty_folder(PREFIX)
    try:
        _prepare_prefix()
        run("wineserver", "--persistent", env=ENVIRONMENT)
        # Wine's services start now, or they would inherit a later command's pipe and hold it open.
        run("sh", "-c", "wine wineboot >/dev/null 2>&1", env=ENVIRONMENT)
        yield
    finally:
        _stop()


def _stop() -> None:
    with suppress(PackagingError):  # it was not running
        run("wineserver", "--kill", env=ENVIRONMENT)
    run("wineserver", "--wait", env=ENVIRONMENT)


def _wine(*command: str, cwd: Path = ROOT) -> None:
    # Python under Wine cannot start if its output is a file.
    piped = ("bash", "-o", "pipefail", "-c", 'wine "$@" 2>&1 | cat', "wine")
    run(*piped, *command, env=ENVIRONMENT, cwd=cwd)


def _fetch_python() -> None:
    if not shutil.which("micromamba"):
        raise PackagingError(
            "micromamba is missing; it fetches Python for Windows from conda-forge. "
            "Install it, put it on the PATH, and run this again."
        )
    say("Fetching Python for Windows ...")
    shutil.rmtree(PYTHON, ignore_errors=True)
    run(
        *("micromamba", "create", "--quiet", "--yes", "--prefix", PYTHON, "--platform=win-64"),
        *("--override-channels", "--channel=conda-forge", f"python={PYTHON_VERSION}"),
    )
    # Laid out for Linux, and Wine would confuse it with Lib.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)


def _prepare_prefix() -> None:
    """Make Wine enough of a Windows 10 for Qt and NumPy. None of this is shipped."""
    source = HERE / "stand_ins.c"
    stamp, recipe = PREFIX / "prepared-from", source.read_bytes() + Path(__file__).read_bytes()
    if stamp.exists() and stamp.read_bytes() == recipe:
        return
    say("Preparing Wine ...")
    _wine("wineboot", "--init")
    _wine("winecfg", "-v", "win10")
    _wine("reg", "add", _UI_SETTINGS, "/v", "DllPath", "/d", "uisettings.dll", "/f")
    for use in ("MessageFont", "MenuFont", "IconFont"):
        _wine("reg", "add", _METRICS, "/v", use, "/t", "REG_BINARY", "/d", _LOGFONT.hex(), "/f")
    _stop()
    # Wine links Desktop, Documents and the like to the real ones, which a trial must not touch.
    for folder in PREFIX.glob("drive_c/users/*/*"):
        if folder.is_symlink():
            folder.unlink()
            folder.mkdir()
    for font in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(_FONTS / font, PREFIX / "drive_c" / "windows" / "Fonts")
    stand_ins = WORK / "stand_ins.dll"
    run(COMPILER, "-shared", "-o", stand_ins, source)
    libraries = dict.fromkeys(("icuuc.dll", "mscms.dll", "uisettings.dll"), stand_ins)
    # Microsoft's own C library, since Wine's lacks the complex functions that NumPy calls.
    libraries["ucrtbase.dll"] = PYTHON / "ucrtbase.dll"
    for name, library in libraries.items():
        target = PREFIX / "drive_c" / "windows" / "system32" / name
        target.unlink(missing_ok=True)
        shutil.copyfile(library, target)
    stamp.write_bytes(recipe)
