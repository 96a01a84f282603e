"""What the page offers to export. Each source gives None until its figures are current."""

from functools import partial

from PySide6.QtWidgets import QWidget

from upcard.blackjack.strategy.layout import View
from upcard.exports import strategy_tables as tables
from upcard.exports.strategy_tables import ChartedGame
from upcard.exports.tables import ExportTable
from upcard_desktop.exports.chart_files import SHEET_FORMATS
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.exports.index_notes import index_notes
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.pages.strategy.answers import Answers, ChartAnswer

# The titles of its sheet and of its table, and its file name.
_VIEWS = {
    View.TOTALS: ("&Chart, to print", "Chart, with &values", "strategy-chart"),
    View.HANDS: ("&Every hand, to print", "Every &hand, with values", "two-card-hands"),
}


class StrategyExports(ExportMenu):
    def __init__(self, answers: Answers, parent: QWidget) -> None:
        super().__init__(parent)
        self._answers = answers
        for view, (title, _, name) in _VIEWS.items():
            self.add_files(title, name, partial(self._sheet, view), SHEET_FORMATS)
        self.addSeparator()
        for view, (_, title, name) in _VIEWS.items():
            self.add_table(title, name, partial(self._values, view))
        self.add_table("&Departures", "departures", self.departures)
        self.add_table("Effects of re&moval", "effects-of-removal", self.removal)
        self.add_table("&Rule changes", "rule-changes", self.rule_changes)
        self.add_table("Com&parison", "comparison", self.comparison)
        self.add_table("Variance and &net wins", "net-wins", self.variance)

    def letters(self, view: View) -> ExportTable | None:
        game = _charted(self._answers.chart.shown)
        return tables.letters_table(game, view) if game else None

    def departures(self) -> ExportTable | None:
        game = _charted(self._answers.chart.shown)
        return tables.departures_table(game) if game else None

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

    def _sheet(self, view: View) -> ChartSheet | None:
        game = _charted(self._answers.chart.shown)
        if game is None or view is View.HANDS:
            return game and ChartSheet(game, view)
        ranked, asked = self._answers.indices.value, self._answers.indices.question
        if ranked is None or asked is None:
            return None
        plan, full = asked
        notes = index_notes(
            plan,
            plan.game(full.decks, full.rules),
            ranked,
            depleted=game.shoe != full.shoe,
            more_tables=len(game.chart.tables),
        )
        return ChartSheet(game, view, notes)

    def _values(self, view: View) -> ExportTable | None:
        game = _charted(self._answers.chart.shown)
        return tables.chart_table(game, view) if game else None


def _charted(answer: ChartAnswer) -> ChartedGame | None:
    chart, game = answer.value, answer.question
    return ChartedGame(chart, game.shoe, game.rules) if chart and game else None
