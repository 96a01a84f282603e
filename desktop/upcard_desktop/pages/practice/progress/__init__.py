"""The Progress tab."""

from upcard_desktop.pages.practice.progress.tab import ProgressTab

__all__ = ["ProgressTab"]
