"""The bet, the running figures, and the options of play, which are remembered."""

from enum import StrEnum
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout

from upcard.counting.limits import MOST_SEATS, SMALLEST_SUM
from upcard_desktop.pages.practice.stakes import LARGEST_BET, remembered_sum
from upcard_desktop.pages.practice.wording import STANDARDS
from upcard_desktop.settings import Settings
from upcard_desktop.theme import GAP, Tone
from upcard_desktop.widgets.fields import Amount, Menu
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel


class Timing(StrEnum):
    AT_ONCE = "at_once"
    ROUND = "round"
    SHOE = "shoe"


_TIMINGS = {
    Timing.AT_ONCE: "Grade at once",
    Timing.ROUND: "Grade each round",
    Timing.SHOE: "Grade each shoe",
}
_OTHERS = {0: "Play alone", 1: "1 other player"} | {
    number: f"{number} other players" for number in range(2, MOST_SEATS)
}
# By the rounds between questions, on average.
_ASKING = {0: "Never ask the count", 5: "Ask the count at times", 1: "Ask it every round"}


class _Menu(Menu):
    closed = Signal()

    def hidePopup(self) -> None:
        was_open = self.view().isVisible()
        super().hidePopup()
        if was_open:
            self.closed.emit()


class Options(Panel):
    changed = Signal()
    # The keyboard is wanted back at the table.
    finished = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName("Bet and options")
        self._settings = settings
        self.body.setContentsMargins(GAP, 8, GAP, 8)
        self.bet = self._amount("bet", "Bet", "For the next deal (B, or Up and Down)")
        self.unit = self._amount("unit", "Unit", "The keys 1 to 9 bet that many of these")
        self.line = ElidedLabel()
        self.header.setSpacing(8)
        self.header.addSpacing(GAP)
        self.header.addWidget(self.line, 1)

        self._row = QHBoxLayout()
        self._row.setSpacing(8)
        self.body.addLayout(self._row)
        self._row.addWidget(Label("Held to", tone=Tone.MUTED))
        self.menus: dict[str, Menu] = {}
        self._add_menu("standard", "Held to", STANDARDS, 13)
        self._add_menu("timing", "When choices are graded", _TIMINGS, 10)
        self._add_menu("others", "Other players", _OTHERS, 9)
        self._add_menu("asking", "Questions on the running count", _ASKING, 12)

    def chosen(self, name: str) -> Any:
        menu = self.menus[name]
        return menu.values[menu.currentIndex()]

    def _amount(self, key: str, name: str, tip: str) -> Amount:
        box = Amount(SMALLEST_SUM, LARGEST_BET, places=2, step=5, prefix="$")
        box.setAccessibleName(name.lower())
        box.setToolTip(tip)
        box.show_value(remembered_sum(self._settings, key))
        self._remember(key, box)
        box.setFixedWidth(104)
        self.header.addWidget(Label(name, tone=Tone.MUTED))
        self.header.addWidget(box)
        return box

    def _add_menu(self, key: str, name: str, texts: dict[Any, str], share: int) -> None:
        def parse(text: str) -> Any:
            return list(texts)[[str(each) for each in texts].index(text)]

        menu = self.menus[key] = _Menu(texts, texts.__getitem__)
        menu.setAccessibleName(name)
        menu.show_value(self._settings.option(f"play/{key}", parse, next(iter(texts))))
        self._remember(key, menu)
        menu.entered.connect(self.changed)
        menu.closed.connect(self.finished)
        self._row.addWidget(menu, share)

    def _remember(self, key: str, box: Amount | Menu) -> None:
        box.entered.connect(partial(self._settings.save_option, f"play/{key}"))
