"""The Two cards page: does a hand total more than the dealer's two cards?"""

from upcard_desktop.pages.two_card.page import TwoCardPage

__all__ = ["TwoCardPage"]
