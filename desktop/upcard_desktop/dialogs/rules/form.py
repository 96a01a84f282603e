"""One control for the deck count and for each rule."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal, Slot
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QWidget,
)

from upcard.blackjack.rules import RULES, Double, Peek, Rules, Surrender
from upcard.blackjack.rules.rule import payout_odds
from upcard.blackjack.rules.wording import SPLIT_STRATEGY_NOTES
from upcard.shoe import MAX_DECKS
from upcard_desktop.theme import GAP
from upcard_desktop.widgets.panel import Label, Panel, tooltip

_NAME_WIDTH = 98

_SOFT_17 = {False: "Dealer stands (S17)", True: "Dealer hits (H17)"}
_PEEKS = {
    Peek.ACE_AND_TEN: "Under an ace or a ten (US)",
    Peek.ACE: "Under an ace only",
    Peek.NONE: "Never: no hole card (ENHC)",
}
_DOUBLES = {
    Double.ANY: "Any two cards (DOA)",
    Double.NINE_TO_ELEVEN: "Hard 9, 10 or 11 (D9)",
    Double.TEN_TO_ELEVEN: "Hard 10 or 11 (D10)",
    Double.NONE: "Not allowed",
}
_SURRENDERS = {
    Surrender.NONE: "Not allowed",
    Surrender.LATE: "Late: after the peek (LS)",
    Surrender.EARLY_NOT_ACE: "Early, but late against an ace (ES10)",
    Surrender.EARLY: "Early: before the peek (ES)",
}
_HANDS = {
    1: "Not allowed",
    2: "Once, to 2 hands (SP2)",
    3: "Resplit to 3 hands (SP3)",
    4: "Resplit to 4 hands (SP4)",
}
_STRATEGIES = {
    strategy: f"{note.capitalize()} ({strategy.upper()})"
    for strategy, note in SPLIT_STRATEGY_NOTES.items()
}
_PAYOUTS = {payout: payout_odds(payout) for payout in (1.5, 1.4, 1.2, 1.0, 2.0)}

_MEANINGS = {
    "hit_soft_17": "A soft 17 counts an ace as 11, as in ace and six.",
    "peek": "When the dealer checks for blackjack before you play. Where there is no check, "
    "a dealer blackjack takes doubles and splits too.",
    "double": "Double the bet and take exactly one more card. A hard total counts no ace as 11.",
    "surrender": "Give up your first two cards for half the bet. "
    "Late surrender still loses the whole bet to a dealer blackjack.",
    "max_hands": "How many hands one pair can become. Any two ten-valued cards are a pair.",
    "split_strategy": "Not a casino rule, but the way of playing for which a split is valued.\n"
    "CDP1 plays each hand as is best with the other pair card gone, and resplits if that pays.\n"
    "CDZ plays each as it would unsplit and always resplits, as most published tables assume.",
    "double_after_split": "Applies where both splitting and doubling are allowed.",
    "hit_split_aces": "Otherwise each split ace gets one card. Applies where splitting is allowed.",
    "resplit_aces": "Otherwise aces make at most two hands. Applies where resplitting is allowed.",
}


class Chooser(QComboBox):
    """A list of choices whose values stay Python objects."""

    def __init__(self, choices: Mapping[Any, str]) -> None:
        super().__init__()
        self._values = list(choices)
        self.addItems(list(choices.values()))

    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value))


class RulesForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.deck_count = QSpinBox(minimum=1, maximum=MAX_DECKS)
        self.deck_count.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        self.payout = Chooser({**_PAYOUTS, None: "Other"})
        self.other_payout = QDoubleSpinBox(decimals=3, singleStep=0.05, suffix=" to 1")
        self.other_payout.setRange(1, 3)
        self.other_payout.setAccessibleName("Other blackjack payout")
        # The payout last given, which may have more decimals than its box shows.
        self._exact_payout = self._shown_payout = 0.0
        # Both are keyed by the fields of Rules.
        self.choosers = {
            "hit_soft_17": Chooser(_SOFT_17),
            "peek": Chooser(_PEEKS),
            "double": Chooser(_DOUBLES),
            "surrender": Chooser(_SURRENDERS),
            "max_hands": Chooser(_HANDS),
            "split_strategy": Chooser(_STRATEGIES),
        }
        self.switches = {
            "double_after_split": QCheckBox("Dou&ble after a split (DAS)"),
            "hit_split_aces": QCheckBox("&Hit split aces (HSA)"),
            "resplit_aces": QCheckBox("&Resplit aces (RSA)"),
        }
        self._lay_out()
        for name, control in (self.choosers | self.switches).items():
            control.setToolTip(tooltip(_MEANINGS[name]))
        for signal in (
            self.deck_count.valueChanged,
            self.other_payout.valueChanged,
            self.payout.currentIndexChanged,
            *(chooser.currentIndexChanged for chooser in self.choosers.values()),
            *(switch.toggled for switch in self.switches.values()),
        ):
            signal.connect(self._on_edit)

    @property
    def decks(self) -> int:
        return self.deck_count.value()

    @property
    def rules(self) -> Rules:
        fields = {name: chooser.value() for name, chooser in self.choosers.items()}
        fields |= {name: switch.isChecked() for name, switch in self.switches.items()}
        typed = self.other_payout.value()
        other = self._exact_payout if typed == self._shown_payout else typed
        return Rules(blackjack_payout=self.payout.value() or other, **fields)

    def show_game(self, decks: int, rules: Rules) -> None:
        with QSignalBlocker(self):
            self.deck_count.setValue(decks)
            payout = rules.blackjack_payout
            self.payout.set_value(payout if payout in _PAYOUTS else None)
            self.other_payout.setValue(payout)
            self._exact_payout, self._shown_payout = payout, self.other_payout.value()
            for name, chooser in self.choosers.items():
                chooser.set_value(getattr(rules, name))
            for name, switch in self.switches.items():
                switch.setChecked(getattr(rules, name))
        self._on_edit()

    @Slot()
    def _on_edit(self) -> None:
        rules = self.rules
        if self.payout.value() is not None:
            with QSignalBlocker(self.other_payout):
                self.other_payout.setValue(rules.blackjack_payout)
        self.other_payout.setEnabled(self.payout.value() is None)
        self.switches["double_after_split"].setEnabled(RULES["double_after_split"].applies(rules))
        self.switches["hit_split_aces"].setEnabled(rules.max_hands > 1)
        self.switches["resplit_aces"].setEnabled(rules.max_hands > 2)
        self.choosers["split_strategy"].setEnabled(rules.max_hands > 1)
        self.changed.emit()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)

        game = _section(grid, "The game", 0, 0)
        _add_row(game, "&Decks", self.deck_count)
        _add_row(game, "Blackjack pa&ys", self.payout, self.other_payout)
        dealer = _section(grid, "The dealer", 0, 1)
        _add_row(dealer, "On soft &17", self.choosers["hit_soft_17"])
        _add_row(dealer, "&Peeks", self.choosers["peek"])
        player = _section(grid, "Your choices", 1, 0)
        _add_row(player, "D&ouble", self.choosers["double"])
        _add_row(player, "&Split", self.choosers["max_hands"])
        _add_row(player, "S&urrender", self.choosers["surrender"])
        splits = _section(grid, "After a split", 1, 1)
        for switch in self.switches.values():
            splits.addRow(switch)
        _add_row(splits, "Hands ar&e", self.choosers["split_strategy"])


def _section(grid: QGridLayout, heading: str, row: int, column: int) -> QFormLayout:
    panel = Panel(heading)
    form = QFormLayout()
    form.setHorizontalSpacing(GAP)
    form.setVerticalSpacing(8)
    panel.body.addLayout(form)
    panel.body.addStretch()
    grid.addWidget(panel, row, column)
    return form


def _add_row(form: QFormLayout, name: str, control: QWidget, *beside: QWidget) -> None:
    label = Label(name)
    label.setBuddy(control)
    control.setAccessibleName(name.replace("&", ""))
    label.setMinimumWidth(_NAME_WIDTH)
    controls = QHBoxLayout()
    controls.setSpacing(8)
    for each in (control, *beside):
        controls.addWidget(each, 1)
    form.addRow(label, controls)
