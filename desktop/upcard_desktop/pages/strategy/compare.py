"""Two games side by side, each with a full shoe."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from upcard.blackjack.actions import TIE
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Conditions, Preset
from upcard.blackjack.rules.wording import summary
from upcard.blackjack.strategy.chart import Cell, ChartAnalysis
from upcard.blackjack.strategy.comparison import Difference, differences
from upcard.blackjack.strategy.layout import STAGE_TITLES, counts_cards, meaning, with_tens
from upcard.blackjack.strategy.rows import Section, Stage
from upcard.blackjack.table.question import ShoeGame
from upcard.documents.presets import OWN_PRESETS
from upcard_desktop.dialogs.rules import RulesDialog
from upcard_desktop.extras import Extras
from upcard_desktop.pages.strategy.answers import ChartAnswer
from upcard_desktop.pages.strategy.edges import Edges
from upcard_desktop.pages.strategy.figures import small_percent
from upcard_desktop.pages.strategy.listing import Listing
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.panel import Label, sentence
from upcard_desktop.widgets.row_table import Column, Row

_COLUMNS = (
    Column("Hand", words=True, width=90),
    Column("Up", "The dealer’s up card.", words=True, width=50),
    Column("Your game", words=True),
    Column("The other game", words=True),
)


class _PresetBox(QComboBox):
    # Presets may have been kept or deleted since the list was last seen.
    opening = Signal()

    def showPopup(self) -> None:
        self.opening.emit()
        super().showPopup()


class Compare(QWidget):
    rival_changed = Signal()
    rival_adopted = Signal()

    def __init__(self, own: ChartAnswer, rival: ChartAnswer, extras: Extras) -> None:
        super().__init__()
        self._answers, self._extras = (own, rival), extras
        self.rival = next(iter(PRESETS.values())).game
        # Those of the preset that it came from, which switching to it puts in force.
        self.conditions: Conditions | None = None
        self._presets: list[Preset] = []
        self._seen = False
        self.presets = _PresetBox(placeholderText="Rules of your own")
        self.presets.opening.connect(self._offer_presets)
        self.presets.setAccessibleName("The other game")
        self.presets.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.edit_button = Button("Edit…", kind="link")
        self.edit_button.setAccessibleName("Edit the other game’s rules")
        self.adopt_button = Button("Switch to the other game", kind="link")
        self.summaries = [Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True) for _ in self._answers]
        self.edges = [Edges(extras) for _ in self._answers]
        self.verdict = Label(wrap=True)
        self.note = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.listing = Listing("Cells that differ", _COLUMNS)
        self._lay_out()

        self.presets.activated.connect(self._use_preset)
        self.edit_button.clicked.connect(self._edit)
        self.adopt_button.clicked.connect(self.rival_adopted)
        for answer in self._answers:
            answer.changed.connect(self._draw)

    def showEvent(self, event: QShowEvent) -> None:
        # A game beside itself would make a poor first sight.
        if not self._seen and self._answers[0].question == ShoeGame.full(self.rival).quick:
            self._set_rival(list(PRESETS.values())[1].game)
        self._seen = True
        self._offer_presets()

    @Slot()
    def _offer_presets(self) -> None:
        self._presets = [DEFAULT_GAME, *PRESETS.values(), *OWN_PRESETS.items()]
        games = [(preset.game, preset.conditions) for preset in self._presets]
        rival = self.rival, self.conditions
        self.presets.clear()
        self.presets.addItems([preset.title for preset in self._presets])
        self.presets.setCurrentIndex(games.index(rival) if rival in games else -1)

    def _lay_out(self) -> None:
        chooser = QHBoxLayout()
        chooser.addWidget(self.presets, 1)
        chooser.addWidget(self.edit_button)
        games = QGridLayout()
        games.setContentsMargins(4, 6, 4, 0)
        games.setHorizontalSpacing(GAP)
        games.addWidget(Label("Your game, full shoe", size=Size.LARGE, bold=True), 0, 0)
        games.addLayout(chooser, 0, 1)
        for place, (words, edges) in enumerate(zip(self.summaries, self.edges, strict=True)):
            words.setAlignment(Qt.AlignmentFlag.AlignTop)
            games.addWidget(words, 1, place)
            games.addWidget(edges, 2, place)
            games.setColumnStretch(place, 1)
        games.addWidget(self.note, 3, 0, 1, 2)
        outcome = QHBoxLayout()
        outcome.setContentsMargins(4, 0, 4, 0)
        outcome.addWidget(self.verdict, 1)
        outcome.addWidget(self.adopt_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addLayout(games)
        layout.addLayout(outcome)
        layout.addWidget(self.listing, 1)

    @Slot(int)
    def _use_preset(self, index: int) -> None:
        self._set_rival(self._presets[index].game, self._presets[index].conditions)

    def _set_rival(self, game: Game, conditions: Conditions | None = None) -> None:
        self.rival, self.conditions = game, conditions
        self._offer_presets()
        self.rival_changed.emit()

    @Slot()
    def _edit(self) -> None:
        dialog = RulesDialog(self.rival, self._extras, self, conditions=self.conditions)
        dialog.chosen.connect(lambda game: self._set_rival(game, dialog.conditions))
        dialog.setWindowTitle("Rules of the other game")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    @Slot()
    def _draw(self) -> None:
        for answer, words, edges in zip(self._answers, self.summaries, self.edges, strict=True):
            if answer.question:
                words.setText(summary(answer.question.rules, answer.question.decks))
            if answer.pending:
                edges.mark_stale()
            else:
                edges.show_chart(answer.value)
        own, rival = self._answers
        self.adopt_button.setEnabled(own.question != rival.question)
        if own.value and rival.value:
            cells = differences(own.value, rival.value)
            self.listing.show_rows([_row(cell) for cell in cells], "The charts are the same.")
            self.verdict.setText(_verdict(own.value, rival.value, len(cells)))
            self.verdict.set_tone(Tone.TEXT)
        else:
            if error := own.error or rival.error:
                self.listing.show_rows([], sentence(error))
            self.listing.mark_stale()
            self.verdict.set_tone(Tone.STALE)


def _verdict(own: ChartAnalysis, rival: ChartAnalysis, cells: int) -> str:
    gap = rival.chart_ev - own.chart_ev
    edge = f"{small_percent(abs(gap), 3)} {'better' if gap > 0 else 'worse'}"
    if abs(gap) <= TIE:
        edge = "the same"
    differ = {0: "No cell differs", 1: "One cell differs"}.get(cells, f"{cells} cells differ")
    return f"By the chart, from a full shoe, the other game is {edge} for you. {differ}."


def _play(cell: Cell, stage: Stage) -> str:
    # The words for a card count may be too long for their column, so the code leads.
    words = f"{cell.code}: {meaning(cell)}" if counts_cards(cell) else meaning(cell)
    return (
        words[0].upper() + words[1:] if stage is Stage.MAIN else f"{STAGE_TITLES[stage]}: {words}"
    )


def _row(cell: Difference) -> Row:
    hand = cell.row if cell.section is Section.PAIRS else f"{cell.section.capitalize()} {cell.row}"
    plays = [_play(each, cell.stage) for each in (cell.first, cell.second)]
    in_full = f"Your game: {plays[0]}\nThe other game: {plays[1]}"
    return Row(cell, (with_tens(hand), with_tens(cell.up), *plays), {}, in_full)
