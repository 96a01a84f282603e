"""The Practice page: shoes to play, drills of the chart and the count, and what has been learnt."""

from upcard_desktop.pages.practice.page import PracticePage

__all__ = ["PracticePage"]
