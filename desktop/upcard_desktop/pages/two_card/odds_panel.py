"""The chance of winning first, then each result with the hole cards that give it."""

from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QVBoxLayout, QWidget

from upcard.cards import Rank, total_of
from upcard.figures import percent
from upcard.shoe import Pack
from upcard.two_card.odds import PLACES, Result, TwoCardAnalysis
from upcard.two_card.scenario import Showdown
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.bar_chart import Bar, BarChart
from upcard_desktop.widgets.buttons import ActionButton
from upcard_desktop.widgets.figures import card_count, cards_left, listed
from upcard_desktop.widgets.panel import Label, Panel, tooltip
from upcard_desktop.widgets.rank_row import ACE_HIGH

TONES = {Result.WIN: Tone.GOOD, Result.TIE: Tone.WARNING, Result.LOSE: Tone.BAD}

_RULE = "Nobody draws. An ace counts 11, but two aces make 12. A tie is not a win."
_HOLES = [rank for rank in ACE_HIGH if rank <= Rank.TEN]


@dataclass(frozen=True, slots=True)
class _Row:
    name: Label
    chance: Label
    exact: Label
    holes: Label


class OddsPanel(QWidget):
    def __init__(self, copy: QAction) -> None:
        super().__init__()
        # The analysis on show, while it is current.
        self.analysis: TwoCardAnalysis | None = None
        self._copy = copy
        self.title = Label(size=Size.ANSWER, bold=True)
        self.message = Label(wrap=True, tone=Tone.MUTED)
        self.rows = {result: _row(result) for result in Result}
        self.chart = BarChart("Hole cards")
        self._table = QWidget()
        grid = QGridLayout(self._table)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(1)
        for index, row in enumerate(self.rows.values()):
            for column, label in enumerate((row.name, row.chance, row.exact)):
                grid.addWidget(label, 3 * index, column)
            grid.addWidget(row.holes, 3 * index + 1, 0, 1, 3)
            grid.setRowMinimumHeight(3 * index + 2, 4)

        odds = Panel("Chance of winning")
        odds.body.setContentsMargins(16, 6, 16, 10)
        odds.body.setSpacing(2)
        odds.header.addWidget(ActionButton(copy, kind="link"))
        for widget in (self.title, self.message, self._table):
            odds.body.addWidget(widget)
        odds.body.addStretch(1)
        odds.body.addWidget(Label(_RULE, tone=Tone.MUTED, size=Size.SMALL, wrap=True))
        chart_panel = Panel("Hole cards left")
        chart_panel.body.addWidget(self.chart, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GAP)
        layout.addWidget(odds, 3)
        layout.addWidget(chart_panel, 2)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(300)

    def show_message(self, left: Pack, title: str, message: str, tone: Tone = Tone.TEXT) -> None:
        self.mark_stale()
        self._show_title(title, Size.TITLE, tone, message)
        self._table.hide()
        self.chart.show_bars([_plain_bar(hole, left) for hole in _HOLES])

    def mark_stale(self) -> None:
        self.analysis = None
        self._copy.setEnabled(False)
        self.chart.mark_stale()
        for label in (self.title, self.message, *self._table.findChildren(Label)):
            label.set_tone(Tone.STALE)

    def show_odds(self, showdown: Showdown, analysis: TwoCardAnalysis) -> None:
        self.analysis = analysis
        self._copy.setEnabled(True)
        meaning = _in_words(showdown, analysis)
        self._show_title(percent(analysis.win, PLACES), Size.ANSWER, Tone.TEXT, meaning)
        for result, row in self.rows.items():
            chance: Fraction = getattr(analysis, result)
            holes = analysis.hole_cards[result]
            row.chance.setText(percent(chance, PLACES))
            row.exact.setText(str(chance))
            row.holes.setText(_holes_text(holes))
            share = f"{sum(holes.values()):,} of the {card_count(showdown.left.size)} not yet seen"
            row.exact.setToolTip(tooltip(f"The exact chance: {share}"))
            row.name.set_tone(TONES[result])
            row.chance.set_tone(Tone.TEXT)
            row.exact.set_tone(Tone.TEXT)
            row.holes.set_tone(Tone.MUTED)
        self.chart.show_bars([_bar(hole, analysis) for hole in _HOLES])
        self._table.show()

    def as_text(self, showdown: Showdown) -> str:
        """The question, then the rows with tabs. A spreadsheet would take "3/49" for a date."""
        lines = [
            *_question(showdown),
            self.message.text(),
            "",
            "Result\tChance\tExactly\tHole cards",
        ]
        for row in self.rows.values():
            exact = row.exact.text().replace("/", " in ")
            lines.append("\t".join((row.name.text(), row.chance.text(), exact, row.holes.text())))
        return "\n".join(lines) + "\n"

    def _show_title(self, title: str, size: Size, tone: Tone, message: str) -> None:
        self.title.setText(title)
        self.title.set_size(size)
        self.title.set_tone(tone)
        self.message.setText(message)
        self.message.set_tone(Tone.TEXT)


def _row(result: Result) -> _Row:
    row = _Row(
        Label(result.capitalize(), size=Size.LARGE, bold=True),
        Label(size=Size.LARGE, bold=True),
        Label(size=Size.LARGE),
        Label(size=Size.NOTE, wrap=True),
    )
    for figure in (row.chance, row.exact):
        figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return row


def _holes_text(holes: dict[str, int]) -> str:
    if not holes:
        return "no hole card gives this"
    names = " ".join(hole.label for hole in _HOLES if hole.symbol in holes)
    return f"hole card {names.replace('10', '10–K')} · {card_count(sum(holes.values()))}"


def _bar(hole: Rank, analysis: TwoCardAnalysis) -> Bar:
    name = _name(hole)
    for result, holes in analysis.hole_cards.items():
        if count := holes.get(hole.symbol):
            said = f"{name}: {count:,} left, and you {result}"
            return Bar(hole.label, count, str(count), said, TONES[result])
    return Bar(hole.label, 0, "0", f"{name}: none left", Tone.STALE)


def _plain_bar(hole: Rank, left: Pack) -> Bar:
    count = sum(left.count(rank) for rank in Rank if rank.points == hole.points)
    return Bar(hole.label, count, str(count), f"{_name(hole)}: {count:,} left")


def _name(hole: Rank) -> str:
    return "Ten-valued" if hole is Rank.TEN else hole.name.capitalize()


def _in_words(showdown: Showdown, analysis: TwoCardAnalysis) -> str:
    hand = f"Your {total_of(showdown.hand).points}"
    if analysis.win in (0, 1):
        return f"{hand} {'always beats' if analysis.win else 'cannot beat'} the dealer."
    wins = sum(analysis.hole_cards[Result.WIN].values())
    times = "once" if wins == 1 else f"{wins:,} times"
    return f"{hand} beats the dealer {times} in {showdown.left.size:,}."


def _question(showdown: Showdown) -> list[str]:
    up, *hand = showdown.in_play
    seen = f"; also seen: {listed(showdown.others)}" if showdown.others else ""
    return [
        f"Two cards: {listed(hand)} against the dealer’s {up.label}{seen}",
        f"Shoe: {cards_left(showdown.left)}",
        f"Rules: {_RULE}",
    ]
