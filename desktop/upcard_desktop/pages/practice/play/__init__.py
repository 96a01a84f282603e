"""The Play tab."""

from upcard_desktop.pages.practice.play.tab import PlayTab

__all__ = ["PlayTab"]
