"""The pay table: each line's pay, which can be edited, and its figures."""

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout

from upcard.errors import InputError
from upcard.exports.side_bet_tables import lines_table
from upcard.exports.tables import ExportTable
from upcard.figures import percent
from upcard.side_bets import wording
from upcard.side_bets.bets import Line, SideBet
from upcard.side_bets.odds import LineOdds
from upcard.side_bets.pays import typed_pay, with_pay
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.pages.side_bets.notes import shortened
from upcard_desktop.pages.side_bets.target import Target
from upcard_desktop.pages.side_bets.view import View
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.live_table import LiveTable
from upcard_desktop.widgets.panel import Label, sentence, tooltip
from upcard_desktop.widgets.row_table import Column, Row

_COLUMNS = (
    Column("Line", "The first line that the cards meet is the one that pays.", words=True),
    Column("Pays", "Click to change it: 25, 25:1, 5 to 2 or push.", 92, editable=True),
    Column("Chance", "How often this is the line that pays.", 80),
    Column("Odds", "The same chance, as one in so many.", 84, optional=True),
    Column(
        "Combinations",
        "The ways to deal it. There is no such number if the dealer’s finished hand counts, or "
        "if a card has gone whose suit matters and is not known.",
        96,
    ),
    Column(
        "Return",
        "Of what you bet, the share that comes back through this line, stake included. "
        "What the lines leave short of 100% is the house’s edge.",
        68,
    ),
)
_CHANCE = 2
_LONGEST_DETAIL = 220


class LinesView(View):
    # The bet with another pay.
    changed = Signal(object)

    def __init__(self, answers: Answers, usual: QAction) -> None:
        super().__init__(answers, "Pay table", "Click a pay to change it")
        self._bet: SideBet | None = None
        self._refusal = ""
        # A new bet starts on its first line that pays, once that is known.
        self._unselected = True
        self.table = LiveTable("Pay table", _COLUMNS)
        self.detail = Label(tone=Tone.MUTED, size=Size.NOTE, wrap=True)
        self.usual = ActionButton(usual, kind="link")
        self.target = Target()
        under = QHBoxLayout()
        under.addWidget(self.detail, 1)
        under.addWidget(self.usual)
        self.body.addWidget(self.table, 1)
        self.body.addLayout(under)
        self.body.addWidget(self.target)
        self.table.edited.connect(self._on_edit)
        self.table.selectionModel().currentRowChanged.connect(self._on_move)
        self.target.taken.connect(self._on_offer)

    @property
    def line(self) -> int:
        return min(max(self.table.currentIndex().row(), 0), len(self.answers.study.bet.lines) - 1)

    def redraw(self) -> None:
        bet, odds, table = self.answers.study.bet, self.answers.odds, self.table
        is_another = self._bet is None or bet.conditions != self._bet.conditions
        if bet != self._bet:
            self._bet, self._refusal = bet, ""
        if odds.value or is_another or not odds.pending:
            figures = odds.value.lines if odds.value else [None] * len(bet.lines)
            table.show_rows(list(map(_row, range(len(bet.lines)), bet.lines, figures)))
            for place in range(1, len(_COLUMNS)):
                table.fit_column(place)
        if odds.pending:
            table.mark_stale()
        self._unselected = self._unselected or is_another
        if self._unselected and not odds.pending:
            self._unselected = False
            lines = enumerate(odds.value.lines if odds.value else ())
            first = next((place for place, it in lines if it.chance), 0)
            table.setCurrentIndex(table.model().index(first, 0))
        self._show_line()

    def export(self) -> ExportTable | None:
        dealing, odds = self.answers.dealing, self.answers.odds.value
        if dealing is None or odds is None:
            return None
        return lines_table(self.answers.study.bet, odds, dealing.shoe, dealing.rules)

    def _show_line(self) -> None:
        odds, line = self.answers.odds.value, self.answers.study.bet.lines[self.line]
        warnings = wording.line_warnings([odds.lines[self.line]]) if odds else []
        text = self._refusal or " ".join([*warnings, f"{wording.condition_text(line.when)}."])
        self.detail.setText(shortened(text, _LONGEST_DETAIL))
        self.detail.setToolTip(tooltip(text) if len(text) > _LONGEST_DETAIL else "")
        self.detail.set_tone(
            Tone.BAD if self._refusal else Tone.WARNING if warnings else Tone.MUTED
        )
        self.target.show_line(odds, self.line, line.name)

    @Slot()
    def _on_move(self) -> None:
        self._refusal = ""
        self._show_line()

    @Slot(int, str)
    def _on_edit(self, line: int, text: str) -> None:
        self._refusal = ""
        try:
            self.changed.emit(with_pay(self.answers.study.bet, line, typed_pay(text)))
        except InputError as error:
            self._refusal = sentence(str(error))
        self._show_line()

    @Slot(float)
    def _on_offer(self, pay: float) -> None:
        self.changed.emit(with_pay(self.answers.study.bet, self.line, pay))


def line_cells(odds: LineOdds) -> tuple[str, str, str, str]:
    """Its chance, odds, combinations and return."""
    never = "Never pays" if not odds.can_pay else "Not in this shoe"
    return (
        wording.chance_text(odds.chance) if odds.chance else never,
        wording.one_in(odds.chance) if odds.chance else "",
        "–" if odds.combinations is None else f"{odds.combinations:,}",
        percent(odds.returns, 2),
    )


def _row(place: int, line: Line, odds: LineOdds | None) -> Row:
    warnings = wording.line_warnings([odds]) if odds else []
    return Row(
        place,
        (line.name, wording.pay_text(line.pays), *(line_cells(odds) if odds else [""] * 4)),
        dict.fromkeys((0, _CHANCE), Tone.WARNING) if warnings else {},
        "\n".join([line.name, wording.condition_text(line.when), *warnings]),
    )
