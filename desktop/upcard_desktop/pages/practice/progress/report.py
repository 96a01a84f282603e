"""The Progress tab's figures, as a worker finds them."""

from typing import NamedTuple

from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.own import OwnChart
from upcard.control import Control
from upcard.errors import InputError
from upcard.exports.practice_tables import progress_tables
from upcard.exports.tables import ExportTable
from upcard.practice.progress import CountFigures, Progress, chart_progress, count_progress
from upcard.practice.store import ProgressStore


class Asked(NamedTuple):
    store: ProgressStore
    game: Game
    own: OwnChart | None
    # Another running copy may have added to the store, so each look at it is a new question.
    look: int


class Report(NamedTuple):
    # None if this game has no chart, and then `trouble` says why.
    chart: Progress | None
    trouble: str
    counts: dict[str, CountFigures]
    tables: list[ExportTable]

    @property
    def is_empty(self) -> bool:
        return not any(table.rows for table in self.tables)


def report(asked: Asked, control: Control) -> Report:
    record, now = asked.store.read(), asked.store.clock()
    try:
        chart, trouble = chart_progress(record, asked.game, asked.own, now), ""
    except InputError as error:
        chart, trouble = None, str(error)
    return Report(chart, trouble, count_progress(record), progress_tables(record, now))
