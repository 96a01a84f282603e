"""`upcard round`: the player's edge before the deal."""

from dataclasses import asdict

import click

from upcard.blackjack.results import RoundAnalysis
from upcard.blackjack.round import value_round
from upcard.cli.options import GameFlags, blackjack_options, json_option, threads_option
from upcard.cli.output import Report, edge_text, print_blackjack_json, split_notes
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand


@click.command(
    "round", RulesCommand, epilog='Example: upcard round --preset strip --seen "5 5 6 4"'
)
@blackjack_options
@threads_option
@json_option
def command(game: GameFlags, threads: int | None, as_json: bool) -> None:
    """The player's edge before a round of blackjack is dealt."""
    with shown_progress("Valuing splits") as control:
        analysis = value_round(game.shoe, game.rules, control, threads)
    if as_json:
        print_blackjack_json(asdict(analysis), game.shoe, game.rules)
    else:
        _show(analysis, game)


def _show(analysis: RoundAnalysis, game: GameFlags) -> None:
    report = Report()
    report.line(f"The next round, from a shoe of {game.shoe.size:,} cards")
    report.game(game.summary, game.rules, game.fewest_decks)
    report.headline(f"Player's edge: {edge_text(analysis.ev)}")
    notes = ["The edge is the expected net win as a share of the first bet, without insurance."]
    notes += split_notes(game.rules, analysis.split_fallback)
    report.footnotes(notes, analysis.seconds)
