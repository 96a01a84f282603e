"""The steps that every system's build is made of. Only the standard library is needed here."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from desktop.packaging.project import BUILD, ROOT, SPEC, PackagingError


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(
    *command: str | Path,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    capture: bool = False,
    timeout: float | None = None,
) -> str:
    """Run a command with `env` added to the environment; return its output if it is captured."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if capture else None,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PackagingError(f"Could not run {words[0]}: {error}") from error
    output = done.stdout or ""
    if done.returncode:
        raise PackagingError(f"{output}Status {done.returncode} from: {shlex.join(words)}")
    return output


def wait_for(condition: Callable[[], object], failure: str) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            raise PackagingError(failure)
        time.sleep(0.02)


def empty_folder(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def require_apt_packages(packages: Iterable[str]) -> None:
    """Install whichever are missing if this is root, and otherwise stop and say how to."""
    if not shutil.which("apt-get"):
        raise PackagingError("This package is built on Debian or Ubuntu.")
    listing = "--showformat=${db:Status-Status} ${Package} ${Provides}\n"
    lines = run("dpkg-query", "--show", listing, capture=True).splitlines()
    present = {w.strip(",") for line in lines if line.startswith("installed") for w in line.split()}
    missing = [package for package in packages if package not in present]
    if not missing:
        return
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing]
    if sys.platform != "win32" and os.geteuid() != 0:
        typed = f"sudo apt-get update && sudo {shlex.join(install)}"
        raise PackagingError(f"Tools are missing. To install them:\n  {typed}")
    say(f"Installing {', '.join(missing)} ...")
    # One unreachable source makes this fail, though the others may have all that is needed.
    with suppress(PackagingError):
        run("apt-get", "update", "-qq")
    patient = "-oDPkg::Lock::Timeout=300"
    run(*install, patient, env={"DEBIAN_FRONTEND": "noninteractive"}, capture=True)


def install_project() -> Path:
    """Install the project and PyInstaller in an environment of their own; return its Python.

    The wheel is left in build/package/wheel, and the generated C in build/cython.
    """
    venv = BUILD / "venv"
    python = venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        run(sys.executable, "-m", "venv", "--clear", venv)
    say("Compiling the core and installing the packaging tools ...")
    pip: list[str | Path] = [python, "-m", "pip", "--quiet"]
    run(*pip, "install", "-c", "constraints.txt", "pip", "setuptools", "Cython")
    # setuptools keeps its copies of modules that have since been deleted.
    for stale in ROOT.glob("build/lib.*/**/*.py"):
        stale.unlink()
    wheels = empty_folder(BUILD / "wheel")
    run(*pip, "wheel", "--no-build-isolation", "--no-deps", "--wheel-dir", wheels, ".")
    (wheel,) = wheels.iterdir()
    run(*pip, "install", "--force-reinstall", "--no-deps", wheel)
    run(*pip, "install", "-c", "constraints.txt", f"{wheel}[packaging]")
    return python


def freeze(python: Path, folder: Path) -> Path:
    """Make `folder`/upcard, which is returned, and on macOS `folder`/Upcard.app as well."""
    say("Freezing the application ...")
    places: list[str | Path] = ["--distpath", folder, "--workpath", folder / "work"]
    # Run outside the checkout, so that only the installed project can be found.
    run(python, "-m", "PyInstaller", "--log-level=WARN", *places, SPEC, cwd=empty_folder(folder))
    return folder / "upcard"


def check_frozen(programs: Path) -> None:
    """Run the two programs in this folder, with no display and none of the user's files."""
    say("Checking the frozen application ...")
    with tempfile.TemporaryDirectory() as scratch:
        env = {"UPCARD_HOME": scratch, "QT_QPA_PLATFORM": "offscreen"}
        # Reading this needs the data files of a library, and writing the results takes a lock.
        shoes = "name,A,2,3,4,5,6,7,8,9,T\nZoë,4,4,4,4,4,4,4,4,4,16\n"
        Path(scratch, "shoes.csv").write_text(shoes, "cp1252")
        for program, *arguments in (
            ("upcard", "--help"),  # imports every command
            ("upcard", "hand", "--up", "6", "8", "8"),
            ("upcard", "batch", "shoes.csv", "--output", "edges.csv"),
            ("upcard-desktop", "--self-check"),
        ):
            run(programs / program, *arguments, env=env, cwd=Path(scratch), timeout=300)
        if "Zoë" not in Path(scratch, "edges.csv").read_text("utf-8"):
            raise PackagingError("The frozen command misread a file in Windows-1252.")
