"""Both frozen programs in one file, which does as the name that it was started by says."""

import sys
from importlib import import_module
from pathlib import Path

if Path(sys.executable).name == "upcard":
    from upcard import cli

    sys.exit(cli.main())
else:
    import_module("pyi_rth_pyside6")  # tells Qt where its plug-ins are
    from upcard_desktop import app

    sys.exit(app.main())
