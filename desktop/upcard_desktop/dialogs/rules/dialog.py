"""The rules dialog: presets, the form, and the edge that the choices give."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QRect, Signal, Slot
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.results import RoundAnalysis
from upcard.blackjack.round import value_round
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import DEFAULT_GAME, Conditions, Preset
from upcard.blackjack.rules.quick import quick_note, quick_rules
from upcard.blackjack.table import Loss
from upcard.figures import per_hundred
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.dialogs.opening import room_for
from upcard_desktop.dialogs.rules.form import RulesForm
from upcard_desktop.dialogs.rules.presets import PresetBar
from upcard_desktop.dialogs.rules.scroller import Scroller
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import Label, Panel, sentence, tooltip

# For what a change costs the table: the button's text, and the warning round the reason.
_LOSSES = {
    None: ("Apply", ""),
    Loss.ROUND: (
        "Apply and end the round",
        "This round cannot go on: {}. Its cards will stay out of the shoe.",
    ),
    Loss.SHOE: ("Apply with a fresh shoe", "The cards dealt cannot be kept: {}."),
}


class RulesDialog(QDialog):
    # The Game, when the dialog is accepted.
    chosen = Signal(object)

    def __init__(
        self,
        game: Game,
        extras: Extras,
        parent: QWidget | None = None,
        cost_of: Callable[[Game], tuple[Loss | None, str]] = lambda _: (None, ""),
        conditions: Conditions | None = None,
    ) -> None:
        """`conditions` are those in force, which a preset is saved with and may replace."""
        super().__init__(parent)
        self.setWindowTitle("Rules")
        self._extras, self._cost_of = extras, cost_of
        self._answer: Answer[Game, RoundAnalysis] = Answer(
            lambda game, control: value_round(game.shoe, quick_rules(game.rules), control), self
        )
        self._answer.draw_with(self._show_edge, self._show_failure, self._grey_edge)

        self.preset_bar = PresetBar(conditions)
        self.preset_bar.chosen.connect(self._use_preset)
        self.form = RulesForm(offers_split_strategy=extras.shows(Extra.SPLIT_STRATEGIES))
        self.form.changed.connect(self._on_change)
        self.form.reshaped.connect(self._fit)
        self.scroller = Scroller(self.form)
        self.edge = Label("…", size=Size.TITLE, bold=True)
        self.edge_meaning = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.warning = Label(tone=Tone.WARNING, wrap=True)
        self.defaults_button = QPushButton("Restore de&faults", autoDefault=False)
        self.defaults_button.clicked.connect(self._use_defaults)
        self.apply_button = QPushButton("Apply")
        self._lay_out()
        self.form.show_game(game.decks, game.rules)
        self._fit(None)

    @property
    def conditions(self) -> Conditions | None:
        """Those that go with the chosen game."""
        return self.preset_bar.conditions

    def _lay_out(self) -> None:
        presets = QHBoxLayout()
        presets.addWidget(self.preset_bar, 1)
        presets.addSpacing(2 * GAP)
        presets.addWidget(self.defaults_button)
        edge = Panel("Your edge with a full shoe")
        # On one line, which leaves a small screen the height for every rule.
        edge.body.setContentsMargins(16, 8, 16, 8)
        edge.header.setSpacing(2 * GAP)
        edge.header.setStretch(0, 0)
        self.edge.setMinimumWidth(110)
        edge.header.addWidget(self.edge)
        edge.header.addWidget(self.edge_meaning, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 12, 16, 12)
        layout.setSpacing(GAP)
        layout.addLayout(presets)
        layout.addWidget(self.scroller, 1)
        layout.addWidget(edge)
        # The warning shares the buttons' line, so that only a long one moves anything.
        self.warning.setMinimumHeight(2 * self.warning.fontMetrics().lineSpacing() + 4)
        last = QHBoxLayout()
        last.addWidget(self.warning, 1)
        last.addWidget(button_row(self, self.apply_button, cancel=True))
        layout.addLayout(last)

    def accept(self) -> None:
        if not self.form.conflict:
            self.chosen.emit(Game(self.form.decks, self.form.rules))
            super().accept()

    def done(self, result: int) -> None:
        self._answer.close()
        super().done(result)

    @Slot(object)
    def _fit(self, wanted: QWidget | None) -> None:
        """Take the form's new size, as far as the screen allows, and bring `wanted` into view."""
        self.ensurePolished()
        self.scroller.updateGeometry()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        room = room_for(self)
        size = self.sizeHint().boundedTo(room.size())
        if not self.isVisible():
            self.resize(size)
            return
        place = QRect(self.geometry().topLeft(), size)
        place.moveLeft(max(min(place.left(), room.right() + 1 - size.width()), room.left()))
        place.moveTop(min(place.top(), room.bottom() + 1 - size.height()))
        self.setGeometry(place)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if wanted:
            self.scroller.ensureWidgetVisible(wanted, 0, 0)

    @Slot(object)
    def _use_preset(self, preset: Preset) -> None:
        self.form.show_game(preset.decks, preset.rules)

    @Slot()
    def _use_defaults(self) -> None:
        self.preset_bar.drop_conditions()
        self.form.show_game(DEFAULT_GAME.decks, DEFAULT_GAME.rules)

    @Slot()
    def _on_change(self) -> None:
        self.apply_button.setEnabled(not self.form.conflict)
        self.preset_bar.save_button.setEnabled(not self.form.conflict)
        if self.form.conflict:
            self._answer.ask(None)
            self.preset_bar.show_no_game()
            self.warning.clear()
            self._show_failure(self.form.conflict)
            return
        decks, rules = self.form.decks, self.form.rules
        self.preset_bar.show_game(decks, rules)
        game = Game(decks, rules)
        loss, reason = self._cost_of(game)
        button, warning = _LOSSES[loss]
        notes = warning.format(reason), self.preset_bar.change_of_conditions
        self.warning.setText(" ".join(filter(None, notes)))
        self.warning.set_tone(Tone.WARNING if loss else Tone.MUTED)
        self.apply_button.setText(button)
        self._answer.ask(game)

    def _grey_edge(self) -> None:
        self.edge.set_tone(Tone.STALE)
        self.edge_meaning.set_tone(Tone.STALE)

    def _show_edge(self, game: RoundAnalysis) -> None:
        self.edge.setText(signed_percent(game.ev, 3))
        self.edge.set_tone(tone_of(game.ev))
        note = quick_note(self.form.rules, self._extras.quick_splits)
        playing = f"With {self._extras.quick_kind} splits" if note else "Playing your best"
        self.edge_meaning.setText(f"{playing}, {per_hundred(game.ev).lower()}, on average.")
        self.edge_meaning.setToolTip(tooltip(note))
        self.edge_meaning.set_tone(Tone.MUTED)

    def _show_failure(self, message: str) -> None:
        self.edge.setText("No value")
        self.edge.set_tone(Tone.BAD)
        self.edge_meaning.setText(sentence(message))
        self.edge_meaning.set_tone(Tone.BAD)
