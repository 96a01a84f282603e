"""Choosing a preset, and saving and deleting the user's own."""

from dataclasses import replace

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Conditions, Preset
from upcard.blackjack.rules.wording import deck_count, summary
from upcard.counting.conditions import conditions_text
from upcard.documents.presets import OWN_PRESETS
from upcard_desktop.dialogs.shelf import NameDialog, ask_to_delete, not_listed
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.panel import Label

_COMMON = (DEFAULT_GAME, *PRESETS.values())


def preset_text(preset: Preset) -> str:
    """The rules, and on a second line any conditions."""
    rules = summary(preset.rules, preset.decks)
    return f"{rules}\n{conditions_text(preset.conditions)}" if preset.conditions else rules


class PresetBar(QWidget):
    chosen = Signal(object)

    def __init__(self, in_force: Conditions | None) -> None:
        super().__init__()
        # Those of the preset last chosen, if it has any.
        self.conditions = self._in_force = in_force
        self._game = DEFAULT_GAME
        # The user's preset that this game began from, so that it is easy to update.
        self._own_title = ""
        # One for each row of `choices`; None is the separator.
        self._rows: list[Preset | None] = []
        self.choices = QComboBox(placeholderText="Your own rules", minimumContentsLength=18)
        self.choices.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.choices.activated.connect(self._choose)
        self.save_button = QPushButton("Sa&ve preset…", autoDefault=False)
        self.save_button.setToolTip(
            "Keep these decks and rules, with the table’s conditions, under a name of your own"
        )
        self.save_button.clicked.connect(self._ask_for_name)
        self.delete_button = QPushButton("Delete preset", autoDefault=False)
        self.delete_button.setToolTip("Delete one of your own presets")
        self.delete_button.clicked.connect(self._ask_to_delete)
        self.problem = Label(tone=Tone.WARNING, size=Size.NOTE, wrap=True)
        label = Label("Start from a &game")
        label.setBuddy(self.choices)
        row = QHBoxLayout()
        row.addWidget(label)
        row.addWidget(self.choices, 1)
        row.addWidget(self.save_button)
        row.addWidget(self.delete_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row)
        layout.addWidget(self.problem)
        self._list()

    @property
    def change_of_conditions(self) -> str:
        if self.conditions is None or self.conditions == self._in_force:
            return ""
        return f"For Counting: {conditions_text(self.conditions)}."

    def drop_conditions(self) -> None:
        self.conditions = self._in_force

    def show_game(self, decks: int, rules: Rules) -> None:
        """Name this game, if a preset has it. Among equals, the one chosen stays."""
        self._game = replace(self._game, decks=decks, rules=rules)
        equal = [
            row
            for row in self._rows
            if row
            and (row.decks, row.rules) == (decks, rules)
            and row.conditions in (None, self.conditions)
        ]
        shown = self._game if self._game in equal else equal[-1] if equal else None
        # The last, since one of the user's may have a built-in game's title too.
        rows = (number for number, row in enumerate(self._rows) if row and row == shown)
        self._show_row(max(rows, default=-1))

    def show_no_game(self) -> None:
        self._show_row(-1)

    def _show_row(self, row: int) -> None:
        self.choices.setCurrentIndex(row)
        self.delete_button.setEnabled(self._own is not None)

    @property
    def _own(self) -> Preset | None:
        row = self.choices.currentIndex()
        return self._rows[row] if row >= len(_COMMON) else None

    def _list(self) -> None:
        own = OWN_PRESETS.items()
        self._rows = [*_COMMON, None, *own] if own else [*_COMMON]
        self.choices.clear()
        for row, preset in enumerate(self._rows):
            if preset is None:
                self.choices.insertSeparator(row)
            else:
                self.choices.addItem(f"{preset.title} · {deck_count(preset.decks)}")
        self.problem.setText(not_listed(OWN_PRESETS))
        self.problem.setVisible(bool(self.problem.text()))
        self.show_game(self._game.decks, self._game.rules)

    @Slot(int)
    def _choose(self, row: int) -> None:
        if preset := self._rows[row]:
            self._game, self._own_title = preset, preset.title if self._own else ""
            self.conditions = preset.conditions or self._in_force
            self.chosen.emit(preset)

    @Slot()
    def _ask_for_name(self) -> None:
        name = self._own_title if OWN_PRESETS.get(self._own_title) is not None else ""
        game = replace(self._game, conditions=self.conditions)
        dialog = NameDialog(OWN_PRESETS, game, preset_text(game), self, name)
        dialog.kept.connect(self._show_kept)
        dialog.open()

    @Slot(object)
    def _show_kept(self, preset: Preset) -> None:
        self._game, self._own_title = preset, preset.title
        self._list()

    @Slot()
    def _ask_to_delete(self) -> None:
        if preset := self._own:
            stays = "The rules in this window stay as they are."
            ask_to_delete(self, OWN_PRESETS, preset, stays, self._list)
