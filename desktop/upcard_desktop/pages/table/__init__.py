"""The Table page: deal a round of blackjack and read the value of each decision."""

from upcard_desktop.pages.table.page import TablePage

__all__ = ["TablePage"]
