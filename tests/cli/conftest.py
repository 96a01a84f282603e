import json

import pytest

from upcard.cli import main


@pytest.fixture
def upcard(capsys):
    """Run a command line that must succeed, and give what it printed."""

    def run(*words):
        status = main([part for word in words for part in _parts(word)])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


@pytest.fixture
def upcard_json(upcard):
    return lambda *words: json.loads(upcard(*words, "--json"))


def _parts(word):
    return word.split() if isinstance(word, str) else word
