"""The rules above four tabs, each of which is imported and built when it is first shown."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QAction, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.table import Sitting
from upcard.counting.plan import Plan
from upcard_desktop.history import History
from upcard_desktop.pages.entry import add_action, add_separator
from upcard_desktop.pages.page import Page
from upcard_desktop.pages.practice.context import Context
from upcard_desktop.pages.practice.tab import Tab
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import GAP
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.switch import Switch
from upcard_desktop.widgets.top_bar import TopBar

# Each is a package here, whose class is named as in `PlayTab`.
TABS = ("play", "drill", "count", "progress")


class PracticePage(Page):
    page_requested = Signal(str)

    def __init__(
        self,
        game: SharedGame,
        aside: History[Sitting | None],
        plan: History[Plan],
        chart: History[OwnChart | None],
    ) -> None:
        super().__init__("Practice", QUndoStack())
        self.undo_stack.setParent(self)
        self.context = Context(game, aside, plan, chart, self)
        self.context.page_requested.connect(self.page_requested)
        self.context.tab_requested.connect(self.show_tab)
        self.top_bar = TopBar(game, self.undo_stack)
        self.tabs: dict[str, Tab] = {}
        add_separator(self)
        goes = [
            add_action(self, name.capitalize(), f"Alt+{place}", partial(self.show_tab, name))
            for place, name in enumerate(TABS, 1)
        ]
        add_separator(self)
        self.switch = Switch("Kind of practice", map(ActionButton, goes))
        self._row = QHBoxLayout()
        self._row.setSpacing(GAP)
        self._row.addWidget(self.switch)
        self._row.addStretch()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(GAP, GAP, GAP, GAP)
        self._column.setSpacing(GAP)
        self._column.addWidget(self.top_bar)
        self._column.addLayout(self._row)
        self.show_tab(TABS[0])

    def release(self) -> None:
        self.context.close_store()

    def menu_actions(self) -> list[QAction]:
        return [*self.tab.menu_actions(), *self.actions(), self.top_bar.rules_action]

    def key_actions(self) -> list[QAction]:
        return [*self.menu_actions(), *self.tab.findChildren(QAction)]

    def typing_keys(self) -> list[tuple[str, str]]:
        return self.tab.typing_keys()

    @Slot(str)
    def show_tab(self, name: str) -> None:
        self.tab: Tab = self.tabs.get(name) or self._build(name)
        # Hidden first, so that the page never has to hold two.
        for tab in sorted(self.tabs.values(), key=lambda each: each is self.tab):
            tab.setVisible(tab is self.tab)
            if tab.corner:
                tab.corner.setVisible(tab is self.tab)
        self.switch.group.button(TABS.index(name)).setChecked(True)
        self.setFocusProxy(self.tab)
        self.tab.setFocus()
        self.menu_changed.emit()

    def _build(self, name: str) -> Tab:
        package = import_module(f"{__package__}.{name}")
        tab: Tab = getattr(package, f"{name.capitalize()}Tab")(self.context)
        tab.setAccessibleName(name.capitalize())
        self.tabs[name] = tab
        self._column.addWidget(tab, 1)
        if tab.corner:
            self._row.addWidget(tab.corner)
        return tab
