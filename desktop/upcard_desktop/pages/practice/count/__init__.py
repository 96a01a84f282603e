"""The Count tab."""

from upcard_desktop.pages.practice.count.tab import CountTab

__all__ = ["CountTab"]
