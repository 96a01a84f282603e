"""The View menu: the pages, the zoom, the extras and the theme."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from upcard_desktop.extras import Extra, Extras
from upcard_desktop.menus import add_item
from upcard_desktop.settings import Settings
from upcard_desktop.theme import Appearance, Theme
from upcard_desktop.zoom import LEVELS, Zoom

_EXTRAS = {
    Extra.COUNTS: "Card &counts",
    Extra.REMOVAL: "&Effects of removal",
    Extra.SPLIT_STRATEGIES: "&Split strategies",
    Extra.TIMINGS: "&Timings",
}
_APPEARANCES = {
    Appearance.SYSTEM: "Follow the &system",
    Appearance.LIGHT: "&Light",
    Appearance.DARK: "&Dark",
}


class ViewMenu(QMenu):
    def __init__(
        self,
        titles: Sequence[str],
        show_page: Callable[[int], object],
        zoom: Zoom,
        extras: Extras,
        theme: Theme,
        settings: Settings,
        bar: QWidget,
    ) -> None:
        super().__init__("&View", bar)
        self._window = bar.window()
        self._zoom, self._theme, self._settings = zoom, theme, settings
        for row, title in enumerate(titles):
            add_item(self, f"{title} page", partial(show_page, row), f"Ctrl+{row + 1}")
        self.addSeparator()
        self._larger = add_item(self, "Zoom &in", zoom.larger)
        # On many keyboards the plus is a shifted equals sign.
        self._larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self._smaller = add_item(self, "Zoom &out", zoom.smaller, "Ctrl+-")
        self._fit = add_item(self, "", partial(zoom.choose, None), "Ctrl+0")
        self._fit.setWhatsThis("Zoom to fit the window")
        self._fit.setCheckable(True)
        self._full = add_item(self, "&Full screen", self._switch_full_screen, "F11")
        self._full.setCheckable(True)
        self.addSeparator()
        shown = self.addMenu("S&how")
        self._extras = extras
        self._extra_items = {extra: shown.addAction(text) for extra, text in _EXTRAS.items()}
        for extra, item in self._extra_items.items():
            item.setCheckable(True)
            item.toggled.connect(partial(extras.show, extra))
        extras.changed.connect(self._follow)
        self.addSeparator()
        appearances = QActionGroup(self)
        for appearance, text in _APPEARANCES.items():
            item = add_item(self, text, partial(self._choose_appearance, appearance))
            item.setCheckable(True)
            item.setChecked(appearance is theme.appearance)
            appearances.addAction(item)
        zoom.changed.connect(self._follow)
        self.aboutToShow.connect(self._follow)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        zoom = self._zoom
        self._larger.setEnabled(zoom.factor < LEVELS[-1])
        self._smaller.setEnabled(zoom.factor > LEVELS[0])
        self._fit.setText(f"Zoom to fit the &window (now {zoom.factor:.0%})")
        self._fit.setChecked(zoom.chosen is None)
        self._full.setChecked(self._window.isFullScreen())
        for extra, item in self._extra_items.items():
            item.setChecked(self._extras.shows(extra))

    def _switch_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _choose_appearance(self, appearance: Appearance) -> None:
        self._theme.choose(appearance)
        self._settings.save_appearance(appearance)
