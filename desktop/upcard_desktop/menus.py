"""Menu items, and the File menu."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from upcard_desktop.saving.commands import FileCommands
from upcard_desktop.settings import Settings


def add_item(menu: QMenu, text: str, run: Callable[[], object], keys: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(keys)
    action.triggered.connect(lambda: run())
    return action


def with_free_mnemonic(title: str, others: Iterable[str]) -> str:
    """`title` with an Alt key that none of `others` has; a word's first letter if one is free."""
    taken = {key.lower() for other in others for key in re.findall(r"&(\w)", other)}
    for letter in (*re.finditer(r"\b\w", title), *re.finditer(r"\w", title)):
        if letter[0].lower() not in taken:
            return f"{title[: letter.start()]}&{title[letter.start() :]}"
    return title


class FileMenu(QMenu):
    def __init__(
        self,
        commands: FileCommands,
        print_chart: Callable[[], object],
        settings: Settings,
        bar: QWidget,
    ) -> None:
        super().__init__("&File", bar)
        self._commands = commands
        self._settings = settings
        add_item(self, "&New", commands.new, "Ctrl+N")
        add_item(self, "&Open…", commands.choose_and_open, "Ctrl+O")
        self.recent = self.addMenu("Open &recent")
        self.addSeparator()
        add_item(self, "&Save", commands.save, "Ctrl+S")
        add_item(self, "Save &as…", commands.save_as, "Ctrl+Shift+S")
        self.addSeparator()
        add_item(self, "&Print the blackjack chart…", print_chart, "Ctrl+P")
        self.addSeparator()
        add_item(self, "&Quit", bar.window().close, "Ctrl+Q")
        self.aboutToShow.connect(self._list_recent)

    @Slot()
    def _list_recent(self) -> None:
        paths = self._settings.recent_files()
        self.recent.clear()
        self.recent.setEnabled(bool(paths))
        for number, path in enumerate(paths, 1):
            add_item(self.recent, f"&{number}  {_label(path)}", partial(self._commands.open, path))
        self.recent.addSeparator()
        add_item(self.recent, "&Clear this list", self._settings.forget_files)


def _label(path: Path) -> str:
    # In a menu, an ampersand marks a key and a tab starts the shortcut.
    return f"{path.name}  —  {path.parent}".replace("&", "&&").replace("\t", " ")
