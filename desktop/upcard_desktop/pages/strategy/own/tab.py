"""Holds the user's chart, turns each change into an undo step, and asks what it costs."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from upcard.blackjack.strategy.instructions import Instruction
from upcard.blackjack.strategy.named import BEST_CHART
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import Slip
from upcard.blackjack.table import Sitting
from upcard.cards import Rank
from upcard.documents.charts import OWN_CHARTS
from upcard.exports.own_strategy import own_chart_table
from upcard.exports.strategy_tables import mistakes_table
from upcard.exports.tables import ExportTable
from upcard_desktop.dialogs.shelf import NameDialog
from upcard_desktop.history import History
from upcard_desktop.pages.strategy.answers import Answers
from upcard_desktop.pages.strategy.own.costs import Costs, spot_of
from upcard_desktop.pages.strategy.own.editor import Editor
from upcard_desktop.pages.strategy.own.sources import Sources, next_game
from upcard_desktop.pages.strategy.spots import Line, Spot
from upcard_desktop.theme import GAP, Size, Tone
from upcard_desktop.widgets.buttons import Button
from upcard_desktop.widgets.panel import Label, sentence, tooltip

# What a built-in chart is called once it has been changed.
_UNNAMED = "My chart"
_INVITATION = (
    "Start from a chart and change its cells to the plays that you make, or bring your own. "
    "You can also drop a file here."
)


class OwnTab(QStackedWidget):
    """Its `costs` go beside the tabs."""

    # A sentence, and its Tone.
    reported = Signal(str, object)
    edited = Signal()

    def __init__(
        self, chart: History[OwnChart | None], table: History[Sitting], answers: Answers
    ) -> None:
        super().__init__()
        self._history, self._table, self._played = chart, table, answers.played
        # The chart as it was last left here; any other comes of Undo or Redo.
        self._latest = self.chart
        self.editor = Editor()
        self.costs = Costs()
        self.sources = Sources(table, self)
        self.best_button = Button("The best chart", kind="primary")
        self.named_button = Button("A named one…")
        self.file_button, self.paste_button = Button("A file…"), Button("Paste")
        self.addWidget(self._invitation())
        self.addWidget(self.editor)
        self._connect()

    @property
    def chart(self) -> OwnChart | None:
        return self._history.scenario

    @Slot()
    def follow(self) -> None:
        chart = self.chart
        self._played.ask((next_game(self._table.scenario), chart) if chart else None)

    def chart_table(self) -> ExportTable | None:
        return own_chart_table(self.chart) if self.chart else None

    def costs_table(self) -> ExportTable | None:
        played, asked = self._played.value, self._played.question
        return mistakes_table(played, asked[0].shoe, asked[0].rules) if played and asked else None

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _invitation(self) -> QWidget:
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(GAP // 2, 0, GAP // 2, 0)
        layout.setSpacing(GAP)
        layout.addStretch(2)
        for label in (
            Label("What does your own chart cost you?", size=Size.TITLE, bold=True, wrap=True),
            Label(_INVITATION, tone=Tone.MUTED, wrap=True),
        ):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(label)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in (self.best_button, self.named_button, self.file_button, self.paste_button):
            buttons.addWidget(button)
        buttons.addStretch()
        layout.addLayout(buttons)
        layout.addStretch(3)
        return page

    def _connect(self) -> None:
        self._history.changed.connect(self.follow)
        self._history.changed.connect(self._point_at_undone)
        self._history.changed.connect(self.edited)
        self._played.changed.connect(self._draw)
        self.sources.chosen.connect(self._start_from)
        self.editor.changed.connect(self._change)
        self.editor.refused.connect(self._refuse)
        self.costs.listing.pointed.connect(self.editor.point_at)
        self.costs.listing.picked.connect(self._mend)
        self.costs.save_button.clicked.connect(self._ask_for_name)
        self.best_button.clicked.connect(self.sources.best)
        self.file_button.clicked.connect(self.sources.ask_for_file)
        self.paste_button.clicked.connect(self.sources.paste)
        for button in (self.named_button, self.costs.start_button):
            button.clicked.connect(partial(self._offer_sources, button))

    @Slot()
    def _draw(self) -> None:
        if not self.isVisible():
            return
        answer, costs = self._played, self.costs
        self.setCurrentIndex(answer.question is not None)
        for part in (costs.start_button, costs.save_button, costs.name, costs.stakes, costs.shoe):
            part.setVisible(answer.question is not None)
        if answer.question is None:
            costs.show_nothing()
            return
        game, chart = answer.question
        full = game.shoe == self._table.scenario.game.shoe
        costs.shoe.setText("full shoe" if full else f"for the {game.shoe.size:,} cards left")
        costs.shoe.set_tone(Tone.MUTED if full else Tone.WARNING)
        costs.name.setText(chart.name)
        costs.name.setToolTip(tooltip(chart.name))
        if answer.value:
            costs.show_played(answer.value, game.rules)
        elif answer.error:
            costs.show_nothing(answer.error)
            self.editor.forget_costs()
        else:
            costs.mark_stale()
        self.editor.show_chart(chart, game.rules, answer.value)

    def _apply(self, chart: OwnChart, step: str) -> None:
        self._latest = chart
        self._history.apply(chart, step, self._table.stack)

    @Slot()
    def _point_at_undone(self) -> None:
        """So that a mistyped cell can be typed again at once."""
        before, after, self._latest = self._latest, self.chart, self.chart
        if before and after:
            places = {place for place, _ in before.cells.items() ^ after.cells.items()}
            if len(places) == 1:
                row, up = places.pop()
                self.editor.point_at(Spot(Line(row), Rank(up)))

    def _offer_sources(self, button: QWidget) -> None:
        self.sources.popup(button.mapToGlobal(QPoint(0, button.height())))

    @Slot(object)
    def _start_from(self, chart: OwnChart) -> None:
        # It will not be the best in the next game.
        self._apply(
            replace(chart, name=_UNNAMED) if chart.name == BEST_CHART else chart, "new chart"
        )

    @Slot(object, object)
    def _change(self, spot: Spot, said: Instruction) -> None:
        if self.chart is None:
            return
        changed = self.chart.with_cell(spot.line.row, spot.up.points, said)
        if changed != self.chart and changed.name in OWN_CHARTS.built_in:
            changed = replace(changed, name=_UNNAMED)
        self._apply(changed, "cell edit")

    @Slot(object)
    def _mend(self, slip: Slip) -> None:
        self._change(spot_of(slip), slip.best)

    @Slot(str)
    def _refuse(self, reason: str) -> None:
        self.reported.emit(sentence(reason), Tone.BAD)

    @Slot()
    def _ask_for_name(self) -> None:
        if chart := self.chart:
            name = "" if chart.name in OWN_CHARTS.built_in else chart.name
            dialog = NameDialog(OWN_CHARTS, chart, "The chart as it is now.", self, name)
            dialog.kept.connect(self._show_kept)
            dialog.open()

    @Slot(object)
    def _show_kept(self, chart: OwnChart) -> None:
        self._apply(chart, "chart’s name")
        self.reported.emit(f"Saved “{chart.name}”.", Tone.MUTED)
