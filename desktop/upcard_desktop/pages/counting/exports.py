"""What the page offers to export. Each source gives None until it has figures for this game."""

from PySide6.QtWidgets import QWidget

from upcard.exports import counting_tables as tables
from upcard.exports.own_strategy import index_set_table
from upcard.exports.tables import ExportTable
from upcard_desktop.exports.menu import ExportMenu
from upcard_desktop.pages.counting.answers import Answers


class CountingExports(ExportMenu):
    def __init__(self, answers: Answers, parent: QWidget) -> None:
        super().__init__(parent)
        self._answers = answers
        self.add_table("&Bets", "bets", self.bets)
        self.add_table("Results by &count", "results-by-count", self.by_count)
        self.add_table("&Net wins", "net-wins", self.net_wins)
        self.add_table("&Indices: all that are found", "indices", self.indices)
        self.add_table("Indices: &your set", "my-indices", self.index_set)
        self.add_table("Indices: their &worths", "index-worths", self.worths)
        self.add_table("Ceiling: the s&hares", "ceiling", self.shares)
        self.add_table("Ceiling: every &shoe", "sampled-shoes", self.shoes)

    def bets(self) -> ExportTable | None:
        answers = self._answers
        plan, simulation = answers.plan, answers.simulation.value
        if answers.bets is None or simulation is None:
            return None
        return tables.bets_table(
            answers.bets,
            simulation,
            answers.setting,
            bankroll=plan.bankroll,
            rounds_per_hour=plan.rounds_per_hour,
            plan=plan,
        )

    def by_count(self) -> ExportTable | None:
        value = self._answers.simulation.value
        return tables.by_count_table(value, self._answers.setting) if value else None

    def net_wins(self) -> ExportTable | None:
        value = self._answers.simulation.value
        return tables.net_wins_table(value, self._answers.setting) if value else None

    def indices(self) -> ExportTable | None:
        value = self._answers.exact.value
        return tables.indices_table(value.analysis, self._answers.setting) if value else None

    def index_set(self) -> ExportTable | None:
        answers, listing = self._answers, self._answers.listing.value
        if listing is None:
            return None
        return index_set_table(listing.chosen(answers.plan.indices), answers.game, answers.played)

    def worths(self) -> ExportTable | None:
        answers = self._answers
        asked, value = answers.worths.question, answers.worths.value
        if asked is None or value is None:
            return None
        return tables.worths_table(value, answers.setting, asked.ramp, answers.plan.rounds_per_hour)

    def shares(self) -> ExportTable | None:
        value = self._answers.ceiling.value
        return tables.ceiling_summary_table(value, self._answers.setting) if value else None

    def shoes(self) -> ExportTable | None:
        value = self._answers.ceiling.value
        return tables.ceiling_shoes_table(value, self._answers.setting) if value else None
