"""Runs before Qt's hook replaces these, so that programs opened from the window get them back."""

import os

for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
    if name in os.environ:
        os.environ[f"{name}_ORIG"] = os.environ[name]
