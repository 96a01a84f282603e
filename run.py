#!/usr/bin/env python3
"""Set Upcard up in .venv when needed, then run it.

python3 run.py [FILE.upcard]    open the window
python3 run.py test [ARGS]      run the tests; ARGS go to pytest
python3 run.py package SYSTEM   build the installers for linux, windows or macos into dist/
python3 run.py COMMAND [ARGS]   run the upcard command, such as: hand --up 6 8 8
"""

import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

# Above the annotations, which an old Python cannot evaluate.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Upcard needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
STAMP = VENV / "upcard-built-from"
BUILD_FILES = ("setup.py", "pyproject.toml", "constraints.txt")
EXTENSION_SOURCES = (".pyx", ".pxd", ".pxi", ".h")

# The libraries that Qt's wheel expects of Linux, each with its Debian package.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
COMPILER_HINT = {
    "linux": "on Debian or Ubuntu, sudo apt-get install build-essential python3-dev",
    "darwin": "run xcode-select --install",
    "win32": 'install "Desktop development with C++" from the Visual Studio Build Tools',
}.get(sys.platform, "see your system's packages")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def step(command: list[str], failure: str) -> None:
    """Run one step of the set-up, leaving standard input and output to the user's command."""
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)


def sources_digest() -> str:
    """Changes with anything that the build reads, and when the checkout moves."""
    sources = [path for path in (ROOT / "core").rglob("*") if path.suffix in EXTENSION_SOURCES]
    digest = hashlib.sha256()
    for path in [*(ROOT / name for name in BUILD_FILES), *sorted(sources)]:
        digest.update(bytes(path) + b"\0" + path.read_bytes())
    return digest.hexdigest()


def stamp_for(digest: str) -> str:
    built = [path.name for path in (ROOT / "core").rglob("*") if path.suffix in (".so", ".pyd")]
    return " ".join([digest, *sorted(built)])


def program(name: str) -> Path:
    return SCRIPTS / (name + ".exe" if sys.platform == "win32" else name)


def venv_works() -> bool:
    try:
        check = subprocess.run([program("python"), "-m", "pip", "--version"], capture_output=True)
    except OSError:
        return False
    return check.returncode == 0


def require_compiler() -> None:
    # Only the build itself can find Microsoft's compiler.
    if sys.platform != "win32":
        compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC")).split()[0]
        for needed in (compiler, str(Path(sysconfig.get_config_var("INCLUDEPY"), "Python.h"))):
            if not (shutil.which(needed) or Path(needed).is_file()):
                sys.exit(
                    f"Cannot find {needed}. Upcard needs a C compiler and Python's headers: "
                    + COMPILER_HINT
                )


def set_up() -> None:
    digest = sources_digest()
    if program("python").exists() and STAMP.exists() and STAMP.read_text() == stamp_for(digest):
        return
    require_compiler()
    STAMP.unlink(missing_ok=True)
    if not venv_works():
        if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
            sys.exit(
                "This Python has no venv module. On Debian or Ubuntu: "
                f"sudo apt-get install python3.{sys.version_info[1]}-venv"
            )
        say(f"Making {VENV} ...")
        # The base interpreter, since this one may live in the folder that is being cleared.
        python = getattr(sys, "_base_executable", sys.executable)
        step([python, "-m", "venv", "--clear", str(VENV)], f"Could not make {VENV}.")
    say("Installing packages and compiling the core; this can take a few minutes ...")
    install = [str(program("python")), "-m", "pip", "install", "--quiet", "-c", "constraints.txt"]
    step([*install, "pip", "setuptools", "Cython"], "Could not download the build tools.")
    # Cython goes by file times, which can miss a change.
    shutil.rmtree(ROOT / "build" / "cython", ignore_errors=True)
    # An isolated build would ignore the pins.
    step(
        [*install, "--no-build-isolation", "--editable", ".[test]"],
        f"The installation failed; see above. If a C compiler is missing: {COMPILER_HINT}",
    )
    STAMP.write_text(stamp_for(digest))


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def require_libraries(libraries: dict[str, str]) -> None:
    missing = [name for name in libraries if sys.platform == "linux" and not can_load(name)]
    if not missing:
        return
    problem = f"Qt needs system libraries that are missing: {', '.join(missing)}."
    if shutil.which("apt-get"):
        packages = [libraries[name] for name in missing]
        commands = [["apt-get", "update"], ["apt-get", "install", "-y", *packages]]
    elif shutil.which("dnf"):
        commands = [["dnf", "install", "-y", *(f"{name}()(64bit)" for name in missing)]]
    else:
        sys.exit(f"{problem} Install them with your package manager.")
    if os.geteuid() != 0:
        typed = " && ".join("sudo " + shlex.join(command) for command in commands)
        sys.exit(f"{problem} To install them:\n  {typed}")
    say(f"{problem} Installing them ...")
    os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
    for command in commands:
        step(command, f"This failed: {shlex.join(command)}")


def require_display() -> None:
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, settings)):
        sys.exit(
            "There is no display to open the window on. This works without one:\n"
            "  python3 run.py hand --up 6 8 8"
        )


def prepare(arguments: list[str]) -> list[str]:
    """Get ready for what the arguments ask, and return the command that does it."""
    if arguments[:1] == ["package"]:
        require_compiler()
        os.chdir(ROOT)
        return [sys.executable, "-m", "desktop.packaging", *arguments[1:]]
    if not arguments or arguments[0].lower().endswith(".upcard"):
        require_display()
        usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
        on_x11 = (os.environ.get("QT_QPA_PLATFORM") or usual).startswith("xcb")
        require_libraries(QT_LIBRARIES | X11_LIBRARIES if on_x11 else QT_LIBRARIES)
        command = [str(program("upcard-desktop")), *arguments]
    elif arguments[0] == "test":
        require_libraries(QT_LIBRARIES)
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.chdir(ROOT)
        command = [str(program("python")), "-m", "pytest", *arguments[1:]]
    else:
        command = [str(program("upcard")), *arguments]
    set_up()
    return command


def main() -> int:
    try:
        command = prepare(sys.argv[1:])
        if sys.platform != "win32":
            os.execv(command[0], command)
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        sys.exit(f"Upcard could not start: {error}. Deleting {VENV} makes the set-up start afresh.")


if __name__ == "__main__":
    sys.exit(main())
