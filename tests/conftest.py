import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test, and every process it starts, out of the real user's folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("UPCARD_HOME", str(folder))
    return folder
