"""The Counting page: does counting beat this game, by how much, and at what risk?"""

from upcard_desktop.pages.counting.page import CountingPage

__all__ = ["CountingPage"]
