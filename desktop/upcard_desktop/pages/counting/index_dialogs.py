"""Adding one index, and looking over a list of them before it is used."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QDialog, QGridLayout, QPushButton, QVBoxLayout, QWidget

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.layout import with_tens
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.rows import CHART_ORDER, ROWS, Section
from upcard.blackjack.strategy.rows import Row as ChartRow
from upcard.cards import Value
from upcard.control import Control
from upcard.counting.count import LARGEST_COUNT
from upcard.counting.deviations import INDEXED, UNNAMED, Decision, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import index_plays
from upcard.counting.indices import chosen_indices
from upcard.counting.limits import ALL_INDICES
from upcard.counting.wording import count_kind, index_text
from upcard.errors import InputError
from upcard.readers.indices import IndexReading, read_indices, read_indices_file
from upcard_desktop.asking import Answer
from upcard_desktop.dialogs.buttons import button_row
from upcard_desktop.pages.counting.index_lines import Listing
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.fields import Amount, Menu
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import Label, sentence
from upcard_desktop.widgets.row_table import Column, Row, RowTable

_PLAYS = (*reversed(INDEXED), None)
_SIDES = (True, False)
_FIRST_HAND = ChartRow(Section.HARD, 16)
_LINES = (
    Column("Line", width=40),
    Column("You wrote", width=230, words=True),
    Column("Understood as", words=True),
)


class AddIndexDialog(QDialog):
    # An Index.
    added = Signal(object)

    def __init__(self, listing: Listing, chosen: IndexSet, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add an index")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(620)
        self._listing, self._chosen = listing, chosen
        self.play = Menu(_PLAYS, lambda play: play.value.capitalize() if play else "Insure")
        self.hand = Menu(ROWS, lambda row: with_tens(row.title).capitalize().replace("a,a", "A,A"))
        self.up = Menu(CHART_ORDER, lambda up: with_tens(up.symbol))
        self.side = Menu(_SIDES, lambda above: "At or above" if above else "Below")
        self.number = Amount(-LARGEST_COUNT, LARGEST_COUNT)
        self.status = Label(wrap=True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(3 * self.status.fontMetrics().lineSpacing())
        self.ok = QPushButton("Add")
        first = Action.STAND, _FIRST_HAND, Value.TEN, True
        for menu, value in zip((self.play, self.hand, self.up, self.side), first, strict=True):
            menu.show_value(value)
            menu.currentIndexChanged.connect(self._check)
        self.number.edited.connect(self._check)
        self._lay_out()
        self._check()

    def accept(self) -> None:
        if (index := self._check()) is not None:
            super().accept()
            self.added.emit(index)

    def _lay_out(self) -> None:
        kind = count_kind(self._listing.game.count).capitalize()
        boxes = self.play, self.hand, self.up, self.side, self.number
        grid = QGridLayout()
        for place, name in enumerate(("Play", "Your hand", "Up card", kind, "Index")):
            boxes[place].setAccessibleName(name)
            grid.addWidget(Label(name, tone=Tone.MUTED, size=Size.NOTE), 0, place)
            grid.addWidget(boxes[place], 1, place)
            grid.setColumnStretch(place, 2 if boxes[place] in (self.up, self.number) else 3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addLayout(grid)
        layout.addWidget(self.status)
        layout.addWidget(button_row(self, self.ok, cancel=True))

    def _index(self) -> Index:
        action, decision = _PLAYS[self.play.currentIndex()], None
        for menu in (self.hand, self.up):
            menu.setEnabled(action is not None)
        if action:
            row = ROWS[self.hand.currentIndex()]
            decision = Decision(row, CHART_ORDER[self.up.currentIndex()], action)
            if action is Action.SPLIT and row.section is not Section.PAIRS:
                raise InputError("only a pair can be split")
        return Index(decision, self.number.typed(), _SIDES[self.side.currentIndex()])

    @Slot()
    def _check(self) -> Index | None:
        try:
            index = self._index()
        except InputError as error:
            self._say(sentence(str(error)), Tone.BAD)
            return None
        rules, decision = self._listing.game.rules, index.decision
        (play,) = index_plays(self._chosen, self._listing.chart, rules, [index])
        text = sentence(with_tens(index_text(play, otherwise=True, minus=MINUS)))
        if decision and not decision.is_open(rules):
            self._say(f"{text} These rules forbid it, so here it changes nothing.", Tone.WARNING)
        elif self._chosen.find(decision):
            self._say(f"{text} It replaces your index for this play.", Tone.TEXT)
        else:
            self._say(text, Tone.TEXT)
        return index

    def _say(self, text: str, tone: Tone) -> None:
        self.status.setText(text)
        self.status.set_tone(tone)
        self.ok.setEnabled(tone is not Tone.BAD)


class ListAsked(NamedTuple):
    # A file, or the text itself.
    source: Path | str
    game: CountedGame
    chart: OwnChart | None


class ReadingDialog(QDialog):
    # An IndexSet.
    used = Signal(object)

    def __init__(self, asked: ListAsked, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Use a list of indices")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(920, 520)
        self.status = Label("Reading the list…", wrap=True)
        self.table = RowTable("The lines as they were understood", _LINES)
        self.ok = QPushButton("Use")
        self.ok.setEnabled(False)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(GAP)
        layout.addWidget(self.status)
        layout.addWidget(self.table, 1)
        layout.addWidget(button_row(self, self.ok, cancel=True))
        self.reading: Answer[ListAsked, IndexReading] = Answer(_read, self)
        self.reading.draw_with(self._show, self._fail)
        self.reading.ask(asked)

    def done(self, result: int) -> None:
        self.reading.close()
        super().done(result)
        if result == QDialog.DialogCode.Accepted and self.reading.value:
            self.used.emit(self.reading.value.chosen)

    def _show(self, reading: IndexReading) -> None:
        count = len(reading.chosen.indices)
        found = "1 index" if count == 1 else f"{count} indices"
        self.status.setText(f"The list has {found}, to use in place of those now ticked.")
        self.table.show_rows(
            [
                Row(
                    at, (str(at), written, with_tens(meant)), {0: Tone.MUTED}, f"{written}\n{meant}"
                )
                for at, written, meant in reading.lines
            ]
        )
        self.ok.setEnabled(True)
        self.ok.setFocus()

    def _fail(self, error: str) -> None:
        self.status.setText(f"{sentence(error)} Your indices are unchanged.")
        self.status.set_tone(Tone.BAD)
        self.table.hide()
        self.resize(self.width(), self.heightForWidth(self.width()))


def _read(asked: ListAsked, control: Control) -> IndexReading:
    source, game, chart = asked
    # The reader may need these, and Cancel could not stop it finding them.
    chosen_indices(game, ALL_INDICES, control)
    if isinstance(source, Path):
        reading = read_indices_file(source, game, chart)
    else:
        reading = read_indices(source, UNNAMED, game, chart)
    # Refuses a set that was made for other tags.
    chosen_indices(game, reading.chosen, control)
    return reading
