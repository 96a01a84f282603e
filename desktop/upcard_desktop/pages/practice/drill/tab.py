"""The Drill tab."""

from upcard_desktop.pages.practice.tab import Tab


class DrillTab(Tab):
    pass
