"""The Count tab."""

from upcard_desktop.pages.practice.tab import Tab


class CountTab(Tab):
    pass
