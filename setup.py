"""Finds the packages and builds the Cython extensions; the rest is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

CORE = Path("core")
INCLUDED = [path.as_posix() for kind in ("h", "pxi", "pxd") for path in CORE.rglob(f"*.{kind}")]
# Nothing traps floating-point errors; saying so lets selects become vector code.
GCC_FLAGS = ["-O3", "-g0", "-fno-trapping-math"]
COMPILER_FLAGS = {
    "msvc": ["/O2"],
    "mingw32": [
        *GCC_FLAGS,
        "-fwrapv",
        # Python's header defines this only for MSVC, and is wrong about sizes without it.
        "-DMS_WIN64",
        # On Windows, gcc spills AVX registers to a stack that it has not aligned for them.
        "-Wa,-muse-unaligned-vector-move",
    ],
}


class BuildExtensions(build_ext):
    """Chooses by compiler, since Windows has two: MinGW vectorises the core, and MSVC cannot."""

    def build_extension(self, ext: Extension) -> None:
        ext.extra_compile_args = COMPILER_FLAGS.get(self.compiler.compiler_type, GCC_FLAGS)
        if self.compiler.compiler_type == "mingw32":
            ext.extra_link_args = ["-static"]  # users have none of MinGW's libraries
        super().build_extension(ext)

    def get_libraries(self, ext: Extension) -> list[str]:
        # setuptools would name the library of one Python version, not that of the stable ABI.
        if self.compiler.compiler_type == "mingw32":
            return [":python3.lib"]
        return super().get_libraries(ext)

    def get_ext_filename(self, fullname: str) -> str:
        # setuptools names the file for the system that it runs on, even in a cross-build.
        name = super().get_ext_filename(fullname)
        return name.replace(".abi3.so", ".pyd") if self.plat_name == "win-amd64" else name


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.relative_to(CORE).with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix()],
        depends=INCLUDED,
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
            "boundscheck": bool(os.environ.get("UPCARD_BOUNDS_CHECKS")),
            "wraparound": False,
            "cdivision": True,
        },
    ),
    cmdclass={"build_ext": BuildExtensions},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
