"""The edge of the user's chart beside the best, and the cells that cost, dearest first."""

from PySide6.QtCore import QModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard.blackjack.actions import TIE
from upcard.blackjack.rules import Rules
from upcard.blackjack.strategy.played import PlayedChart, Slip
from upcard.cards import Rank
from upcard.figures import dollars
from upcard_desktop.pages.strategy.figures import small_percent, sum_of_money
from upcard_desktop.pages.strategy.listing import Listing
from upcard_desktop.pages.strategy.own.choices import taken
from upcard_desktop.pages.strategy.spots import Line, Spot
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.figures import signed_percent, tone_of
from upcard_desktop.widgets.panel import ElidedLabel, Label, Panel, sentence, tooltip
from upcard_desktop.widgets.row_table import Column, Row

_COLUMNS = (
    Column("Cell", words=True),
    Column("An hour", "What mending this cell alone would gain.", width=62),
    Column("", width=50),
)
_MEND = 2
_EDGES = {
    "Your chart": "What you expect to win per bet by following it, without insurance. It is exact.",
    "The best chart": "The same for the best chart for this shoe and these rules.",
}
_CENT = 0.01


def spot_of(slip: Slip) -> Spot:
    return Spot(Line(slip.row), Rank(slip.up))


class Mistakes(Listing):
    """Selecting a line points at its cell. Enter, or a click on Mend, picks it."""

    pointed = Signal(object)  # a Spot

    def __init__(self) -> None:
        super().__init__("Cells that cost", _COLUMNS)
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().lineSpacing() + 8)
        self.clicked.disconnect(self._pick)
        self.clicked.connect(self._click)
        self.selectionModel().selectionChanged.connect(self._point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        # The line may be selected already, and the chart's selection elsewhere.
        self._point()

    @Slot(QModelIndex)
    def _click(self, index: QModelIndex) -> None:
        if index.column() == _MEND:
            self._pick(index)

    @Slot()
    def _point(self) -> None:
        for index in self.selectionModel().selectedRows():
            self.pointed.emit(spot_of(self.rows[index.row()].key))


class Costs(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[PlayedChart, Rules] | None = None
        self._bet_an_hour = 0.0
        self.name = ElidedLabel(bold=True)
        self.shoe = Label(tone=Tone.MUTED, size=Size.SMALL)
        self.own, self.best = (ElidedLabel("…", size=Size.TITLE, bold=True) for _ in _EDGES)
        self.verdict = Label(wrap=True)
        self.stakes = Label(tone=Tone.MUTED, size=Size.SMALL, wrap=True)
        self.start_button, self.save_button = Button("Start from…"), Button("Save…")
        self.listing = Mistakes()
        self._lay_out()

    def set_stakes(self, bet: float, rounds_per_hour: int) -> None:
        self._bet_an_hour = bet * rounds_per_hour
        self.stakes.setText(
            f"At {dollars(bet)} a hand (the Swings tab) and "
            f"{rounds_per_hour:,} rounds an hour (the Counting page)."
        )
        if self._shown:
            self.show_played(*self._shown)

    def show_played(self, played: PlayedChart, rules: Rules) -> None:
        self._shown = played, rules
        self._show_edges(
            [(signed_percent(it, 3), tone_of(it)) for it in (played.ev, played.best_ev)]
        )
        loss = played.best_ev - played.ev
        if loss > TIE:
            self._say(f"It gives up {small_percent(loss, 3)}, or {self._money(loss)} an hour.")
        else:
            self._say("It gives up nothing.")
        place = self.listing.currentIndex().row()
        none = "No one cell would gain by itself." if loss > TIE else "No cell costs you anything."
        self.listing.show_rows([self._row(it, played, rules) for it in played.mistakes], none)
        # So that Enter can mend one after another.
        if self.listing.hasFocus() and self.listing.rows and place >= 0:
            self.listing.selectRow(min(place, len(self.listing.rows) - 1))

    def show_nothing(self, error: str = "") -> None:
        self._shown = None
        self._show_edges([("No value", Tone.WARNING) if error else ("–", Tone.MUTED)] * 2)
        self._say(error and sentence(error), Tone.WARNING)
        self.listing.show_rows([], "" if error else "They will be listed here, dearest first.")

    def mark_stale(self) -> None:
        self._shown = None
        for name, figure in zip(_EDGES, (self.own, self.best), strict=True):
            figure.set_tone(Tone.STALE)
            figure.setAccessibleName(f"{name}: out of date")
        self.verdict.set_tone(Tone.STALE)
        self.listing.mark_stale()

    def _lay_out(self) -> None:
        edges = QGridLayout()
        edges.setVerticalSpacing(0)
        for place, (name, figure) in enumerate(zip(_EDGES, (self.own, self.best), strict=True)):
            for row, label in enumerate((figure, Label(name, tone=Tone.MUTED, size=Size.NOTE))):
                label.setToolTip(tooltip(_EDGES[name]))
                edges.addWidget(label, row, place)
            edges.setColumnStretch(place, 1)
        top = Panel("Your edge")
        top.header.addWidget(self.shoe)
        top.body.addLayout(edges)
        top.body.addWidget(self.verdict)
        buttons = QHBoxLayout()
        buttons.addWidget(self.name, 1)
        buttons.addWidget(self.start_button)
        buttons.addWidget(self.save_button)
        top.body.addLayout(buttons)
        below = Panel("Cells that cost")
        below.body.setContentsMargins(12, 12, 12, 12)
        below.body.addWidget(self.listing, 1)
        below.body.addWidget(self.stakes)
        below.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addWidget(top)
        layout.addWidget(below, 1)

    def _show_edges(self, edges: list[tuple[str, Tone]]) -> None:
        for name, figure, (text, tone) in zip(_EDGES, (self.own, self.best), edges, strict=True):
            figure.setText(text)
            figure.set_tone(tone)
            figure.setAccessibleName(f"{name}: {text}")

    def _say(self, text: str, tone: Tone = Tone.TEXT) -> None:
        self.verdict.setText(text)
        self.verdict.set_tone(tone)

    def _money(self, cost: float) -> str:
        amount = cost * self._bet_an_hour
        return sum_of_money(max(amount, _CENT), "<" if amount < _CENT / 2 else "")

    def _row(self, slip: Slip, valued: PlayedChart, rules: Rules) -> Row:
        row, played, best = slip.row, slip.played.plain, slip.best.plain
        name = spot_of(slip).name.replace("against", "v")
        short = [taken(it, rules, row, slip.up).value for it in (valued.best, valued.chart)]
        if short[0] == short[1]:
            short = [best.code(row), played.code(row)]
        change = sentence("{}, not {}".format(*short))[:-1]
        note = (
            f"You {played.words(row)}. Best is to {best.words(row)}. "
            f"It costs {small_percent(slip.cost, 4)} of each bet."
        )
        texts = (f"{sentence(name)[:-1]}\n{change}", self._money(slip.cost), "Mend")
        return Row(slip, texts, {_MEND: Tone.GOOD}, note)
