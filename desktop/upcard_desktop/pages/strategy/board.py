"""The views and panels, each redrawn as its answer goes stale or arrives."""

from contextlib import suppress

from PySide6.QtCore import Slot
from PySide6.QtWidgets import (
    QHBoxLayout,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.quick import quick_note
from upcard.blackjack.strategy.chart import ChartAnalysis
from upcard.blackjack.strategy.layout import UNREACHED, View, free_plays
from upcard.blackjack.table import Sitting
from upcard.blackjack.table.typical import exceptions
from upcard.errors import InputError
from upcard_desktop.extras import Extra, Extras
from upcard_desktop.history import History
from upcard_desktop.pages.strategy.answers import Answers
from upcard_desktop.pages.strategy.cell_panel import CellPanel
from upcard_desktop.pages.strategy.chart_view import ChartView
from upcard_desktop.pages.strategy.compare import Compare
from upcard_desktop.pages.strategy.edges import EdgePanel
from upcard_desktop.pages.strategy.lists import Departures, RuleChanges
from upcard_desktop.pages.strategy.own.tab import OwnTab
from upcard_desktop.pages.strategy.removal_panel import RemovalPanel
from upcard_desktop.pages.strategy.spots import HAND_LINES, TOTAL_LINES, Spot, changed_from
from upcard_desktop.pages.strategy.swings import Swings
from upcard_desktop.pages.strategy.tabs import FoldingTabs
from upcard_desktop.theme import GAP, Tone, font
from upcard_desktop.widgets.panel import Panel, sentence

_NO_CELL = (
    "Action values",
    "Pick a cell",
    "Rows are your hand, and columns are the dealer’s up card. "
    "Click a cell to see what each play is worth.",
)


class Board(QWidget):
    def __init__(
        self, answers: Answers, own: OwnTab, table: History[Sitting], extras: Extras
    ) -> None:
        super().__init__()
        self._table = table
        self._extras = extras
        self.answers = answers
        self.own = own
        # The cell whose values are on show.
        self.spot: Spot | None = None
        self.totals = ChartView(
            TOTAL_LINES, View.TOTALS, "One play for each total: the chart that people memorise."
        )
        self.hands = ChartView(
            HAND_LINES, View.HANDS, "The perfect first play for every two-card hand."
        )
        self.departures = Departures()
        self.rule_changes = RuleChanges()
        self.compare = Compare(self.answers.full_chart, self.answers.rival_chart, extras)
        self.swings = Swings(answers, extras)
        answers.watch(self.swings)
        self.tabs = FoldingTabs(4, "Every two-card hand, the chart’s exceptions, and other games")
        self.edge = EdgePanel(answers.chart, extras)
        self.cell = CellPanel()
        self.removal = RemovalPanel()
        self._sides = QStackedWidget()
        self._lay_out()
        self.answers.chart.changed.connect(self._draw_chart)
        self.answers.full_chart.changed.connect(self._draw_view)
        self.answers.removal.changed.connect(self._draw_removal)
        self.answers.rule_changes.changed.connect(self._draw_rule_changes)
        self.totals.selected.connect(self._select)
        self.hands.selected.connect(self._select)
        self.tabs.currentChanged.connect(self._on_tab)
        extras.changed.connect(self._fit_to_view)
        extras.changed.connect(self._draw_chart)
        self.cell.show_message(*_NO_CELL)
        self._fit_to_view()

    def note_quick_splits(self, rules: Rules) -> None:
        notes = [
            quick_note(it, self._extras.quick_splits) for it in (rules, self.compare.rival.rules)
        ]
        own, rival = notes
        for edges, note in zip(self.compare.edges, notes, strict=True):
            edges.name_splits(quick=bool(note))
        for label, note in (
            (self.removal.note, own),
            (self.rule_changes.note, own),
            (self.compare.note, own or rival),
        ):
            label.setText(note)
            label.setVisible(bool(note))

    @property
    def _full_chart(self) -> ChartAnalysis | None:
        """A full shoe's chart is its own, or perfect splits would look like the work of cards."""
        chart, full = self.answers.chart, self.answers.full_chart
        return (chart.shown if chart.quick.question == full.question else full).value

    def _lay_out(self) -> None:
        views = {
            "Chart": self.totals,
            "Rule changes": self.rule_changes,
            "Swings": self.swings,
            "My chart": self.own,
            "Every hand": self.hands,
            "Departures": self.departures,
            "Compare": self.compare,
        }
        for title, view in views.items():
            self.tabs.addTab(view, title)
        self.tabs.tabBar().setAccessibleName("View")
        self.tabs.tabBar().setFont(font())
        # Close-set, so that all fit the smallest window.
        self.tabs.tabBar().setStyleSheet("QTabBar::tab { padding: 2px 3px; margin-right: 0; }")
        main = Panel()
        main.body.setContentsMargins(10, 10, 10, 8)
        main.body.addWidget(self.tabs)
        usual = QWidget()
        usual.setMinimumWidth(310)
        side = QVBoxLayout(usual)
        side.setContentsMargins(0, 0, 0, 0)
        side.setSpacing(GAP)
        side.addWidget(self.edge)
        # Fixed shares, so that no answer moves a panel.
        for panel, share, least in ((self.cell, 62, 270), (self.removal, 38, 120)):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            panel.setMinimumHeight(least)
            side.addWidget(panel, share)
        side.addStretch()
        self._sides.addWidget(usual)
        self._sides.addWidget(self.own.costs)
        middle = QHBoxLayout(self)
        middle.setContentsMargins(0, 0, 0, 0)
        middle.setSpacing(GAP)
        middle.addWidget(main, 67)
        middle.addWidget(self._sides, 33)

    @Slot()
    def _draw_chart(self) -> None:
        chart = self.answers.chart
        if chart.shown.pending:
            self.edge.mark_stale()
        else:
            self.edge.show_chart(chart.shown.value, provisional=chart.is_provisional)
        self._draw_view()

    @Slot()
    def _draw_view(self) -> None:
        """Of the views that show the chart, only the one in front is kept up to date."""
        chart, view = self.answers.chart.shown, self.tabs.currentWidget()
        if isinstance(view, ChartView):
            if chart.pending:
                view.mark_stale()
            else:
                rules = chart.question.rules if chart.question else None
                left = self.answers.cards_left
                view.warning = f"For the {left.size:,} cards left, not a full shoe." if left else ""
                view.show_chart(chart.value, self._full_chart, rules)
            self._draw_cell()
        elif isinstance(view, Departures):
            if chart.pending:
                view.listing.mark_stale()
            elif chart.value:
                view.show_chart(chart.value)
            else:
                view.listing.show_rows([], sentence(chart.error))

    def _draw_cell(self) -> None:
        chart, spot = self.answers.chart.shown, self.spot
        if chart.pending or chart.question is None:
            self.cell.mark_stale()
        elif chart.value is None:
            advice = f"{sentence(chart.error)} Shuffle, or undo."
            self.cell.show_message("Chart", "No chart", advice, Tone.WARNING)
        elif spot is None:
            self.cell.show_message(*_NO_CELL)
        elif (cell := spot.cell(chart.value)) is None:
            why = "this shoe cannot deal it" if spot.is_main else UNREACHED
            self.cell.show_message(spot.name, "No such hand", sentence(why))
        else:
            was = changed_from(cell, spot.cell(self._full_chart))
            row, sitting = spot.line.row, self._table.scenario
            self.cell.show_cell(spot, cell, was, free_plays(chart.question.rules).get(row, set()))
            example = None
            with suppress(InputError):
                example = spot.example(sitting, chart.value)
            others = {} if spot.line.cards else exceptions(sitting, chart.value, row, spot.up, cell)
            self.cell.offer(spot, cell, example, others)

    @Slot()
    def _draw_removal(self) -> None:
        if self.answers.removal.pending:
            self.removal.plot.mark_stale()
        else:
            self.removal.show_removal(self.answers.removal.value)

    @Slot()
    def _draw_rule_changes(self) -> None:
        answer = self.answers.rule_changes
        if answer.pending:
            self.rule_changes.listing.mark_stale()
        elif answer.value:
            self.rule_changes.show_changes(answer.value)
        else:
            self.rule_changes.listing.show_rows([], sentence(answer.error))

    @Slot()
    def _fit_to_view(self) -> None:
        view, removal = self.tabs.currentWidget(), self._extras.shows(Extra.REMOVAL)
        # Whoever counts cards, or weighs them, wants to see each hand too.
        self.tabs.show_all(removal or self._extras.shows(Extra.COUNTS))
        self._sides.setCurrentIndex(view is self.own)
        self.cell.setVisible(isinstance(view, ChartView))
        self.removal.setVisible(removal and isinstance(view, ChartView))

    @Slot()
    def _on_tab(self) -> None:
        view = self.tabs.currentWidget()
        self._fit_to_view()
        if isinstance(view, ChartView):
            self.spot = view.spot
        self._draw_view()

    @Slot(object)
    def _select(self, spot: Spot | None) -> None:
        self.spot = spot
        self._draw_cell()
