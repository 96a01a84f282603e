"""The control that a rule's declaration calls for: a tick box, a list, or a list of odds."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QWidget

from upcard.blackjack.rules.rule import Odds, Rule
from upcard.numbers import odds as read_odds
from upcard_desktop.widgets.fields import Amount


class Switch(QCheckBox):
    edited = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.toggled.connect(self.edited)

    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: bool) -> None:
        self.setChecked(value)


class Chooser(QComboBox):
    """A list of choices whose values stay Python objects."""

    edited = Signal()

    def __init__(self, choices: Mapping[Any, str]) -> None:
        super().__init__()
        self._values = list(choices)
        self.addItems(list(choices.values()))
        self.currentIndexChanged.connect(self.edited)

    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value))


class _OddsBox(Amount):
    """Shows three decimals, and holds them all."""

    def __init__(self, odds: Odds) -> None:
        super().__init__(odds.lowest, odds.highest, places=20, step=0.05, read=read_odds)

    def textFromValue(self, value: float) -> str:
        return f"{round(value, 3):g} to 1"

    def stepBy(self, steps: int) -> None:
        self.interpretText()
        self.setValue(round(self.value() + steps * self.singleStep(), 3))


class Payout(QWidget):
    """The usual odds in a list, and a box for any other."""

    edited = Signal()

    def __init__(self, odds: Odds) -> None:
        super().__init__()
        self._odds = odds
        self.usual = Chooser({it: odds.setting(it).option for it in odds.usual} | {None: "Other"})
        self.usual.setAccessibleName(odds.lead)
        self.other = _OddsBox(odds)
        self.other.setAccessibleName(f"{odds.lead}: other odds")
        self.setFocusProxy(self.usual)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(8)
        row.addWidget(self.usual, 1)
        row.addWidget(self.other, 1)
        self.usual.edited.connect(self._follow_list)
        self.other.edited.connect(self.edited)

    def value(self) -> float:
        return self.usual.value() or float(self.other.typed())

    def set_value(self, value: float) -> None:
        self.other.setValue(value)
        self.usual.set_value(value if value in self._odds.usual else None)
        self._follow_list()

    @Slot()
    def _follow_list(self) -> None:
        if (usual := self.usual.value()) is not None:
            with QSignalBlocker(self.other):
                self.other.setValue(usual)
        self.other.setEnabled(usual is None)
        self.edited.emit()


Control = Switch | Chooser | Payout


def control_for(rule: Rule) -> Control:
    if rule.odds:
        return Payout(rule.odds)
    options = {value: it.option or it.title for value, it in rule.settings.items()}
    return Chooser(options) if rule.label else Switch(with_access_key(options[True], rule))


def with_access_key(text: str, rule: Rule) -> str:
    key = rule.access_key
    return text.replace(key, "&" + key, 1) if key else text
