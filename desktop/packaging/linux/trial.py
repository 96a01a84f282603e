"""Tries the .deb as a user would, on a Debian that has nothing but the package's dependencies.

    sudo python3 -m desktop.packaging.linux.trial dist/upcard_*.deb

It installs the package, starts it from its menu entry, plays a hand, times cold starts, and
removes it. The screenshot is left in build/package/trial.
"""

import argparse
import json
import os
import platform
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop.packaging.project import BUILD, PackagingError
from desktop.packaging.steps import empty_folder, require_apt_packages, run, say

FOLDER = BUILD / "trial"
SYSTEM = FOLDER / "root"
USER = "player"
TOOLS = ("debootstrap", "imagemagick", "openbox", "xdotool", "xvfb")
KEYS = "6T9sT8"  # stand on 19 against a 6, and the dealer busts
COLD_STARTS = 7


def inside(*command: str, user: str = "root") -> list[str]:
    """The command line that runs a command in the new system, with a /proc that ends with it."""
    settings = [f"HOME=/home/{user}", "PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8"]
    settings += ["DEBIAN_FRONTEND=noninteractive", f"DISPLAY={os.environ.get('DISPLAY', '')}"]
    return [
        *("unshare", "--pid", "--kill-child", f"--root={SYSTEM}", "--mount-proc"),
        *("setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups"),
        *("env", "-i", *settings, *command),
    ]


def make_system(package: Path) -> None:
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    query = ("apt-get", "indextargets", "--format", "$(REPO_URI)", f"Release: {release}")
    mirrors = run(*query, "Origin: Debian", capture=True).split()
    if not mirrors:
        raise PackagingError(f"apt knows no Debian mirror for {release}; try apt-get update.")
    say(f"Making a minimal Debian {release} ...")
    run("debootstrap", "--variant=minbase", release, empty_folder(SYSTEM), mirrors[0], capture=True)
    depends = run("dpkg-deb", "--field", package, "Depends", capture=True).strip()
    run(*inside("apt-get", "satisfy", "-y", "--no-install-recommends", depends), capture=True)
    run(*inside("useradd", "--create-home", USER))


def system_files() -> set[str]:
    """Every path but the user's own, and the logs and records that dpkg keeps."""
    paths = {path.relative_to(SYSTEM).as_posix() for path in SYSTEM.rglob("*")}
    return {path for path in paths if not path.startswith(("home/", "var/log/", "var/lib/dpkg/"))}


def wait_for(condition: Callable[[], object], failure: str) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            raise PackagingError(failure)
        time.sleep(0.02)


def window_is_shown() -> bool:
    search = ["xdotool", "search", "--onlyvisible", "--class", "Upcard"]
    return subprocess.run(search, capture_output=True).returncode == 0


@contextmanager
def desktop() -> Iterator[None]:
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)  # ends with the server
            time.sleep(1)
            yield
        finally:
            server.terminate()


@contextmanager
def started_from_menu() -> Iterator[float]:
    """Yields the seconds that the window took to appear, and then closes it as a user would."""
    entry = (SYSTEM / "usr/share/applications/upcard-desktop.desktop").read_text("utf-8")
    (line,) = (line for line in entry.splitlines() if line.startswith("Exec="))
    command = [word for word in shlex.split(line.removeprefix("Exec=")) if word != "%f"]
    start = time.monotonic()
    with subprocess.Popen(inside(*command, user=USER)) as program:
        try:
            wait_for(window_is_shown, "No window appeared.")
            seconds = time.monotonic() - start
            time.sleep(2)
            yield seconds
            run("xdotool", "key", "alt+F4")
            wait_for(lambda: program.poll() is not None, "The window did not close.")
        finally:
            program.kill()
    if program.returncode:
        raise PackagingError(f"The window ended with status {program.returncode}.")


def play_a_hand() -> None:
    with started_from_menu():
        run("xdotool", "type", "--delay", "400", KEYS[:3].lower())
        time.sleep(1)
        run("import", "-window", "root", FOLDER / "choosing.png")
        run("xdotool", "type", "--delay", "400", KEYS[3:].lower())
        time.sleep(1)
        run("import", "-window", "root", FOLDER / "played.png")
    (autosave,) = (SYSTEM / "home" / USER).glob(".local/share/upcard/autosave/*.json")
    table = json.loads(autosave.read_text("utf-8"))
    say(f"The autosave holds {table}")


def cold_start() -> float:
    os.sync()
    for path in (SYSTEM / "usr").rglob("*"):
        if path.is_file() and not path.is_symlink() and sys.platform == "linux":
            with path.open("rb") as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    with started_from_menu() as seconds:
        return seconds


def try_package(package: Path) -> None:
    before = system_files()
    copy = Path(shutil.copy(package, SYSTEM))
    run(*inside("dpkg", "--install", f"/{copy.name}"))
    copy.unlink()
    run(*inside("upcard", "hand", "--up", "6", "T", "9", user=USER))
    with desktop():
        play_a_hand()
        run(*inside("upcard-desktop", "--self-check", user=USER))
        times = [cold_start() for _ in range(COLD_STARTS)]
    say(f"Cold start: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
    run(*inside("dpkg", "--remove", "upcard"))
    if changed := before ^ system_files():
        raise PackagingError(f"Removal left behind or took away: {sorted(changed)}")
    say(f"Removal left nothing behind. The screenshots are in {FOLDER}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Try the .deb on a minimal Debian.")
    parser.add_argument("package", type=Path)
    parser.add_argument("--reuse", action="store_true", help="keep the last trial's system")
    options = parser.parse_args()
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("This needs root, on Debian.")
    try:
        require_apt_packages(TOOLS)
        if not (options.reuse and SYSTEM.exists()):
            make_system(options.package.resolve())
        try_package(options.package)
    except PackagingError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
