"""`upcard chart`: the strategy chart, its edge, and the hands that depart from it."""

from dataclasses import asdict

import click

from upcard.blackjack.strategy import layout
from upcard.blackjack.strategy.chart import ChartAnalysis, Departure, analyze_chart
from upcard.blackjack.strategy.layout import View
from upcard.checks import Choice
from upcard.cli.export import check_one_format, csv_option, print_csv
from upcard.cli.options import (
    GameFlags,
    blackjack_options,
    choice_option,
    json_option,
    threads_option,
)
from upcard.cli.output import VALUE_PLACES, Report, edge_text, print_blackjack_json, split_note
from upcard.cli.rule_flags import RulesCommand
from upcard.figures import percent
from upcard.files.strategy_tables import ChartedGame, chart_table, departures_table

TOP_DEPARTURES = 5


class Shown(Choice):
    TOTALS = "totals"
    HANDS = "hands"
    DEPARTURES = "departures"


@click.command("chart", RulesCommand, epilog="Example: upcard chart --preset strip --view hands")
@blackjack_options
@choice_option(
    "--view",
    Shown,
    "The chart by total (default), every two-card hand, or every hand that departs from the chart.",
)
@threads_option
@json_option
@csv_option
def command(
    game: GameFlags, view: Shown | None, threads: int | None, as_json: bool, to_csv: bool
) -> None:
    """The best blackjack strategy chart for a shoe, and its edge."""
    check_one_format(as_json, to_csv)
    chart = analyze_chart(game.shoe, game.rules, threads=threads)
    grid_view = None if view is Shown.DEPARTURES else View(view or View.TOTALS)
    if as_json:
        print_blackjack_json(asdict(chart), game.shoe, game.rules)
    elif to_csv:
        charted = ChartedGame(chart, game.shoe, game.rules)
        print_csv(chart_table(charted, grid_view) if grid_view else departures_table(charted))
    else:
        _show(chart, game, grid_view)


def _show(chart: ChartAnalysis, game: GameFlags, view: View | None) -> None:
    """With no view, only the departures."""
    report = Report()
    title = layout.VIEW_TITLES[view or View.TOTALS]
    report.line(f"{title}, from a shoe of {game.shoe.size:,} cards")
    report.line(game.summary, "dim")
    report.headline("Player's edge")
    report.line(f"{layout.CHART_EDGE}: {edge_text(chart.chart_ev)}")
    report.line(f"{layout.PERFECT_EDGE}: {edge_text(chart.ev)}")
    if view:
        _show_grids(report, chart, view)
    _show_departures(report, chart.departures, TOP_DEPARTURES if view else None)
    notes = []
    if game.rules.max_hands > 1:
        notes.append(f"Perfect play: {split_note(chart.split_strategy)}")
        notes.append("Following the chart: Split hands follow it too, and resplit when they may.")
    report.footnotes(notes, chart.seconds)


def _show_grids(report: Report, chart: ChartAnalysis, view: View) -> None:
    grids = layout.blocks(chart, view)
    for section, grid in grids.items():
        rows = (
            [row, *(cells[up].code if up in cells else "-" for up in layout.UP_CARDS)]
            for row, cells in grid.items()
        )
        report.line()
        report.line(_grid_line([section.capitalize(), *layout.UP_CARDS]), "dim")
        for row in rows:
            report.line(_grid_line(row))
    report.line()
    for cell in layout.key_cells(grids.values()):
        report.line(f"{cell.code:<4}{layout.meaning(cell)}", "dim")
    if layout.has_gaps(grids.values()):
        report.line("-   this shoe cannot deal the hand", "dim")


def _grid_line(cells: list[str]) -> str:
    return (cells[0].ljust(7) + "".join(cell.ljust(4) for cell in cells[1:])).rstrip()


def _show_departures(report: Report, departures: list[Departure], limit: int | None) -> None:
    if not departures:
        report.headline("No hand departs from the chart")
        return
    shown = departures[:limit]
    report.headline(f"Hands that depart from the chart ({len(shown):,} of {len(departures):,})")
    report.table(
        ["Hand", "Against", "Chart", "Best", "Gain each time", "Worth to the edge"],
        (
            [
                *(each.hand, each.up, each.chart, each.best),
                edge_text(each.gain),
                percent(each.worth, VALUE_PLACES, signed=True),
            ]
            for each in shown
        ),
    )
