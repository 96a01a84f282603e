"""Tries the last build as a user would: `sudo python3 -m desktop.packaging.linux.trial`.

On a minimal Debian it installs the .deb, starts it from its menu entry, plays a hand, opens a
document, times cold starts, and removes it. Then it runs the .tar.gz, and lintian. The screenshots
are left in build/package/trial.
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
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop.packaging.linux.places import ARCHIVE, ARCHIVE_FOLDER, MENU_ENTRY, deb_file
from desktop.packaging.linux.system import System
from desktop.packaging.project import BUILD, NAME, ROOT, PackagingError
from desktop.packaging.steps import empty_folder, require_apt_packages, run, say, wait_for

SCREENSHOTS = BUILD / "trial"
TOOLS = ("debootstrap", "imagemagick", "lintian", "openbox", "xdotool", "xvfb")
DOCUMENT = ROOT / "tests" / "fixtures" / "format-1.upcard"
# The project has no mail address, which a Debian changelog needs too; and --help is the manual.
LINTIAN_TAGS_ACCEPTED = "malformed-contact,no-changelog,no-manual-page"
COLD_STARTS = 7
LONGEST_START = 1.5  # seconds


@contextmanager
def desktop() -> Iterator[None]:
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)  # ends with the server
            wait_for(lambda: _xdotool_succeeds("get_desktop"), "The window manager did not start.")
            yield
        finally:
            server.terminate()


def _xdotool_succeeds(*words: str) -> bool:
    return subprocess.run(["xdotool", *words], capture_output=True).returncode == 0


def _wait_for_window(*matching: str) -> None:
    search = ("search", "--onlyvisible", *matching)
    wait_for(lambda: _xdotool_succeeds(*search), f"No window appeared with {' '.join(matching)}.")


def _photograph(name: str) -> None:
    time.sleep(2)
    run("import", "-window", "root", SCREENSHOTS / f"{name}.png")


def menu_command(entry: str, *files: str) -> list[str]:
    (line,) = (line for line in entry.splitlines() if line.startswith("Exec="))
    words = shlex.split(line.removeprefix("Exec="))
    return [each for word in words for each in (files if word == "%f" else [word])]


def _from_menu(system: System, *files: str) -> list[str]:
    return system.command(*menu_command((system.root / MENU_ENTRY).read_text("utf-8"), *files))


@contextmanager
def _window(command: list[str]) -> Iterator[float]:
    """Yields the seconds that the window took to appear, and then closes it as a user would."""
    start = time.monotonic()
    with subprocess.Popen(command) as program:
        try:
            _wait_for_window("--class", NAME)
            seconds = time.monotonic() - start
            time.sleep(1)
            yield seconds
            run("xdotool", "key", "alt+F4")
            wait_for(lambda: program.poll() is not None, "The window did not close.")
        finally:
            program.kill()
    if program.returncode:
        raise PackagingError(f"The window ended with status {program.returncode}.")


def _play_a_hand(system: System) -> None:
    with _window(_from_menu(system)):
        _wait_for_window("--name", "Welcome to Upcard")
        _photograph("welcome")
        run("xdotool", "key", "Return")
        time.sleep(1)
        run("xdotool", "type", "--delay", "300", "6k9")
        _photograph("choosing")
        run("xdotool", "type", "--delay", "300", "sq8")
        _photograph("played")
    (autosave,) = system.home.glob(".local/share/upcard/autosave/*.json")
    table = json.loads(autosave.read_text("utf-8"))["work"]["table"]
    hands = [(hand["cards"], hand["choice"]) for hand in table["hands"]]
    if (table["up"], hands, table["draws"]) != ("6", [("K 9", "stand")], "Q 8"):
        raise PackagingError(f"The hand that was played was autosaved as {table}.")
    say("Started from the menu entry, took the usual game, and played a hand.")


def _open_a_document(system: System) -> None:
    name = "première leçon.upcard"
    shutil.copyfile(DOCUMENT, system.home / name)
    shutil.rmtree(system.home / ".local/share/upcard/autosave")  # or it would ask about that work
    with _window(_from_menu(system, name)):
        _wait_for_window("--name", "premi.*re le.*on")
        _photograph("document")
    say("Opened a document as a file manager would.")


def _time_cold_starts(system: System) -> float:
    times = []
    for _ in range(COLD_STARTS):
        system.evict()
        with _window(_from_menu(system)) as seconds:
            times.append(seconds)
    median = statistics.median(times)
    say(f"Cold start to window: median {median:.2f} s, from {min(times):.2f} to {max(times):.2f}.")
    return median


def _try_deb(system: System) -> float:
    """Returns the median cold start."""
    before = system.paths()
    copy = Path(shutil.copy(deb_file(), system.root))
    system.run("dpkg", "--install", f"/{copy.name}", user="root")
    copy.unlink()
    say(f"Installed {len(system.paths() - before)} paths.")
    system.run("upcard", "hand", "--up", "6", "K", "9")
    _play_a_hand(system)
    _open_a_document(system)
    say(system.run("upcard-desktop", "--self-check").rstrip())
    seconds = _time_cold_starts(system)
    system.run("dpkg", "--remove", "upcard", user="root")
    if changed := before ^ system.paths():
        raise PackagingError(f"Removal left behind or took away: {sorted(changed)}")
    say("Removal left nothing but the user's files:")
    say(system.run("find", ".", "-type", "f", "-not", "-name", ".*").rstrip())
    return seconds


def _try_archive(system: System) -> None:
    shutil.copy(ARCHIVE, system.home)
    system.run("mkdir", "My programs")
    system.run("tar", "-xf", ARCHIVE.name, "-C", "My programs")
    folder = f"My programs/{ARCHIVE_FOLDER}"
    system.run(f"{folder}/upcard", "hand", "--up", "6", "K", "9")
    system.run(f"{folder}/upcard-desktop", "--self-check")
    say("The .tar.gz passed its self-check.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Try the Linux packages on a minimal Debian.")
    parser.parse_args()
    if sys.platform != "linux" or os.geteuid() != 0:
        raise PackagingError("This needs root, on Debian.")
    if not (deb_file().exists() and ARCHIVE.exists()):
        raise PackagingError("Build the packages first: python3 run.py package linux")
    require_apt_packages(TOOLS)
    empty_folder(SCREENSHOTS)
    system = System(
        platform.freedesktop_os_release()["VERSION_CODENAME"],
        run("dpkg-deb", "--field", deb_file(), "Depends", capture=True).strip(),
    )
    with desktop():
        seconds = _try_deb(system)
        _try_archive(system)
    say("Running lintian ...")
    strictly = ("--fail-on=error,warning", f"--suppress-tags={LINTIAN_TAGS_ACCEPTED}")
    run("lintian", "--allow-root", *strictly, deb_file())
    if seconds > LONGEST_START:
        raise PackagingError(f"All worked, but a cold start took over {LONGEST_START} s.")
    say(f"The trial passed. The screenshots are in {SCREENSHOTS}.")


if __name__ == "__main__":
    try:
        main()
    except PackagingError as error:
        sys.exit(str(error))
