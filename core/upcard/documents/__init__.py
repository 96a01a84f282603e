"""What Upcard saves: documents, presets and the autosave."""
