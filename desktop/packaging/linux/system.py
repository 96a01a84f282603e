"""A minimal Debian in a folder, with nothing added but a package's dependencies and one user."""

import os
import sys
from pathlib import Path

from desktop.packaging.project import BUILD, PackagingError
from desktop.packaging.steps import empty_folder, run, say

USER = "player"
_SYSTEMS = BUILD / "debian"
# The logs and records that the package manager keeps.
_RECORDS = ("var/log/", "var/lib/dpkg/")


class System:
    """A fresh copy each time. The original is kept until the dependencies change."""

    def __init__(self, release: str, depends: str) -> None:
        self.root = _SYSTEMS / "copy"
        self.home = self.root / "home" / USER
        original, stamp = _SYSTEMS / release, _SYSTEMS / f"{release}.depends"
        if stamp.exists() and stamp.read_text("utf-8") == depends:
            run("cp", "--archive", "--no-target-directory", original, empty_folder(self.root))
        else:
            stamp.unlink(missing_ok=True)
            self._make(release, depends)
            run("cp", "--archive", "--no-target-directory", self.root, empty_folder(original))
            stamp.write_text(depends, "utf-8")

    def command(self, *words: str, user: str = USER) -> list[str]:
        """The command line that runs a command in here, with a /proc that ends with it."""
        home = "/root" if user == "root" else f"/home/{user}"
        settings = [f"HOME={home}", "PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8"]
        settings += ["DEBIAN_FRONTEND=noninteractive", f"DISPLAY={os.environ.get('DISPLAY', '')}"]
        return [
            *("unshare", "--pid", "--kill-child", f"--root={self.root}", "--mount-proc"),
            *("setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups"),
            *("env", "-i", f"--chdir={home}", *settings, *words),
        ]

    def run(self, *words: str, user: str = USER) -> str:
        return run(*self.command(*words, user=user), capture=True, timeout=1200)

    def paths(self) -> set[str]:
        """Every path but the user's own and the package manager's."""
        paths = {path.relative_to(self.root).as_posix() for path in self.root.rglob("*")}
        return {path for path in paths if not path.startswith(("home/", *_RECORDS))}

    def evict(self) -> None:
        """Drop every file from the page cache, so that the next start reads the disk."""
        assert sys.platform == "linux"
        os.sync()
        for path in self.root.rglob("*"):
            if not path.is_symlink() and path.is_file():
                with path.open("rb") as file:
                    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)

    def _make(self, release: str, depends: str) -> None:
        say(f"Making a minimal Debian {release} ...")
        places: list[str | Path] = [empty_folder(self.root), _mirror()]
        run("debootstrap", "--variant=minbase", release, *places, capture=True)
        self.run("apt-get", "satisfy", "-y", "--no-install-recommends", depends, user="root")
        self.run("apt-get", "clean", user="root")
        self.run("useradd", "--create-home", USER, user="root")


def _mirror() -> str:
    query = ("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    for mirror in run(*query, capture=True).split():
        return mirror
    raise PackagingError("apt knows no Debian mirror; try apt-get update.")
