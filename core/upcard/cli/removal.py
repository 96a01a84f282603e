"""`upcard removal`: what one card of each value, leaving the shoe, does to the edge."""

from dataclasses import asdict

import click

from upcard.blackjack.removal import RemovalAnalysis, value_removal
from upcard.cli.export import check_one_format, csv_option, print_csv
from upcard.cli.options import GameFlags, blackjack_options, json_option, threads_option
from upcard.cli.output import Report, edge_text, print_blackjack_json, split_notes
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand
from upcard.exports.strategy_tables import removal_table


@click.command("removal", RulesCommand, epilog="Example: upcard removal --preset downtown --csv")
@blackjack_options
@threads_option
@json_option
@csv_option
def command(game: GameFlags, threads: int | None, as_json: bool, to_csv: bool) -> None:
    """The effect on the edge of removing one card of each value."""
    check_one_format(as_json, to_csv)
    with shown_progress("Removing each card") as control:
        analysis = value_removal(game.shoe, game.rules, control, threads)
    if as_json:
        print_blackjack_json(asdict(analysis), game.shoe, game.rules)
    elif to_csv:
        print_csv(removal_table(analysis, game.shoe, game.rules))
    else:
        _show(analysis, game)


def _show(analysis: RemovalAnalysis, game: GameFlags) -> None:
    report = Report()
    report.line(f"Effects of removal, from a shoe of {game.shoe.size:,} cards")
    report.game(game.summary, game.rules, game.fewest_decks)
    report.headline(f"Player's edge: {edge_text(analysis.ev)}")
    report.table(
        ["Card", "Change in edge"],
        (
            [card, "none" if change is None else edge_text(change)]
            for card, change in analysis.removal.items()
        ),
    )
    notes = [f"{card} has no figure: {why}." for card, why in analysis.unavailable.items()]
    notes.append("Each figure is for one card, with play at its best both before and after.")
    notes += split_notes(game.rules, analysis.split_fallback)
    report.footnotes(notes, analysis.seconds)
