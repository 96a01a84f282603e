import errno
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import Mock, call

import pytest

from upcard import UpcardError
from upcard.documents import atomic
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
import os, resource, sys
from pathlib import Path
from upcard.documents import atomic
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
    child = write_in_child(path, "atomic.flush_to_disk = lambda _: os.kill(os.getpid(), 9)")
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


def scanned(monkeypatch, platform, refusals):
    """A system whose virus scanner bars so many renames. Returns the waits that follow."""
    waits, replace = [], Path.replace

    def barred(source, target):
        if len(waits) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        return replace(source, target)

    monkeypatch.setattr(atomic, "sys", Mock(platform=platform))
    monkeypatch.setattr(atomic.time, "sleep", waits.append)
    monkeypatch.setattr(Path, "replace", barred)
    return waits


def test_on_windows_a_save_outwaits_a_virus_scanner(path, monkeypatch):
    waits = scanned(monkeypatch, "win32", refusals=3)
    write_atomically(path, b"new")
    assert (len(waits), contents(path.parent)) == (3, {path.name: b"new"})


@pytest.mark.parametrize(
    ("platform", "cause", "longest"),
    [("win32", "open in another program", 2), ("linux", "read-only", 0)],
)
def test_a_rename_that_stays_barred_is_given_up(path, monkeypatch, platform, cause, longest):
    waits = scanned(monkeypatch, platform, refusals=1000)
    with pytest.raises(UpcardError, match=cause):
        write_atomically(path, b"new")
    assert sum(waits) <= longest
    assert contents(path.parent) == {path.name: b"old"}


@pytest.fixture
def mac(monkeypatch):
    system = Mock(platform="darwin", F_FULLFSYNC=51)
    monkeypatch.setattr(atomic, "sys", system)
    monkeypatch.setitem(sys.modules, "fcntl", system)
    monkeypatch.setattr(os, "fsync", system.fsync)
    return system


def test_on_a_mac_the_drive_is_flushed_before_the_old_file_goes(path, mac):
    seen = []
    mac.fcntl.side_effect = lambda _, command: seen.append((command, path.read_bytes()))
    write_atomically(path, b"new")
    assert seen[0] == (51, b"old")
    assert not mac.fsync.called


def test_a_mac_drive_with_no_full_flush_gets_the_plain_one(mac):
    mac.fcntl.side_effect = OSError(errno.ENOTSUP, "Operation not supported")
    atomic.flush_to_disk(7)
    assert mac.mock_calls == [call.fcntl(7, 51), call.fsync(7)]


def test_a_failed_flush_on_a_mac_leaves_the_old_file(path, mac):
    mac.fcntl.side_effect = OSError(errno.ENOSPC, "No space left on device")
    with pytest.raises(UpcardError, match="the disk is full"):
        write_atomically(path, b"new")
    assert contents(path.parent) == {path.name: b"old"}
