"""The Play tab."""

from upcard_desktop.pages.practice.tab import Tab


class PlayTab(Tab):
    pass
