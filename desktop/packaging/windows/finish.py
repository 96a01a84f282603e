"""What follows the freeze, run by the Windows Python: version resources, art and a check."""

from pathlib import Path

from PIL import Image
from PyInstaller.utils.win32 import versioninfo, winutils  # type: ignore[import-untyped]

from desktop.packaging.project import AUTHORS, NAME, VERSION
from desktop.packaging.steps import check_frozen
from desktop.packaging.versions import windows_version
from desktop.packaging.windows.places import BANNER, FROZEN

# Task Manager and "Open with" show the description as the program's name.
DESCRIPTIONS = {"upcard-desktop.exe": NAME, "upcard.exe": f"{NAME} command line"}
ENGLISH, UNICODE = 0x0409, 1200
BANNER_SIZE = (328, 628)  # twice the wizard's, for sharp screens
BANNER_COLOR = "#e8f1ec"


def describe(program: Path, description: str) -> None:
    fields = {
        "FileDescription": description,
        "FileVersion": VERSION,
        "LegalCopyright": AUTHORS,
        "OriginalFilename": program.name,
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    strings = [versioninfo.StringStruct(*field) for field in fields.items()]
    table = versioninfo.StringTable(f"{ENGLISH:04x}{UNICODE:04x}", strings)
    language = versioninfo.VarStruct("Translation", [ENGLISH, UNICODE])
    resource = versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(windows_version(VERSION), windows_version(VERSION)),
        [versioninfo.StringFileInfo([table]), versioninfo.VarFileInfo([language])],
    )
    versioninfo.write_version_info_to_executable(str(program), resource)
    winutils.update_exe_pe_checksum(str(program))


def draw_banner() -> None:
    banner = Image.new("RGB", BANNER_SIZE, BANNER_COLOR)
    with Image.open(BANNER.with_name("256.png")) as icon:
        margin = (banner.width - icon.width) // 2
        banner.paste(icon, (margin, 2 * margin), icon)
    banner.save(BANNER)


if __name__ == "__main__":
    for name, description in DESCRIPTIONS.items():
        describe(FROZEN / "upcard" / name, description)
    draw_banner()
    check_frozen(FROZEN / "upcard")
