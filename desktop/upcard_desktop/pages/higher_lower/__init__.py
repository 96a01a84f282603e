"""The Higher / lower page: the next card's odds, the row game and Money Cards."""

from upcard_desktop.pages.higher_lower.page import HigherLowerPage

__all__ = ["HigherLowerPage"]
