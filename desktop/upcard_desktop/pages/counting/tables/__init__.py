"""The Tables tab: saved tables side by side."""

from upcard_desktop.pages.counting.tables.view import TablesView

__all__ = ["TablesView"]
