"""The Drill tab."""

from upcard_desktop.pages.practice.drill.tab import DrillTab

__all__ = ["DrillTab"]
