"""Unexpected errors: the log that keeps them, and how the user is told."""
