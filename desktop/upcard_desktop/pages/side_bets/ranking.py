"""Every bet with its edge for this shoe, the best first."""

from PySide6.QtCore import QItemSelection, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout

from upcard.exports.side_bet_tables import ranking_table
from upcard.exports.tables import ExportTable
from upcard.side_bets.bets import SideBet
from upcard.side_bets.shipped import find_shipped
from upcard.side_bets.wording import tens_warning
from upcard_desktop.pages.side_bets.answers import Answers
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import MINUS, signed_percent, tone_of
from upcard_desktop.widgets.panel import Panel
from upcard_desktop.widgets.row_table import Column, Row, RowTable

_WIDTH = 268
# A bet is always selected, so its underline is kept to show the focus.
_UNFOCUSED = "QTableView::item:selected:!active { border-bottom-color: palette(base); }"
_COLUMNS = (
    Column("Bet", "A * marks one whose pays you have changed.", words=True),
    Column("Your edge", "What you expect to win, as a share of the bet.", 72),
)


class Ranking(Panel):
    # A SideBet.
    chosen = Signal(object)

    def __init__(self, answers: Answers) -> None:
        super().__init__("The best first")
        self._answers = answers
        self._drawing = False
        self.table = RowTable("Side bets, the best first", _COLUMNS)
        self.table.setStyleSheet(self.table.styleSheet() + _UNFOCUSED)
        # So that the mark after a long name shows.
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.selectionModel().selectionChanged.connect(self._on_selection)
        # For buttons under the list.
        self.foot = QHBoxLayout()
        self.heading.setIndent(3)
        self.body.setContentsMargins(10, 12, 10, 8)
        self.body.addWidget(self.table, 1)
        self.body.addLayout(self.foot)
        self.setFixedWidth(_WIDTH)

    def redraw(self) -> None:
        answers, table = self._answers, self.table
        edges = {bet.name: edge for bet, edge in answers.ranking.value or ()}
        before = {row.key.name: row for row in table.rows}
        # The order changes only once every edge is in.
        order = list(before if answers.ranking.pending or not edges else edges)
        bets = sorted(
            answers.bets, key=lambda it: order.index(it.name) if it.name in order else len(order)
        )
        rows = [self._row(bet, edges, before.get(bet.name)) for bet in bets]
        place = [bet.name for bet in bets].index(answers.study.chosen)
        self._drawing = True
        table.show_rows(rows)
        table.fit_column(1)
        if not table.selectionModel().isRowSelected(place):
            table.setCurrentIndex(table.model().index(place, 0))
        self._drawing = False

    def export(self) -> ExportTable | None:
        dealing, ranking = self._answers.dealing, self._answers.ranking
        if dealing is None or ranking.value is None or ranking.pending:
            return None
        return ranking_table(ranking.value, dealing.shoe, dealing.rules)

    def _row(self, bet: SideBet, edges: dict[str, float | None], before: Row | None) -> Row:
        changed = find_shipped(bet.name) not in (None, bet)
        other = (self._answers.all_tens.value or {}).get(bet.name)
        doubt = tens_warning(bet.name, other, minus=MINUS)
        if (edge := edges.get(bet.name)) is not None:
            text = signed_percent(edge) + "?" * bool(doubt)
            tone = Tone.WARNING if other and other.edge * edge <= 0 else tone_of(edge)
        elif bet.name in edges or not self._answers.ranking.pending:
            text, tone = "no value", Tone.MUTED
        else:
            text, tone = before.texts[1] if before else "…", Tone.STALE
        note = "\n".join(filter(None, (bet.name + ", with your pays" * changed, bet.about, doubt)))
        return Row(bet, (bet.name + " *" * changed, text), {1: tone}, note)

    def _on_selection(self, selected: QItemSelection) -> None:
        if not self._drawing and (indexes := selected.indexes()):
            self.chosen.emit(self.table.rows[indexes[0].row()].key)
