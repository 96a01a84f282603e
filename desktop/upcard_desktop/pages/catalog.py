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
    # What it takes of the session, such as the "game", the "table" or the "extras".
    shares: tuple[str, ...] = ()
    # The sections of the document whose Histories it takes, after those.
    sections: tuple[str, ...] = ()

    def build(self, session: Session) -> Page:
        module = import_module(f"{__package__}.{self.module}")
        make: Callable[..., Page] = getattr(module, self.class_name)
        shared = [getattr(session, name) for name in self.shares]
        return make(*shared, *map(session.history, self.sections))


PAGES = (
    PageEntry(
        "Table",
        "table",
        "TablePage",
        shares=("game", "table", "aside", "extras"),
        sections=("counting", "own_chart", "side_bets"),
    ),
    PageEntry(
        "Strategy",
        "strategy",
        "StrategyPage",
        shares=("game", "table", "aside", "extras"),
        sections=("counting", "own_chart"),
    ),
    PageEntry("Practice", "practice", "PracticePage", ("game", "aside"), ("counting", "own_chart")),
    PageEntry(
        "Counting", "counting", "CountingPage", ("game", "extras"), ("counting", "own_chart")
    ),
    PageEntry(
        "Side bets",
        "side_bets",
        "SideBetsPage",
        ("game", "table", "extras"),
        ("side_bets", "counting"),
    ),
    PageEntry(
        "Two cards",
        "two_card",
        "TwoCardPage",
        shares=("table",),
        sections=("two_card", "two_card_batch"),
    ),
    PageEntry("Higher / lower", "higher_lower", "HigherLowerPage", ("extras",), ("higher_lower",)),
)
