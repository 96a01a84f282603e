import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test, and every process it starts, out of the real user's folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("UPCARD_HOME", str(folder))
    return folder


@pytest.fixture
def few_trips(monkeypatch):
    """For tests that need a trip, but not an accurate one."""
    from upcard.counting import trips

    monkeypatch.setattr(trips, "_STREAMS", 3)
    monkeypatch.setattr(trips, "_MOST_TRIPS", 2000)
    trips._tape.cache_clear()
    yield
    trips._tape.cache_clear()
