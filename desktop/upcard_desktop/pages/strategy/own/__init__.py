"""The My chart tab: the user's own chart, and what it costs."""
