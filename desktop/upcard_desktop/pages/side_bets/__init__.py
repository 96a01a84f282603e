"""The Side bets page: what does this bet cost, with these pays and this shoe?"""

from upcard_desktop.pages.side_bets.page import SideBetsPage

__all__ = ["SideBetsPage"]
