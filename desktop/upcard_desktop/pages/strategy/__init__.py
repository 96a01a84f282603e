"""The Strategy page: the chart for the shoe, and what each card and rule is worth."""

from upcard_desktop.pages.strategy.page import StrategyPage

__all__ = ["StrategyPage"]
