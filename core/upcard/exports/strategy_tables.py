"""The Strategy page's results as tables. Give each the shoe and rules it was computed for."""

from typing import TYPE_CHECKING, NamedTuple

from upcard.blackjack.removal import RemovalAnalysis
from upcard.blackjack.rule_changes import RuleChangeAnalysis
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.hands import Action
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.strategy.chart import Cell, ChartAnalysis
from upcard.blackjack.strategy.comparison import differences
from upcard.blackjack.strategy.layout import UP_CARDS, VIEW_TITLES, View, tables
from upcard.blackjack.strategy.played import PlayedChart
from upcard.exports.game_context import game_context
from upcard.exports.tables import Described, ExportTable, Field
from upcard.shoe import Shoe

# Its module loads NumPy.
if TYPE_CHECKING:
    from upcard.blackjack.variance import VarianceAnalysis

_FIRST_ACTIONS = [action for action in Action if action is not Action.RESCUE]


class ChartedGame(NamedTuple):
    """A chart with the game that it is for."""

    chart: ChartAnalysis
    shoe: Shoe
    rules: Rules


def chart_table(game: ChartedGame, view: View) -> ExportTable:
    """A row for each cell, with its play and the value of every action."""
    names, rows = _chart_rows(game.chart, view)
    # Only a total's cell has hands of more than two cards.
    found = {action for _, cells in rows for cell in cells.values() for action in cell.all_hands}
    found |= {Action.STAND, Action.HIT} if view is View.TOTALS else set()
    any_size = [action for action in Action if action in found]
    return ExportTable(
        title=VIEW_TITLES[view],
        context=_chart_context(game),
        columns=[
            *(*names, "up", "play"),
            *(action.value for action in _FIRST_ACTIONS),
            *(f"{action}_all_hands" for action in any_size),
            "before_peek",
        ],
        rows=[
            [
                *(*place, up, cell.code),
                *map(cell.ev.get, _FIRST_ACTIONS),
                *map(cell.all_hands.get, any_size),
                cell.before_peek,
            ]
            for place, cells in rows
            for up, cell in cells.items()
        ],
    )


def letters_table(game: ChartedGame, view: View) -> ExportTable:
    """The chart as it looks: a row for each hand, and a column for each up card."""
    names, rows = _chart_rows(game.chart, view)
    return ExportTable(
        title=VIEW_TITLES[view],
        context=_chart_context(game),
        columns=[*names, *UP_CARDS],
        rows=[
            [*place, *(cells[up].code if up in cells else None for up in UP_CARDS)]
            for place, cells in rows
        ],
    )


def _chart_rows(
    chart: ChartAnalysis, view: View
) -> tuple[list[str], list[tuple[list[str], dict[str, Cell]]]]:
    """The columns that place a row, and each row's place and cells. A lone table is not named."""
    shown = tables(chart, view)
    start = 0 if len(shown) > 1 else 1
    return ["table", "section", "hand"][start:], [
        ([stage.value, section.value, hand_cell(row)][start:], cells)
        for stage, grids in shown.items()
        for section, grid in grids.items()
        for row, cells in grid.items()
    ]


def departures_table(game: ChartedGame) -> ExportTable:
    return ExportTable(
        title="Hands that depart from the chart",
        context=_chart_context(game),
        columns=["hand", "up", "chart", "best", "chance", "gain", "worth"],
        rows=[
            [
                hand_cell(each.hand),
                each.up,
                each.chart,
                each.best,
                each.chance,
                each.gain,
                each.worth,
            ]
            for each in game.chart.departures
        ],
    )


def mistakes_table(played: PlayedChart, shoe: Shoe, rules: Rules) -> ExportTable:
    return ExportTable(
        title="The cells that cost",
        context={
            "chart": played.chart.name,
            "played_ev": played.ev,
            "chart_ev": played.best_ev,
            **game_context(shoe, rules),
        },
        columns=["table", "section", "hand", "up", "played", "best", "cost"],
        rows=[
            [
                *(row.stage, row.section, hand_cell(row.name), up.symbol),
                *(said.code(row), best.plain.code(row), cost),
            ]
            for row, up, said, best, cost in played.mistakes
        ],
    )


def removal_table(analysis: RemovalAnalysis, shoe: Shoe, rules: Rules) -> ExportTable:
    return ExportTable(
        title="Effects of removal",
        context={
            "ev": analysis.ev,
            **game_context(shoe, rules),
            **_fallback(analysis.split_fallback),
        },
        columns=["card", "removal", "unavailable"],
        rows=[
            [card, change, analysis.unavailable.get(card)]
            for card, change in analysis.removal.items()
        ],
    )


def rule_changes_table(analysis: RuleChangeAnalysis, shoe: Shoe, rules: Rules) -> ExportTable:
    return ExportTable(
        title="What each rule change is worth",
        context={"ev": analysis.ev, **game_context(shoe, quick_rules(rules))},
        columns=["rule", "change", "ev_after", "unavailable"],
        rows=[[each.title, each.change, each.ev, each.reason or None] for each in analysis.changes],
    )


def variance_table(analysis: "VarianceAnalysis", shoe: Shoe, rules: Rules) -> ExportTable:
    """It has no rows where the net wins are not known."""
    return ExportTable(
        title="The variance and net wins of a round",
        context={
            "ev": analysis.ev,
            "variance": analysis.variance,
            **game_context(shoe, rules),
            **_fallback(analysis.split_fallback),
        },
        columns=["net", "chance"],
        rows=[[win.net, win.chance] for win in analysis.net_wins or ()],
    )


def comparison_table(first: ChartedGame, second: ChartedGame) -> ExportTable:
    start = 0 if first.chart.tables.keys() & second.chart.tables.keys() else 1
    return ExportTable(
        title="Where two games are played differently",
        context=_chart_context(first, "first_") | _chart_context(second, "second_"),
        columns=["table", "section", "hand", "up", "first_play", "second_play"][start:],
        rows=[
            [
                *(each.stage, each.section)[start:],
                hand_cell(each.row),
                each.up,
                each.first.code,
                each.second.code,
            ]
            for each in differences(first.chart, second.chart)
        ],
    )


def _chart_context(game: ChartedGame, prefix: str = "") -> dict[str, Field | Described]:
    return {
        f"{prefix}chart_ev": game.chart.chart_ev,
        f"{prefix}ev": game.chart.ev,
        **game_context(game.shoe, game.rules, prefix),
        **_fallback(game.chart.split_fallback, prefix),
    }


def _fallback(is_used: bool, prefix: str = "") -> dict[str, Field]:
    return {f"{prefix}split_fallback": True} if is_used else {}


def hand_cell(name: str) -> str:
    # A spreadsheet may read "8,8" as a number and "8-5-3" as a date, but leaves "8+8" alone.
    return name.replace(",", "+")
