"""The pages, in the sidebar's order. Each is imported and built when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from upcard.blackjack.table import Table
from upcard_desktop.history import History
from upcard_desktop.pages.page import Page


@dataclass(frozen=True, slots=True)
class PageEntry:
    title: str
    module: str  # inside this package; also the page's name in the settings
    class_name: str
    # Whether the page takes the blackjack table's History, rather than keep its own.
    shares_table: bool = False

    def build(self, table: History[Table]) -> Page:
        module = import_module(f"{__package__}.{self.module}")
        make: Callable[..., Page] = getattr(module, self.class_name)
        return make(table) if self.shares_table else make()


PAGES = (
    PageEntry("Table", "table", "TablePage", shares_table=True),
    PageEntry("Two cards", "two_card", "TwoCardPage", shares_table=True),
    PageEntry("Higher / lower", "higher_lower", "HigherLowerPage"),
)
