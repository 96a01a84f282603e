"""The comparison, with the ways to save, play and delete a table."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QHBoxLayout

from upcard.blackjack.rules.presets import Preset
from upcard.blackjack.table import Loss
from upcard.counting.comparison import Candidate, candidates
from upcard.documents.presets import OWN_PRESETS
from upcard.exports.table_comparison import comparison_table
from upcard.exports.tables import ExportTable
from upcard_desktop.dialogs.messages import ask
from upcard_desktop.dialogs.rules.presets import preset_text
from upcard_desktop.dialogs.shelf import NameDialog, ask_to_delete, not_listed
from upcard_desktop.pages.counting.answers import Answers
from upcard_desktop.pages.counting.tables.grid import TablesGrid
from upcard_desktop.pages.counting.tables.rows import details
from upcard_desktop.pages.counting.tables.standings import Standings
from upcard_desktop.pages.counting.tables.words import which_table
from upcard_desktop.pages.counting.view import View
from upcard_desktop.shared_game import SharedGame
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.buttons import BUTTON_GAP, Button
from upcard_desktop.widgets.panel import Label, sentence, tooltip
from upcard_desktop.widgets.progress import ProgressStrip

_HINT = "Click a title to sort, or use ← → and Space; Enter plays the selected table"
_SHARED = "Every table is played with your count, indices, bankroll and risk."


class TablesView(View):
    def __init__(self, answers: Answers, game: SharedGame, stack: QUndoStack) -> None:
        super().__init__(answers, "Tables", _HINT)
        self._game, self._stack = game, stack
        self._presets: list[Preset] = []
        self._tables: list[Candidate] = []
        self._problem = ""
        # What the tables were last listed for.
        self._listed: object = None
        # The saved table that the one in use began from, so that it is easy to update.
        self._played = ""
        self.standings = Standings(answers, self)
        self.grid = TablesGrid()
        self.note = Label(tone=Tone.MUTED, size=Size.SMALL, wrap=True)
        self.save_button = Button("Save this table…")
        self.play_button = Button("Play")
        self.delete_button = Button("Delete")
        self.strip = ProgressStrip("Tables simulated")
        self._lay_out()

        self.standings.changed.connect(self._draw)
        self.grid.selected.connect(self._draw_selection)
        self.grid.chosen.connect(self.play_button.click)
        self.grid.delete_pressed.connect(self.delete_button.click)
        self.save_button.clicked.connect(self._ask_for_name)
        self.play_button.clicked.connect(self._play)
        self.delete_button.clicked.connect(self._ask_to_delete)
        self.strip.stop_button.clicked.disconnect()
        self.strip.stop_button.clicked.connect(self._stop_or_continue)
        game.presets_changed.connect(self._read_shelf)

    def redraw(self) -> None:
        if not self.isVisible():
            return
        asked = self._game.value, self.answers.plan, self.answers.chart, self._presets
        if asked != self._listed:
            self._listed, self._tables = asked, candidates(*asked)
        self.standings.follow(self._tables)

    def export(self) -> ExportTable | None:
        """In the order on screen; None while that is hidden, since it may be out of date."""
        rows = self.grid.standings
        return comparison_table(rows) if self.isVisible() and any(it.bets for it in rows) else None

    def showEvent(self, event: QShowEvent) -> None:
        self._read_shelf()

    def _lay_out(self) -> None:
        self.caption.set_size(Size.BODY)
        self.caption.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.note.setContentsMargins(6, 0, 4, 0)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMinimumHeight(3 * self.note.fontMetrics().lineSpacing() + 2)
        self.strip.label.hide()
        self.strip.stop_button.setProperty("kind", "link")
        buttons = QHBoxLayout()
        buttons.setSpacing(BUTTON_GAP)
        for button, tip in (
            (self.save_button, "Keep the rules, penetration, limits, seats and pace under a name"),
            (self.play_button, "Play the selected table: take its rules and conditions"),
            (self.delete_button, "Delete the selected table"),
        ):
            button.setToolTip(tooltip(tip))
            buttons.addWidget(button)
        buttons.addStretch()
        buttons.addWidget(self.strip, 1)
        self.body.addWidget(self.grid, 1)
        self.body.addWidget(self.note)
        self.body.addLayout(buttons)

    @property
    def _selected(self) -> Preset | None:
        return self.grid.current.table.preset if self.grid.current else None

    @Slot()
    def _read_shelf(self) -> None:
        self._presets, self._problem = OWN_PRESETS.items(), not_listed(OWN_PRESETS)
        self.redraw()

    @Slot()
    def _draw(self) -> None:
        standings = self.standings
        rows, working = standings.rows, standings.pending
        if not rows:
            return
        self.grid.show_standings(rows)
        self.say(*which_table(self.grid.standings, working=working))
        self.strip.show_progress(standings.progress)
        self.strip.stop_button.setText("Stop" if working else "Continue")
        self.strip.setVisible(bool(standings.unfinished))
        self._draw_selection()

    @Slot()
    def _draw_selection(self) -> None:
        current, preset = self.grid.current, self._selected
        self.play_button.setEnabled(bool(preset and current and not current.table.in_use))
        self.delete_button.setEnabled(preset is not None)
        self.note.setText(details(current) if current else self._problem or _SHARED)
        self.note.set_tone(Tone.WARNING if self._problem and not current else Tone.MUTED)

    @Slot()
    def _stop_or_continue(self) -> None:
        if self.standings.pending:
            self.standings.stop()
        else:
            self.standings.resume()

    @Slot()
    def _ask_for_name(self) -> None:
        game = self._game.value
        preset = Preset("", game.decks, game.rules, self._game.conditions)
        same = (it.title for it in self._presets if (it.title, it.game) == (self._played, game))
        dialog = NameDialog(OWN_PRESETS, preset, preset_text(preset), self, next(same, ""))
        dialog.setWindowTitle("Save this table as a preset")
        dialog.kept.connect(self._show_kept)
        dialog.open()

    @Slot(object)
    def _show_kept(self, preset: Preset) -> None:
        self._read_shelf()
        self.grid.select(preset.title)

    @Slot()
    def _play(self) -> None:
        if (preset := self._selected) is None:
            return

        def play() -> None:
            self._played = preset.title
            self._game.change(preset.game, self._stack, preset.conditions)

        loss, reason = self._game.cost_of(preset.game)
        if loss is None:
            play()
        else:
            cost = "a fresh shoe" if loss is Loss.SHOE else "its round ended"
            detail = f"The Table page will have {cost}. {sentence(reason)}"
            ask(self, f"Play “{preset.title}”?", detail, {"&Play": play})

    @Slot()
    def _ask_to_delete(self) -> None:
        if preset := self._selected:
            stays = "The rules and conditions in use stay as they are."
            ask_to_delete(self, OWN_PRESETS, preset, stays, self._read_shelf)
