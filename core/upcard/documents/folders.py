"""Where the user's presets and autosaved work are kept."""

import os
from pathlib import Path


def chosen_home() -> Path | None:
    """The folder that the user has named to hold everything, as on a memory stick."""
    name = os.environ.get("UPCARD_HOME")
    return Path(name).expanduser() if name else None


def data_folder() -> Path:
    # Imported late, because most commands never look here.
    from platformdirs import user_data_path

    return chosen_home() or user_data_path("upcard", appauthor=False, roaming=True)
