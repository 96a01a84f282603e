"""The log as a list, a round a row. Only the rows in sight are ever worded."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from upcard.blackjack.table import Sitting
from upcard.blackjack.table.replay import Link, link
from upcard.blackjack.table.review import Judged, RoundReview
from upcard.cards import Card
from upcard.counting.plan import Plan
from upcard.counting.wording import count_text
from upcard.figures import fixed, percent
from upcard_desktop.theme import Size, Tone, font
from upcard_desktop.widgets.figures import MINUS, signed_percent
from upcard_desktop.widgets.panel import tooltip
from upcard_desktop.widgets.table_view import ROOT, Index, Role

# Each with its width; 0 takes what is left.
COLUMNS = {
    "Round": 88,
    "Dealer": 84,
    "You": 132,
    "Decisions and costs": 0,
    "Count": 48,
    "Edge": 62,
    "Bet": 60,
    "Result": 74,
}
DECISIONS, COUNT, _FIRST_FIGURE = 3, 4, 4
_LINKS = {Link.DEALT_ON: "", Link.SHUFFLED: " · shuffled", Link.EDITED: " · edited"}
_NONE, _WAITING = "–", "…"
_LEAST_COST = 0.00005


class RoundList(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rounds: Sequence[Sitting] = ()
        self._reviews: Sequence[RoundReview] = ()
        self._plan = Plan()
        self._rows: dict[int, list[str]] = {}

    def show_rounds(
        self, rounds: Sequence[Sitting], reviews: Sequence[RoundReview] | None, plan: Plan
    ) -> None:
        """Until there are new `reviews`, the old serve the rounds that have not changed."""
        resized = len(rounds) != len(self.rounds)
        if resized:
            self.beginResetModel()
        self.rounds, self._plan, self._rows = rounds, plan, {}
        self._reviews = reviews or self._reviews
        if resized:
            self.endResetModel()
        elif rounds:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rounds) - 1, len(COLUMNS) - 1))

    def review(self, row: int) -> RoundReview | None:
        fits = row < len(self._reviews) and self._reviews[row].played == self.rounds[row]
        return self._reviews[row] if fits else None

    def texts(self, row: int) -> list[str]:
        if row not in self._rows:
            played = self.rounds[row]
            table = played.table
            came = link(self.rounds[row - 1] if row else None, played)
            decisions = edge = result = _WAITING
            if review := self.review(row):
                decisions = " · ".join(map(_decision, review.decisions))
                edge = _NONE if review.edge is None else signed_percent(review.edge)
                result = _NONE if review.net is None else money(review.net * table.bet)
            self._rows[row] = [
                f"{row + 1}{_LINKS[came]}",
                _cards(table.dealer),
                " | ".join(_cards(box.cards) for box in table.hands),
                decisions,
                self._count(played),
                edge,
                bet_text(table.bet),
                result,
            ]
        return self._rows[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rounds)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Role.TextAlignmentRole:
            return _alignment(section)
        return list(COLUMNS)[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        row, column = index.row(), index.column()
        if role == Role.DisplayRole:
            return self.texts(row)[column]
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        if role == Role.FontRole:
            return font(Size.NOTE)
        if role == Role.ToolTipRole:
            return tooltip(self._in_full(row))
        if role == Role.ForegroundRole and column == DECISIONS:
            review = self.review(row)
            return (Tone.BAD if review and review.cost else Tone.MUTED).color
        return None

    def _in_full(self, row: int) -> str:
        lines = [f"{name}: {text}" for name, text in zip(COLUMNS, self.texts(row), strict=True)]
        if others := self.rounds[row].table.others:
            lines.insert(DECISIONS, f"Other cards: {_cards(others)}")
        if self._plan.count.red_sevens:
            lines.append("The count ignores colours: each 7 counts ½.")
        return "\n".join([*lines, "Count and edge are before the deal; costs, a share of the bet."])

    def _count(self, played: Sitting) -> str:
        """The true count, or the running count of a system that has none."""
        count, shoe = self._plan.game(played.game.decks, played.rules).count, played.table.start
        running = count.running(shoe.shoe)
        whole = count.whole(running, shoe.size) if count.balanced else running
        return count_text(whole, minus=MINUS)


def money(amount: float) -> str:
    return fixed(amount, 2, signed=True, minus=MINUS)


def bet_text(bet: float) -> str:
    return fixed(bet, 2).removesuffix(".00")


def _decision(judged: Judged) -> str:
    played = judged.played.replace("_", " ")
    if judged.cost is None or judged.best is None:
        return f"{played} (no value)"
    if not judged.cost:
        return played
    cost = percent(judged.cost, 2) if judged.cost >= _LEAST_COST else "under 0.01%"
    return f"✗ {played} {cost} (best: {judged.best.replace('_', ' ')})"


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def _alignment(column: int) -> Qt.AlignmentFlag:
    flags = Qt.AlignmentFlag
    return flags.AlignVCenter | (flags.AlignRight if column >= _FIRST_FIGURE else flags.AlignLeft)
