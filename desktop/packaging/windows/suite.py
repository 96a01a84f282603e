"""Runs the tests under Wine: `python3 -m desktop.packaging.windows.suite [PYTEST ARGUMENTS]`."""

import shutil
import sys

from desktop.packaging.project import PackagingError
from desktop.packaging.windows import wine


def main() -> None:
    wine.install_tools()
    wine.cross_build_wheel()
    wine.install_wheel("test", "Cython", "setuptools")
    # On Windows, Dask waits for the clock to read the same five times, and Wine's is too fine.
    # Without it, the tests of clusters are skipped.
    shutil.rmtree(wine.PACKAGES / "distributed")
    with wine.running():
        wine.python("-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:])


if __name__ == "__main__":
    try:
        main()
    except PackagingError as error:
        sys.exit(str(error))
