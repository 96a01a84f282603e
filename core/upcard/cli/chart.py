"""`upcard chart`: the strategy chart, its edge, and the hands that depart from it."""

from collections.abc import Iterable
from dataclasses import asdict

import click

from upcard.blackjack.rules import Rules
from upcard.blackjack.strategy import layout
from upcard.blackjack.strategy.chart import ChartAnalysis, Departure, value_chart
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.strategy.own import cell_name
from upcard.blackjack.strategy.played import PlayedChart, value_played
from upcard.blackjack.strategy.rows import Stage
from upcard.checks import Choice
from upcard.cli.export import check_one_format, csv_option, print_csv
from upcard.cli.options import (
    GameFlags,
    blackjack_options,
    choice_option,
    json_option,
    play_option,
    threads_option,
)
from upcard.cli.output import VALUE_PLACES, Report, edge_text, print_blackjack_json, split_notes
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand
from upcard.exports.strategy_tables import (
    ChartedGame,
    chart_table,
    departures_table,
    mistakes_table,
)
from upcard.figures import percent
from upcard.finding import find_chart

TOP_DEPARTURES = 5
TOP_MISTAKES = 20
_ONLY_IF_PLAYED = ("played_ev", "mistakes")
_ONLY_IF_ANY = ("fewer_than", "tables")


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
@play_option
@threads_option
@json_option
@csv_option
def command(
    game: GameFlags,
    view: Shown | None,
    play: str | None,
    threads: int | None,
    as_json: bool,
    to_csv: bool,
) -> None:
    """The best blackjack strategy chart for a shoe, and its edge; or what your own chart costs."""
    check_one_format(as_json, to_csv)
    assumed: list[str] = []
    own = None if play is None else find_chart(play, game.shoe, game.rules, assumed.extend)
    with shown_progress("Valuing splits") as control:
        chart = value_chart(game.shoe, game.rules, control, threads)
        played = value_played(game.shoe, game.rules, own, control) if own else None
    if played:
        chart = chart.with_played(played)
    grid_view = None if view is Shown.DEPARTURES else View(view or View.TOTALS)
    if as_json:
        print_blackjack_json(asdict(chart, dict_factory=_json_fields), game.shoe, game.rules)
    elif played and view is None and to_csv:
        print_csv(mistakes_table(played, game.shoe, game.rules))
    elif played and view is None:
        _show_played(played, game, assumed, chart.seconds)
    elif to_csv:
        charted = ChartedGame(chart, game.shoe, game.rules)
        print_csv(chart_table(charted, grid_view) if grid_view else departures_table(charted))
    else:
        _show(chart, game, grid_view, played)


def _json_fields(fields: list[tuple[str, object]]) -> dict[str, object]:
    return {
        name: value
        for name, value in fields
        if (value or name not in _ONLY_IF_ANY)
        and (value is not None or name not in _ONLY_IF_PLAYED)
    }


def _show_played(played: PlayedChart, game: GameFlags, assumed: list[str], seconds: float) -> None:
    report, mistakes = Report(), played.mistakes
    report.line(f"{played.chart.name}, from a shoe of {game.shoe.size:,} cards")
    report.game(game.summary, game.rules, game.fewest_decks)
    for sentence in assumed:
        report.line(sentence, "dim")
    report.headline(f"Player's edge with this chart: {edge_text(played.ev)}")
    report.line(f"With the best chart: {edge_text(played.best_ev)}")
    if not mistakes:
        report.headline("No cell costs anything")
        report.footnotes([], seconds)
        return
    shown = mistakes[:TOP_MISTAKES]
    report.headline(f"Cells that cost, dearest first ({len(shown):,} of {len(mistakes):,})")
    report.table(
        ["Hand", "This chart", "Best", "Cost"],
        (
            [cell_name(row, up), said.plain.words(row), best.plain.words(row), percent(cost, 4)]
            for row, up, said, best, cost in shown
        ),
    )
    more = ["--csv and --json list every cell."] if len(shown) < len(mistakes) else []
    report.footnotes(["A cell's cost is what mending it alone would gain.", *more], seconds)


def _show(
    chart: ChartAnalysis, game: GameFlags, view: View | None, played: PlayedChart | None
) -> None:
    """With no view, only the departures."""
    report = Report()
    title = layout.VIEW_TITLES[view or View.TOTALS]
    report.line(f"{title}, from a shoe of {game.shoe.size:,} cards")
    report.game(game.summary, game.rules, game.fewest_decks)
    report.headline("Player's edge")
    report.line(f"{layout.CHART_EDGE}: {edge_text(chart.chart_ev)}")
    report.line(f"{layout.PERFECT_EDGE}: {edge_text(chart.ev)}")
    if played:
        report.line(f"Following {played.chart.name}: {edge_text(played.ev)}")
    if view:
        _show_grids(report, chart, game.rules, view)
    _show_departures(report, chart.departures, TOP_DEPARTURES if view else None)
    notes = [f"Perfect play: {note}" for note in split_notes(game.rules, chart.split_fallback)]
    if notes:
        notes.append("Following the chart: Split hands follow it too, and resplit when they may.")
    report.footnotes(notes, chart.seconds)


def _show_grids(report: Report, chart: ChartAnalysis, rules: Rules, view: View) -> None:
    tables = layout.tables(chart, view)
    key = layout.key_cells(grid for grids in tables.values() for grid in grids.values())
    width = max([4, *(len(cell.code) + 1 for cell in key)])

    def line(name: str, cells: Iterable[str]) -> str:
        return (name.ljust(7) + "".join(cell.ljust(width) for cell in cells)).rstrip()

    for stage, grids in tables.items():
        if stage is not Stage.MAIN:
            report.headline(f"{layout.STAGE_TITLES[stage]}: {layout.STAGE_MEANINGS[stage]}")
        for section, grid in grids.items():
            report.line()
            report.line(line(section.capitalize(), layout.UP_CARDS), "dim")
            for row, cells in (grid if stage is Stage.MAIN else layout.folded(grid)).items():
                gap = "-" if stage is Stage.MAIN else "."
                codes = (cells[up].code if up in cells else gap for up in layout.UP_CARDS)
                report.line(line(row, codes))
    report.line()
    meanings = {cell.code: layout.meaning(cell) for cell in key}
    if layout.has_gaps(tables.pop(Stage.MAIN).values()):
        meanings["-"] = "this shoe cannot deal the hand"
    if any(layout.has_gaps(grids.values()) for grids in tables.values()):
        meanings["."] = layout.UNREACHED
    for code, meaning in meanings.items():
        report.line(code.ljust(width) + meaning, "dim")
    for note in layout.free_notes(rules):
        report.line(note, "dim")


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
