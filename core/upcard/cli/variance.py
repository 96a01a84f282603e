"""`upcard variance`: how widely a round's result varies, and the chance of each net win."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from upcard.blackjack.split_notes import NO_NET_WINS
from upcard.cli.export import check_one_format, csv_option, print_csv
from upcard.cli.options import GameFlags, blackjack_options, json_option, threads_option
from upcard.cli.output import VALUE_PLACES, Report, edge_text, print_blackjack_json, split_notes
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand
from upcard.exports.strategy_tables import variance_table
from upcard.figures import fixed, percent

if TYPE_CHECKING:
    from upcard.blackjack.variance import VarianceAnalysis


@click.command("variance", RulesCommand, epilog="Example: upcard variance --preset european")
@blackjack_options
@threads_option
@json_option
@csv_option
def command(game: GameFlags, threads: int | None, as_json: bool, to_csv: bool) -> None:
    """The variance of a round of blackjack, and the chance of each net win."""
    check_one_format(as_json, to_csv)
    # Imported late, so that --help does not wait for NumPy.
    from upcard.blackjack.variance import value_variance

    with shown_progress("Finding the variance") as control:
        analysis = value_variance(game.shoe, game.rules, control, threads)
    if as_json:
        print_blackjack_json(asdict(analysis), game.shoe, game.rules)
    elif to_csv:
        print_csv(variance_table(analysis, game.shoe, game.rules))
    else:
        _show(analysis, game)


def _show(analysis: "VarianceAnalysis", game: GameFlags) -> None:
    report = Report()
    report.line(f"The next round, from a shoe of {game.shoe.size:,} cards")
    report.game(game.summary, game.rules, game.fewest_decks)
    report.headline(f"Variance: {fixed(analysis.variance, VALUE_PLACES)}")
    report.line(f"Standard deviation: {fixed(math.sqrt(analysis.variance), VALUE_PLACES)}")
    report.line(f"Player's edge: {edge_text(analysis.ev)}")
    notes = ["Figures are in units of the first bet, with the best play and without insurance."]
    if analysis.net_wins is None:
        notes.append(NO_NET_WINS)
    else:
        report.table(
            ["Net win", "Chance"],
            (
                [f"{win.net:+g}" if win.net else "0", percent(win.chance, VALUE_PLACES)]
                for win in analysis.net_wins
            ),
        )
    report.footnotes([*notes, *split_notes(game.rules, analysis.split_fallback)], analysis.seconds)
