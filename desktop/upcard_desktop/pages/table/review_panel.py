"""The shoe's rounds, under what they came to and why."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QSizePolicy

from upcard.blackjack.table import Sitting
from upcard.blackjack.table.review import RoundReview, account, review_rounds
from upcard.counting.plan import Plan
from upcard_desktop.asking import Answer
from upcard_desktop.history import History
from upcard_desktop.pages.table.round_list import COLUMNS, DECISIONS, RoundList, money
from upcard_desktop.pages.table.viewpoint import Point, Viewpoint
from upcard_desktop.theme import Size, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.figures import signed_percent
from upcard_desktop.widgets.panel import ElidedLabel, Panel, sentence, tooltip
from upcard_desktop.widgets.plot import Axis, Dots, Drawing, Line, Plot, Reading
from upcard_desktop.widgets.table_view import TableView

_PAUSE_MS = 100
_ROW_HEIGHT = 22
_LEAST_HEIGHT = 180
_MOST_NAMED = 8
# They make way for the plot.
_FIGURES = range(DECISIONS + 1, len(COLUMNS))
_MEANING = (
    "In the money of your bets. The edge is what perfect play expected from these shoes, errors "
    "are what your decisions gave up, and luck is the rest."
)


class ReviewPanel(Panel):
    def __init__(self, view: Viewpoint, plan: History[Plan], after: Answer[Any, Any]) -> None:
        super().__init__()
        self.setAccessibleName("Rounds")
        self._view, self._plan = view, plan
        self.answer: Answer[tuple[Sitting, ...], list[RoundReview]] = Answer(
            review_rounds, self, view=self, after=after, delay_ms=_PAUSE_MS, background=True
        )
        self.result = ElidedLabel(size=Size.LARGE, bold=True)
        self.result.setToolTip(tooltip(_MEANING))
        self.note = ElidedLabel(size=Size.SMALL, tone=Tone.MUTED)
        self.plot_button = Button("Plot the edge", kind="link")
        self.log_button = Button("Log…", kind="link")
        self.model = RoundList(self)
        self.list = TableView("Rounds of the shoe")
        self.plot = Plot()
        self._lay_out()
        self.plot_button.clicked.connect(self.toggle_plot)
        self.list.clicked.connect(self._open)
        self.list.chosen.connect(self._open)
        self.answer.changed.connect(self._draw)
        self.answer.progressed.connect(self._show_progress)
        view.changed.connect(self._follow)
        plan.changed.connect(self._draw)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    @Slot()
    def toggle_plot(self) -> None:
        shown = self.plot.isHidden()
        self.plot.setVisible(shown)
        self.plot_button.setText("Hide the plot" if shown else "Plot the edge")
        for column in _FIGURES:
            self.list.setColumnHidden(column, shown)
        self._draw()

    def _lay_out(self) -> None:
        rows, columns = self.list.verticalHeader(), self.list.horizontalHeader()
        self.list.setModel(self.model)
        self.list.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        rows.hide()
        rows.setDefaultSectionSize(_ROW_HEIGHT)
        for column, width in enumerate(COLUMNS.values()):
            self.list.setColumnWidth(column, width)
        columns.setSectionResizeMode(DECISIONS, QHeaderView.ResizeMode.Stretch)
        self.plot.hide()
        self.header.addWidget(self.result, 1)
        self.header.addWidget(self.plot_button)
        self.header.addWidget(self.log_button)
        both = QHBoxLayout()
        both.addWidget(self.list, 3)
        both.addWidget(self.plot, 2)
        self.body.setContentsMargins(16, 6, 12, 6)
        self.body.setSpacing(2)
        self.body.addWidget(self.note)
        self.body.addLayout(both, 1)
        self.setMinimumHeight(_LEAST_HEIGHT)

    @Slot()
    def _follow(self) -> None:
        if self.isVisible():
            self.answer.ask(self._view.shoe.rounds)
            self._select()

    @Slot()
    def _draw(self) -> None:
        rounds, reviews = self.answer.question or (), self.answer.value
        resized = len(rounds) != len(self.model.rounds)
        self.model.show_rounds(rounds, reviews, self._plan.scenario)
        if resized:
            self._select()
        if reviews is None:
            self.result.set_tone(Tone.STALE)
            self.note.setText(sentence(self.answer.error or "reviewing the rounds"))
            self.plot.mark_stale()
            return
        total = account(reviews)
        self.result.set_tone(Tone.TEXT)
        self.result.setText(
            f"Result {money(total.result)}  =  edge {money(total.edge)}  ·  "
            f"your errors {money(-total.errors)}  ·  luck {money(total.luck)}"
            if total.rounds
            else "No finished round yet"
        )
        self.note.setText(_covered(reviews, total.rounds))
        self.note.setToolTip(tooltip(self.note.text()))
        if not self.plot.isHidden():
            self.plot.show_drawing(_edges(reviews))

    @Slot(float)
    def _show_progress(self, share: float) -> None:
        self.note.setText(f"Reviewing the rounds: {share:.0%}")

    def _select(self) -> None:
        if point := self._view.point:
            self.list.setCurrentIndex(self.model.index(point.round, 0))
        else:
            self.list.clearSelection()
            self.list.scrollToBottom()

    @Slot(QModelIndex)
    def _open(self, index: QModelIndex) -> None:
        review = self.model.review(index.row())
        if review and review.cost:
            worst = max(review.decisions, key=lambda judged: judged.cost or 0.0)
            self._view.go(Point(index.row(), worst.moment))
        else:
            self._view.go_to_round(index.row())


def _covered(reviews: Sequence[RoundReview], covered: int) -> str:
    if not reviews:
        return "Each round that you deal is kept here. Log… opens one from a file."
    out = [
        str(number)
        for number, each in enumerate(reviews, 1)
        if each.luck is None and each.played.table.hands[0].cards
    ]
    parts = [f"Over {covered:,} round{'s' * (covered != 1)}."] if covered else []
    if out:
        more = f" and {len(out) - _MOST_NAMED:,} more" if len(out) > _MOST_NAMED else ""
        named = f"round{'s' * (len(out) > 1)} {', '.join(out[:_MOST_NAMED])}{more}"
        parts.append(f"Left out, as unfinished or too deep to value: {named}.")
    return " ".join([*parts, "Click a round to look back at it."])


def _edges(reviews: Sequence[RoundReview]) -> Drawing:
    readings = [
        Reading(number, each.edge, f"Round {number}: {signed_percent(each.edge)}")
        for number, each in enumerate(reviews, 1)
        if each.edge is not None
    ]
    x, y = [each.x for each in readings], [each.y for each in readings]
    low, high = min([*y, 0]), max([*y, 0])
    room = max(high - low, 0.01) / 8
    return Drawing(
        Axis("Round", 0.5, max(len(reviews), 1) + 0.5, "{:.0f}".format, max(len(reviews) / 6, 1)),
        Axis("Edge", low - room, high + room, lambda edge: signed_percent(edge, 1), 2 * room),
        [Line(x, y), Dots(x, y)],
        readings,
    )
