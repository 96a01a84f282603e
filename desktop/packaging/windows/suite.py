"""Runs the tests under Wine: `python3 -m desktop.packaging.windows.suite [PYTEST ARGUMENTS]`."""

import sys

from desktop.packaging.project import PackagingError
from desktop.packaging.windows import wine


def main() -> None:
    wine.install_tools()
    wine.cross_build_wheel()
    wine.install_wheel("test", "Cython", "setuptools")
    with wine.running():
        wine.python("-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:])


if __name__ == "__main__":
    try:
        main()
    except PackagingError as error:
        sys.exit(str(error))
