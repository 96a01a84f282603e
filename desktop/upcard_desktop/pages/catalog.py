"""The pages, in the sidebar's order. Each is imported and built when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from upcard_desktop.pages.page import Page
from upcard_desktop.session import Session


@dataclass(frozen=True, slots=True)
class PageEntry:
    title: str
    module: str  # inside this package; also the page's name in the settings
    class_name: str
    # Whether the page takes the blackjack table's History.
    shares_table: bool = False
    # The sections of the document whose Histories it takes, after the table's.
    sections: tuple[str, ...] = ()

    def build(self, session: Session) -> Page:
        module = import_module(f"{__package__}.{self.module}")
        make: Callable[..., Page] = getattr(module, self.class_name)
        histories = [session.table] if self.shares_table else []
        return make(*histories, *map(session.history, self.sections))


PAGES = (
    PageEntry("Table", "table", "TablePage", shares_table=True, sections=("counting",)),
    PageEntry("Strategy", "strategy", "StrategyPage", shares_table=True, sections=("counting",)),
    PageEntry("Counting", "counting", "CountingPage", shares_table=True, sections=("counting",)),
    PageEntry(
        "Two cards",
        "two_card",
        "TwoCardPage",
        shares_table=True,
        sections=("two_card", "two_card_batch"),
    ),
    PageEntry("Higher / lower", "higher_lower", "HigherLowerPage", sections=("higher_lower",)),
)
