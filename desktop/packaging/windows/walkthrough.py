"""The steps of trial.py: install, use, upgrade and uninstall. It runs in a Windows Python."""

import ctypes
import json
import math
import os
import shutil
import subprocess
import sys
import winreg
from pathlib import Path

import pefile  # type: ignore[import-not-found, import-untyped, unused-ignore]
import platformdirs

from desktop.packaging.project import ROOT, VERSION, PackagingError
from desktop.packaging.steps import run, say, wait_for
from desktop.packaging.windows import screen
from desktop.packaging.windows.places import (
    EARLIER_SETUP,
    EARLIER_VERSION,
    OBSOLETE_FILE,
    SETUP,
    TRIAL,
)

assert sys.platform == "win32"

PROGRAM = Path(os.environ["LOCALAPPDATA"], "Programs", "Upcard")
APP = PROGRAM / "upcard-desktop.exe"
USER_DATA = Path(os.environ["APPDATA"], "upcard")
MENU_LINK = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Upcard.lnk")
DESKTOP_LINK = platformdirs.user_desktop_path() / "Upcard.lnk"
# Among the program's own files, where an uninstaller is most likely to take it by mistake.
DOCUMENT = PROGRAM / "Lección 1.upcard"
LISTING = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Upcard"
FILE_TYPE_KEYS = (r"Software\Classes\.upcard", r"Software\Classes\Upcard.Document")
AVX2 = 40  # PF_AVX2_INSTRUCTIONS_AVAILABLE


def expect(truth: object, claim: str) -> None:
    if not truth:
        raise PackagingError(f"FAILED: {claim}")
    say(f"ok: {claim}")


def registry(key: str, name: str = "") -> str | None:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    except FileNotFoundError:
        return None


def user_path() -> str:
    return registry("Environment", "Path") or ""


def users_files() -> dict[Path, bytes]:
    files = [DOCUMENT, *USER_DATA.rglob("*")]
    return {file: file.read_bytes() for file in files if file.is_file()}


def double_click(file: Path) -> None:
    if not hasattr(ctypes.windll.ntdll, "wine_get_version"):
        os.startfile(file)
        return
    # Wine's shell ignores the file types of a single user, so they are looked up here.
    kind = registry(rf"Software\Classes\{file.suffix}")
    command = registry(rf"Software\Classes\{kind}\shell\open\command") or ""
    subprocess.Popen(command.replace("%1", str(file)))


def wait_until_closed() -> None:
    def is_writable() -> bool:
        try:
            APP.open("r+b").close()
        except PermissionError:
            return False
        return True

    wait_for(is_writable, "The program did not end.")


def install_earlier_version() -> None:
    run(EARLIER_SETUP, "/S")
    expect(registry(LISTING, "DisplayVersion") == EARLIER_VERSION, "a silent install is listed")
    expect(not DESKTOP_LINK.exists(), "there is no desktop icon unless it is asked for")


def play_a_hand() -> None:
    os.startfile(MENU_LINK)
    welcome = screen.find_window("Welcome to Upcard")
    welcome.photograph(TRIAL / "0-which-game.png")
    # Not the usual six decks, or the document's six would later prove nothing.
    welcome.press(screen.DOWN, screen.DOWN, screen.ENTER)
    welcome.wait_until_gone()
    window = screen.find_window("– Upcard")
    window.photograph(TRIAL / "1-first-start.png")
    window.press(*b"K88")
    window.photograph(TRIAL / "2-hand.png")
    refused = subprocess.run([SETUP, "/S"]).returncode
    expect(refused and (PROGRAM / OBSOLETE_FILE).exists(), "a running program is not replaced")
    window.close()
    wait_until_closed()
    (autosave,) = USER_DATA.glob("autosave/*.json")
    table = json.loads(autosave.read_text("utf-8"))["work"]["table"]
    typed = (table["up"], table["hands"][0]["cards"]) == ("K", "8 8")
    expect(typed, "the Start menu opens the window, and the hand typed there is saved")
    settings = (USER_DATA / "upcard.ini").read_text("utf-8")
    expect("decks=2" in settings, "the game chosen at the first start is remembered")
    autosave.unlink()  # or opening a document would first ask about this hand


def open_a_document() -> None:
    shutil.copyfile(ROOT / "tests" / "fixtures" / "format-1.upcard", DOCUMENT)
    double_click(DOCUMENT)
    window = screen.find_window(f"{DOCUMENT.name} – Upcard")
    window.photograph(TRIAL / "3-document.png")
    window.close()
    wait_until_closed()
    settings = (USER_DATA / "upcard.ini").read_text("utf-8")
    expect("decks=6" in settings, "a double-clicked document opens, and its game is remembered")


def upgrade_with_the_wizard() -> None:
    before = users_files()
    with subprocess.Popen([SETUP]) as setup:
        try:
            wizard = screen.find_window("Upcard Setup")
            wizard.photograph(TRIAL / "4-welcome.png")
            wizard.press_default_button()
            wizard.find("SysTreeView32").press(screen.DOWN, screen.SPACE)
            wizard.photograph(TRIAL / "5-choices.png")
            wizard.press_default_button()
            wizard.find("Start Upcard now")
            wizard.photograph(TRIAL / "6-finish.png")
            expect(users_files() == before, "an upgrade leaves settings and work as they were")
            wizard.press_default_button()
            window = screen.find_window(f"{DOCUMENT.name} – Upcard")
        finally:
            setup.kill()
    window.photograph(TRIAL / "7-upgraded.png")
    window.close()
    wait_until_closed()
    expect(registry(LISTING, "DisplayVersion") == VERSION, "the new version is listed")
    expect(not (PROGRAM / OBSOLETE_FILE).exists(), "the earlier version's files are gone")
    expect(DESKTOP_LINK.exists(), "the desktop icon is there once it is ticked")
    run(SETUP, "/S")
    expect(DESKTOP_LINK.exists(), "the next upgrade keeps it")


def check_the_programs() -> None:
    with pefile.PE(APP, fast_load=True) as program:
        windowed = pefile.SUBSYSTEM_TYPE[program.OPTIONAL_HEADER.Subsystem].endswith("GUI")
    expect(windowed, "the window has no console")
    expect(user_path().split(";").count(str(PROGRAM)) == 1, "the command is on the PATH, once")
    cases = json.loads((ROOT / "tests/reference/blackjack_rounds.json").read_text("utf-8"))
    known = next(case for case in cases if not case["rules"])
    shoe = ",".join(map(str, known["shoe"]))
    answer = run(PROGRAM / "upcard.exe", "round", "--shoe", shoe, "--json", capture=True)
    expect(math.isclose(json.loads(answer)["ev"], known["ev"]), "it gives the reference value")
    report = TRIAL / "self-check.txt"
    check = subprocess.run([APP, "--self-check", report], stdout=subprocess.DEVNULL, timeout=300)
    expect(check.returncode == 0, f"the window passes its self-check; see {report.name}")
    if ctypes.windll.kernel32.IsProcessorFeaturePresent(AVX2):
        expect("vector level avx" in report.read_text("utf-8"), "the core is vectorised")


def uninstall() -> None:
    subprocess.run(registry(LISTING, "QuietUninstallString") or "", check=True)
    # It goes on in a copy of itself, and takes the listing away last.
    wait_for(lambda: not registry(LISTING, "DisplayName"), "The uninstaller did not finish.")


def check_what_is_left(path_before: str) -> None:
    before = users_files()
    uninstall()
    expect(list(PROGRAM.rglob("*")) == [DOCUMENT], "uninstalling removes the program")
    expect(not MENU_LINK.exists() and not DESKTOP_LINK.exists(), "and its shortcuts")
    expect(not any(map(registry, FILE_TYPE_KEYS)), "and the file type")
    expect(user_path() == path_before, "the PATH is as it was")
    expect(users_files() == before, "the user's files are as they were")


def install_beside_another_path(path: str) -> None:
    """NSIS reads a long value as empty, which is how installers come to erase a PATH."""
    original = user_path()
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, path)
            run(EARLIER_SETUP, "/S", "/DESKTOPICON")
            expect(DESKTOP_LINK.exists(), "/DESKTOPICON adds the icon")
            kept = user_path().endswith(path)
            uninstall()
            expect(kept and user_path() == path, f"a PATH of {len(path):,} characters survives")
        finally:
            winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, original)


def main() -> None:
    if PROGRAM.exists() or USER_DATA.exists() or "UPCARD_HOME" in os.environ:
        raise PackagingError("The trial needs an account in which Upcard has never been used.")
    # The installed programs must not find their libraries in this Python's folders.
    os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "System32"))
    path_before = user_path()
    install_earlier_version()
    play_a_hand()
    open_a_document()
    upgrade_with_the_wizard()
    check_the_programs()
    check_what_is_left(path_before)
    install_beside_another_path(r"%USERPROFILE%\bin;C:\Música;")
    install_beside_another_path(";".join(rf"C:\tools\{number}" for number in range(1000)))


if __name__ == "__main__":
    try:
        main()
    except PackagingError as error:
        sys.exit(str(error))
