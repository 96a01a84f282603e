"""The user's own chart and indices as tables, which read back whole in each of their forms."""

import re

from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy
from upcard.blackjack.strategy.rows import CHART_ORDER, EVERY_ROW, Stage
from upcard.cards import Value
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import index_plays
from upcard.counting.wording import index_text
from upcard.exports.strategy_tables import hand_cell
from upcard.exports.tables import Described, ExportTable
from upcard.readers.exported import NAME, TAGS


def own_chart_table(chart: OwnChart) -> ExportTable:
    """A row for each hand, and a column for each up card. A lone table is not named."""
    written = {row for row, _ in chart.cells}
    rows = [row for row in EVERY_ROW if row in written]
    start = 1 if all(row.stage is Stage.MAIN for row in rows) else 0
    return ExportTable(
        title="Strategy chart",
        context={NAME: _name(chart.name)},
        columns=["table", "section", "hand", *(up.symbol for up in CHART_ORDER)][start:],
        rows=[
            [
                *(row.stage.value, row.section.value, hand_cell(row.name))[start:],
                *(
                    it.code(row) if (it := chart.cells.get((row, up))) else None
                    for up in CHART_ORDER
                ),
            ]
            for row in rows
        ],
    )


def index_set_table(
    chosen: IndexSet, game: CountedGame, own: OwnChart | None = None
) -> ExportTable:
    """The words are for the user's chart, or else the game's best."""
    plays = index_plays(chosen, played_strategy(game.shoe, game.rules, own), game.rules)
    context = {NAME: _name(chosen.name)}
    if chosen.tags:
        tags = {value.symbol: tag for value, tag in zip(Value, chosen.tags, strict=True)}
        context[TAGS] = Described(", ".join(f"{card}: {tag:g}" for card, tag in tags.items()), tags)
    return ExportTable(
        title="Indices",
        context=context,
        columns=["hand", "up", "action", "count", "at_or_above", "in_words"],
        rows=[
            [hand_cell(it.hand), it.up, it.action, it.count, it.at_or_above, index_text(it)]
            for it in plays
        ],
    )


def _name(name: str) -> Described:
    # The reader takes off the apostrophes that guard a cell, so a name's own are doubled.
    return Described(re.sub("(^|;)'", r"\1''", name), name)
