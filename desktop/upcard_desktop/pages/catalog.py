"""The pages, in the sidebar's order. Each is imported and built when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from upcard.files.document import SECTIONS
from upcard_desktop.pages.page import Page
from upcard_desktop.session import Session


@dataclass(frozen=True, slots=True)
class PageEntry:
    """A page with a section in the document takes that section's History, after the table's."""

    title: str
    module: str  # inside this package; also the page's name in settings and documents
    class_name: str
    # Whether the page takes the blackjack table's History.
    shares_table: bool = False

    def build(self, session: Session) -> Page:
        module = import_module(f"{__package__}.{self.module}")
        make: Callable[..., Page] = getattr(module, self.class_name)
        histories = [session.table] if self.shares_table else []
        if self.module in SECTIONS:
            histories.append(session.histories[self.module])
        return make(*histories)


PAGES = (
    PageEntry("Table", "table", "TablePage", shares_table=True),
    PageEntry("Strategy", "strategy", "StrategyPage", shares_table=True),
    PageEntry("Two cards", "two_card", "TwoCardPage", shares_table=True),
    PageEntry("Higher / lower", "higher_lower", "HigherLowerPage"),
)
