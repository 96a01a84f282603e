"""The Progress tab."""

from upcard_desktop.pages.practice.tab import Tab


class ProgressTab(Tab):
    pass
