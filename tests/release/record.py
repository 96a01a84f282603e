"""Records what the importable `upcard` does: `python -m tests.release.record FOLDER`.

recorded/ was made with the first release, f34ebd7, on the path. To pin more, add a question and
record with that release again. Never record with later code to make a test pass.
"""

import sys
from pathlib import Path

from tests.release.questions import QUESTIONS
from tests.release.recording import plain, store


def record(folder):
    store(folder, "values", {name: plain(ask()) for name, ask in QUESTIONS.items()})


if __name__ == "__main__":
    record(Path(sys.argv[1]))
