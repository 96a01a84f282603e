"""Finds the packages and builds the Cython extensions; the rest is in pyproject.toml."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CORE = Path("core")
INCLUDED = [path.as_posix() for kind in ("h", "pxi", "pxd") for path in CORE.rglob(f"*.{kind}")]
# Nothing traps floating-point errors; saying so lets selects become vector code.
OPTIMISE = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0", "-fno-trapping-math"]


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.relative_to(CORE).with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix()],
        depends=INCLUDED,
        extra_compile_args=OPTIMISE,
        # One wheel serves Python 3.11 and everything after it.
        py_limited_api=True,
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
    )


setup(
    packages=[*find_packages("core"), *find_packages("desktop"), "upcard_desktop.resources"],
    ext_modules=cythonize(
        [extension(source) for source in sorted(CORE.rglob("*.pyx"))],
        include_path=["core"],
        build_dir="build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
