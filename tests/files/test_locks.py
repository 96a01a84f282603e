import errno
from unittest.mock import Mock

import pytest

from upcard.documents import autosave
from upcard.documents.autosave import claim_slot
from upcard.documents.locks import lock


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("UPCARD_HOME", str(tmp_path))
    return tmp_path / "autosave"


def test_a_lock_has_one_holder_and_leaves_nothing_behind(tmp_path):
    path = tmp_path / "one.lock"
    release = lock(path)
    assert lock(path) is None
    release()
    assert not path.exists()
    again = lock(path)
    release()
    assert lock(path) is None
    again()


@pytest.mark.filterwarnings("ignore:flock not supported")
def test_a_drive_without_locks_stops_no_run_and_keeps_windows_apart(tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(fcntl, "flock", Mock(side_effect=OSError(errno.ENOSYS, "No locks")))
    (tmp_path / "run.lock").write_text("4321\nanother-computer\n")
    assert lock(tmp_path / "run.lock") is not None
    first, second = claim_slot(), claim_slot()
    assert first.path != second.path
    first.release()
    second.release()


def test_a_folder_that_refuses_every_lock_still_gives_a_slot(folder, monkeypatch):
    folder.mkdir(exist_ok=True)
    (folder / "window-1.json").touch()
    monkeypatch.setattr(autosave, "lock", Mock(return_value=None))
    slot = claim_slot()
    assert (slot.path.exists(), slot.passed_over.name) == (False, "window-1.lock")
