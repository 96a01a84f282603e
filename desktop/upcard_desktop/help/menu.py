"""The Help menu. The tour and the glossary are imported late, to keep the start quick."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMenu, QMenuBar

from upcard.blackjack.table import Sitting
from upcard_desktop.dialogs.about import AboutDialog
from upcard_desktop.dialogs.opening import open_once, resize_within_screen
from upcard_desktop.dialogs.shortcuts import ShortcutsDialog
from upcard_desktop.history import History
from upcard_desktop.menus import add_item
from upcard_desktop.pages.page import Page
from upcard_desktop.widgets.buttons import keys_of


class HelpMenu(QMenu):
    def __init__(
        self,
        page_in_view: Callable[[], Page],
        aside: History[Sitting | None],
        go_to: Callable[[str], object],
        bar: QMenuBar,
    ) -> None:
        super().__init__("&Help", bar)
        self._page_in_view, self._aside, self._go_to = page_in_view, aside, go_to
        self._bar = bar
        add_item(self, "A short &tour", self.show_tour)
        add_item(self, "&Glossary", self.show_glossary, "Shift+F1")
        add_item(self, "&Keyboard shortcuts", self.show_shortcuts, "F1")
        add_item(self, "&About Upcard", lambda: open_once(AboutDialog(bar.window())))

    def show_tour(self) -> None:
        from upcard_desktop.help.tour import TourDialog

        window = self._bar.window()
        _bring_up(window.findChild(TourDialog) or TourDialog(self._aside, self._go_to, window))

    @Slot()
    def show_glossary(self) -> None:
        from upcard_desktop.help.glossary import GlossaryDialog

        window = self._bar.window()
        _bring_up(window.findChild(GlossaryDialog) or GlossaryDialog(window))

    def show_shortcuts(self) -> None:
        page = self._page_in_view()
        own = page.key_actions()
        menus = self._bar.findChildren(QMenu)
        shared = [action for menu in menus for action in menu.actions() if action not in own]
        groups = {page.title: page.typing_keys() + _keys(own), "Everywhere": _keys(shared)}
        open_once(ShortcutsDialog(groups, self._bar.window()))


def _keys(actions: Iterable[QAction]) -> list[tuple[str, str]]:
    """An action whose text keeps changing gives its lasting name in `whatsThis`."""
    named = {keys_of(each): each.whatsThis() or each.iconText() for each in actions}
    return [(keys, name.removesuffix("…")) for keys, name in named.items() if keys]


def _bring_up(dialog: QDialog) -> None:
    """Beside the window, which stays in use. The zoom may have changed since it was last seen."""
    resize_within_screen(dialog, dialog.size())
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
