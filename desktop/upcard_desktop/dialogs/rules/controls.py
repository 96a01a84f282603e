"""The control that a rule's declaration calls for: a tick box, a list, or a list of odds."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QHBoxLayout, QWidget

from upcard.blackjack.rules.rule import Odds, Rule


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


class Payout(QWidget):
    """The usual odds in a list, and a box for any other."""

    edited = Signal()

    def __init__(self, odds: Odds) -> None:
        super().__init__()
        self._odds = odds
        # The payout last given, which may have more decimals than its box shows.
        self._exact = self._shown = 0.0
        self.usual = Chooser({it: odds.setting(it).option for it in odds.usual} | {None: "Other"})
        self.usual.setAccessibleName(odds.lead)
        self.other = QDoubleSpinBox(decimals=3, singleStep=0.05, suffix=" to 1")
        self.other.setRange(odds.lowest, odds.highest)
        self.other.setAccessibleName(f"{odds.lead}: other odds")
        self.setFocusProxy(self.usual)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(8)
        row.addWidget(self.usual, 1)
        row.addWidget(self.other, 1)
        self.usual.edited.connect(self._follow_list)
        self.other.valueChanged.connect(self.edited)

    def value(self) -> float:
        typed = self.other.value()
        return self.usual.value() or (self._exact if typed == self._shown else typed)

    def set_value(self, value: float) -> None:
        self.other.setValue(value)
        self._exact, self._shown = value, self.other.value()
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
