import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from upcard import UpcardError
from upcard.documents.atomic import write_atomically

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture
def path():
    # Not tmp_path, which no other user may enter.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.upcard")
        path.write_bytes(b"old")
        yield path


def write_in_child(path, preparation):
    script = f"""
import os, resource, signal, sys
from pathlib import Path
from upcard.documents.atomic import WriteError, write_atomically
{preparation}
try:
    write_atomically(Path(sys.argv[1]), b"new" * 10_000)
except WriteError as error:
    print(error.cause)
"""
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


@posix
def test_a_link_and_the_permissions_survive(path):
    path.chmod(0o640)
    link = path.with_name("link")
    link.symlink_to(path.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert contents(path.parent) == {path.name: b"new", "link": b"new"}
    assert path.stat().st_mode & 0o777 == 0o640


@posix
def test_running_out_of_room_leaves_the_old_file(path):
    child = write_in_child(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))")
    assert "no room" in child.stdout
    assert contents(path.parent) == {path.name: b"old"}


@posix
def test_a_read_only_folder_leaves_the_old_file(path):
    path.chmod(0o666)
    path.parent.chmod(0o555)
    child = write_in_child(path, "if os.getuid() == 0: os.setuid(65534)")
    assert child.stdout == "the folder is read-only\n"
    assert contents(path.parent) == {path.name: b"old"}


@posix
def test_a_kill_in_mid_write_leaves_the_old_file_and_is_cleared_up_later(path):
    child = write_in_child(path, "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)")
    assert child.returncode == -signal.SIGKILL
    assert path.read_bytes() == b"old"
    (litter,) = set(path.parent.iterdir()) - {path}
    write_atomically(path, b"new")
    assert litter.exists(), "a recent one may be another copy's write in progress"
    os.utime(litter, (0, 0))
    write_atomically(path, b"new")
    assert contents(path.parent) == {path.name: b"new"}


def test_what_cannot_be_written_is_named(path):
    path.chmod(0o444)
    for target, cause in (
        (path, "the file is read-only"),
        (path.parent, "it is a folder"),
        (path.parent / "gone" / "game", "the folder does not exist"),
    ):
        with pytest.raises(UpcardError, match=cause):
            write_atomically(target, b"new")
    assert contents(path.parent) == {path.name: b"old"}
