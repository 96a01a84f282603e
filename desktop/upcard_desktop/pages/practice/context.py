"""What the Practice page's tabs share."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Sitting
from upcard.counting.plan import Plan
from upcard.documents.folders import data_folder
from upcard_desktop.aside import put_aside
from upcard_desktop.history import History
from upcard_desktop.settings import Settings
from upcard_desktop.shared_game import SharedGame

if TYPE_CHECKING:
    from upcard.practice.store import ProgressStore


class Context(QObject):
    page_requested = Signal(str)
    # A tab's name, such as "drill".
    tab_requested = Signal(str)

    def __init__(
        self,
        game: SharedGame,
        aside: History[Sitting | None],
        plan: History[Plan],
        chart: History[OwnChart | None],
        page: QWidget,
    ) -> None:
        super().__init__(page)
        self._page = page
        self.game, self.aside, self.plan, self.chart = game, aside, plan, chart
        self.settings = Settings()

    @cached_property
    def store(self) -> "ProgressStore":
        """Opened when first used."""
        from upcard.practice.store import ProgressStore

        return ProgressStore(data_folder())

    def close_store(self) -> None:
        if "store" in vars(self):
            self.store.close()

    def open_on_table(self, sitting: Sitting) -> None:
        """Beside the live shoe, which it leaves as it is."""
        put_aside(self.aside, sitting, self._page, lambda: self.page_requested.emit("table"))
