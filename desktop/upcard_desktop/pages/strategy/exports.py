"""What the page offers to export. Each source gives None until its figures are current."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from upcard.blackjack.strategy.layout import View
from upcard.exports import strategy_tables as tables
from upcard.exports.strategy_tables import ChartedGame
from upcard.exports.tables import ExportTable
from upcard_desktop.exports.chart_sheet import for_cards_left
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.pages.strategy.answers import Answers, ChartAnswer

# The title of its table, and its file name.
_VIEWS = {
    View.TOTALS: ("Chart, with &values", "strategy-chart"),
    View.HANDS: ("Every &hand, with values", "two-card-hands"),
}


class StrategyExports(ExportMenu):
    def __init__(self, answers: Answers, parent: QWidget) -> None:
        super().__init__(parent)
        self._answers = answers
        self.addAction("&Chart, to print or as PDF…", self.print_requested.emit)
        self.addSeparator()
        for view, (title, name) in _VIEWS.items():
            self.add_table(title, name, partial(self._values, view))
        self.add_table("&Departures", "departures", self.departures)
        self.removal_menu = self.add_table(
            "Effects of re&moval", "effects-of-removal", self.removal
        )
        self.add_table("&Rule changes", "rule-changes", self.rule_changes)
        self.add_table("Com&parison", "comparison", self.comparison)
        self.add_table("Variance and &net wins", "net-wins", self.variance)

    def letters(self, view: View) -> ExportTable | None:
        game = _charted(self._answers.chart.shown)
        return self._titled(tables.letters_table(game, view)) if game else None

    def departures(self) -> ExportTable | None:
        game = _charted(self._answers.chart.shown)
        return self._titled(tables.departures_table(game)) if game else None

    def removal(self) -> ExportTable | None:
        value, game = self._answers.removal.value, self._answers.removal.question
        return tables.removal_table(value, game.shoe, game.quick.rules) if value and game else None

    def rule_changes(self) -> ExportTable | None:
        value, asked = self._answers.rule_changes.value, self._answers.rule_changes.question
        game = asked[0] if asked else None
        return tables.rule_changes_table(value, game.shoe, game.rules) if value and game else None

    def variance(self) -> ExportTable | None:
        value, game = self._answers.variance.shown.value, self._answers.variance.shown.question
        return tables.variance_table(value, game.shoe, game.rules) if value and game else None

    def comparison(self) -> ExportTable | None:
        own, rival = _charted(self._answers.full_chart), _charted(self._answers.rival_chart)
        return tables.comparison_table(own, rival) if own and rival else None

    def _values(self, view: View) -> ExportTable | None:
        game = _charted(self._answers.chart.shown)
        return self._titled(tables.chart_table(game, view)) if game else None

    def _titled(self, table: ExportTable) -> ExportTable:
        left = self._answers.cards_left
        return replace(table, title=for_cards_left(table.title, left)) if left else table


def _charted(answer: ChartAnswer) -> ChartedGame | None:
    chart, game = answer.value, answer.question
    return ChartedGame(chart, game.shoe, game.rules) if chart and game else None
