"""Upcard's version, which follows Python's rules, as each system writes one."""

import re

from desktop.packaging.project import PackagingError

_NORMAL_FORM = re.compile(
    r"(?P<release>\d+(?:\.\d+){0,2})(?P<pre>(?:a|b|rc)\d+)?"
    r"(?:\.(?P<post>post\d+))?(?:\.(?P<dev>dev\d+))?"
)


def debian_version(version: str) -> str:
    """Sorts in dpkg and AppStream as `version` does in pip: ~ is before a release, and + after."""
    release, pre, post, dev = _parts(version)
    # Of a release's early forms, dev comes first, though not in the alphabet.
    before_dev = "~" if pre or post else "~~"
    marked = (("~", pre), ("+", post), (before_dev, dev))
    return release + "".join(mark + part for mark, part in marked if part)


def macos_version(version: str) -> str:
    """Info.plist takes three numbers, and has no place for a suffix such as rc1."""
    return ".".join(map(str, windows_version(version)[:3]))


def windows_version(version: str) -> tuple[int, ...]:
    """Windows takes four numbers, and has no place for a suffix either."""
    release = _parts(version)[0].split(".")
    return tuple(map(int, [*release, "0", "0", "0"][:4]))


def _parts(version: str) -> tuple[str, ...]:
    if match := _NORMAL_FORM.fullmatch(version):
        return match.groups("")
    raise PackagingError(
        f"Write the version {version} in Python's normal form, with at most three numbers first: "
        "like 1.2.0, 1.2.0rc1, 1.2.0.dev1 or 1.2.0.post1."
    )
