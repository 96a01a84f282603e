"""PyInstaller's recipe for every system. The project must be installed, and not as editable.

It makes upcard/, holding both programs, _internal/ and licences/; on macOS, Upcard.app as well.
"""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.append(str(Path(SPECPATH).parents[1]))

from desktop.packaging import contents
from desktop.packaging.build_paths import write_neutral_settings
from desktop.packaging.icons import write_icons
from desktop.packaging.licences import write_licences
from desktop.packaging.project import APP_ID, AUTHORS, MIME_TYPE, NAME, PACKAGING, VERSION
from desktop.packaging.versions import macos_version

LINUX = sys.platform == "linux"
MACOS = sys.platform == "darwin"
WINDOWS = sys.platform == "win32"
ICONS = Path(DISTPATH, "icons")
LICENCES = Path(DISTPATH, "licences")

found = Analysis(
    [str(PACKAGING / "launch" / f"{launcher}.py") for launcher in contents.LAUNCHERS],
    pathex=[str(write_neutral_settings(Path(DISTPATH, "settings")))],
    hiddenimports=contents.hidden_imports(),
    datas=collect_data_files("upcard", excludes=["**/*.pyi", "**/*.pyx", "**/*.pxd", "**/*.h"])
    + collect_data_files("upcard_desktop.resources"),
    excludes=contents.EXCLUDED_MODULES,
    runtime_hooks=[str(PACKAGING / "launch" / "keep_paths.py")],
)
files = contents.needed(found.binaries + found.datas)
contents.refuse_gpl(files)
write_licences(files + found.pure + found.scripts, LICENCES)
write_icons(ICONS)
qt_hook = [(name, path, "PYMODULE") for name, path, _ in found.scripts if name == contents.QT_HOOK]
modules = PYZ(found.pure, qt_hook)


def program(name, launcher):
    return EXE(
        modules,
        contents.start_up_scripts(found.scripts, launcher),
        name=name,
        console=launcher == "console",
        icon=str(ICONS / "upcard.ico") if WINDOWS else None,
        exclude_binaries=True,
        upx=False,
    )


if LINUX:
    # Each program holds every Python module, and gzip is blind to the repetition.
    folder = COLLECT(program("upcard-desktop", "either"), files, name="upcard", upx=False)
    Path(folder.name, "upcard").hardlink_to(Path(folder.name, "upcard-desktop"))
else:
    programs = [program("upcard-desktop", "window"), program("upcard", "console")]
    folder = COLLECT(*programs, files, name="upcard", upx=False)
shutil.copytree(LICENCES, Path(DISTPATH, "upcard", "licences"))

if MACOS:
    from desktop.packaging.macos.minimum import minimum_macos

    CODE = ("BINARY", "EXTENSION", "EXECUTABLE")
    binaries = [path for _, path, kind in folder.toc if kind in CODE]
    DOCUMENT = f"{APP_ID}.document"
    BUNDLE(
        folder,
        Tree(str(LICENCES), prefix="licences"),
        name=f"{NAME}.app",
        icon=str(ICONS / "upcard.icns"),
        bundle_identifier=APP_ID,
        version=macos_version(VERSION),
        info_plist={
            "CFBundleExecutable": "upcard-desktop",
            "CFBundleVersion": macos_version(VERSION),
            # PyInstaller would set this, as one of the two programs has a console.
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": minimum_macos(binaries),
            "LSApplicationCategoryType": "public.app-category.card-games",
            "NSHighResolutionCapable": True,
            "NSHumanReadableCopyright": AUTHORS,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{NAME} document",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [DOCUMENT],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": DOCUMENT,
                    "UTTypeDescription": f"{NAME} document",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": ["upcard"],
                        "public.mime-type": MIME_TYPE,
                    },
                }
            ],
        },
    )
