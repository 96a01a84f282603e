"""The File menu and the autosave."""
