"""Practice: dealing real shoes, grading each choice, drills and progress."""
