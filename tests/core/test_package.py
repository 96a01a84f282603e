import subprocess
import sys

import pytest

from upcard import UpcardError, errors


def test_importing_upcard_loads_no_qt():
    script = "import sys, upcard; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "upcard" in modules
    assert not [name for name in modules if name.startswith(("PySide", "shiboken", "upcard_"))]


@pytest.mark.parametrize("kind", [errors.InputError, errors.NoValueError, errors.CancelledError])
def test_one_except_clause_catches_every_error(kind):
    assert issubclass(kind, UpcardError)
