"""The two tables of the tab on counting a bet: by card, and by way of betting."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from upcard.counting.wording import count_text
from upcard.figures import fixed
from upcard.side_bets import wording
from upcard.side_bets.counting import SideBetCount
from upcard.side_bets.odds import SideBetAnalysis
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.figures import MINUS
from upcard_desktop.widgets.panel import Label, tooltip
from upcard_desktop.widgets.rank_row import ACE_HIGH

_CARD_ROWS = {
    "Card": "",
    "Effect, %": "The effect of removal: how the edge changes when one such card leaves the shoe.",
    "Tag": "Add this to the running count for each such card seen. The true count is the running "
    "count for each deck left.",
}
_ERROR = "Each ± is one standard error."
_WAY_COLUMNS = {
    "Betting when good": "Knowing every rank or card takes a computer: it is the most that "
    "any count could win.",
    "How often": f"The share of rounds on which you would make the bet. {_ERROR}",
    "Edge then": f"Your mean edge on those bets. {_ERROR}",
    "Won in 100 rounds": f"In bets, counting every round dealt, bet or not. {_ERROR}",
}


class _Grid(QWidget):
    """Short enough to be seen whole, so it needs no scrolling or selection."""

    def __init__(self, name: str, size: Size) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.texts: Sequence[Sequence[str]] = ()
        self._size = size
        self._cells: dict[tuple[int, int], Label] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(3)
        self._grid.setVerticalSpacing(4)

    def mark_stale(self) -> None:
        for cell in self._cells.values():
            cell.set_tone(Tone.STALE)

    def _show(self, texts: Sequence[Sequence[str]], meanings: dict[str, str]) -> None:
        self.texts = texts
        wanted = {(r, c): text for r, row in enumerate(texts) for c, text in enumerate(row)}
        for place in self._cells.keys() - wanted.keys():
            self._cells[place].hide()
        for (row, column), text in wanted.items():
            cell = self._cells.get((row, column)) or self._add(row, column)
            cell.setText(text)
            cell.set_tone(Tone.TEXT if row and column else Tone.MUTED)
            cell.setToolTip(tooltip(meanings.get(text, "")))
            named = f"{texts[row][0]}, {texts[0][column]}: {text}"
            cell.setAccessibleName(named if row and column else text)
            cell.show()

    def _add(self, row: int, column: int) -> Label:
        cell = self._cells[row, column] = Label(size=self._size)
        if column:
            cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._grid.addWidget(cell, row, column)
        return cell


class CardGrid(_Grid):
    def __init__(self) -> None:
        super().__init__("Each card’s effect of removal and tag", Size.SMALL)

    def show_count(self, odds: SideBetAnalysis, count: SideBetCount) -> None:
        effects = {rank: it for rank in ACE_HIGH if (it := odds.removal[rank.symbol]) is not None}
        places = 2 if max(map(abs, effects.values()), default=0) < 0.1 else 1
        rows = [
            [rank.label for rank in effects],
            [fixed(100 * it, places, signed=True, minus=MINUS) for it in effects.values()],
        ]
        if count.tags:
            rows.append([count_text(count.tags[rank.symbol], minus=MINUS) for rank in effects])
        self._show([[name, *row] for name, row in zip(_CARD_ROWS, rows, strict=False)], _CARD_ROWS)


class WayGrid(_Grid):
    def __init__(self) -> None:
        super().__init__("What each way of betting wins", Size.NOTE)

    def show_count(self, count: SideBetCount) -> None:
        titles = list(ways := wording.ways(count))
        if count.bet_from is not None:
            titles[0] += f", from {count_text(count.bet_from, minus=MINUS)}"
        cells = (wording.chosen_cells(it, minus=MINUS) for it in ways.values())
        rows = ([title, *row] for title, row in zip(titles, cells, strict=True))
        self._show([list(_WAY_COLUMNS), *rows], _WAY_COLUMNS)
