"""`python3 run.py package SYSTEM` calls `build()` in the folder of that name.

This folder has no `__init__.py`, which keeps it out of the wheel. It is imported as
`desktop.packaging`, since plain `packaging` is a library that pip and PyInstaller need.
"""

import argparse
import sys
from importlib import import_module

from desktop.packaging.project import DIST, ROOT, PackagingError

LARGEST_INSTALLER_MB = 60
LARGEST_ARCHIVE_MB = 75


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="run.py package", description="Build one system's installers into dist/."
    )
    parser.add_argument("system", choices=("linux", "windows", "macos"))
    system = parser.parse_args().system
    DIST.mkdir(exist_ok=True)
    for download in import_module(f"desktop.packaging.{system}").build():
        size = download.stat().st_size / 1e6
        print(f"{download.relative_to(ROOT)}: {size:.1f} MB")
        limit = LARGEST_ARCHIVE_MB if download.name.endswith(".tar.gz") else LARGEST_INSTALLER_MB
        if size > limit:
            raise PackagingError(f"{download.name} is over {limit} MB.")


if __name__ == "__main__":
    try:
        main()
    except PackagingError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
