"""`upcard review`: what each decision in a shoe's log cost, and how much was luck."""

import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.blackjack.rules.game import Game
from upcard.cli.export import check_one_format, csv_option, print_csv
from upcard.cli.options import GameFlags, blackjack_options, json_option
from upcard.cli.output import VALUE_PLACES, Report, print_blackjack_json
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand
from upcard.figures import fixed
from upcard.scripting import logged_rounds
from upcard.text import read_stream, read_text

if TYPE_CHECKING:
    from upcard.blackjack.table.log_review import LogReview
    from upcard.blackjack.table.review import Account

TOP_ERRORS = 20
_MONEY_PLACES = 4


@click.command("review", RulesCommand, epilog="Example: upcard review shoe.txt --preset strip")
@click.argument("file")
@blackjack_options
@json_option
@csv_option
def command(file: str, game: GameFlags, as_json: bool, to_csv: bool) -> None:
    """What each decision in a log of blackjack rounds cost, and how much of the result was luck.

    FILE, or - for standard input, has a round a line: the up card, your two cards, each play with
    its cards, then the dealer's other cards, as in "6 T 2 hit 5 stand K 9".
    """
    check_one_format(as_json, to_csv)
    # Imported late, so that --help does not wait for them.
    from upcard.blackjack.table.log_review import summed_up
    from upcard.blackjack.table.review import account, review_rounds
    from upcard.exports.shoe_log import review_table

    text = read_stream(sys.stdin.buffer) if file == "-" else read_text(Path(file))
    started = time.perf_counter()
    # A shuffle brings back the cards of --seen too.
    given = click.get_current_context().params["shoe"]
    shuffled = Game(game.decks, game.rules).shoe if game.decks else given
    rounds = logged_rounds(text, game.shoe, game.rules, shuffled)
    with shown_progress("Reviewing") as control:
        reviews = review_rounds(rounds, control)
    if as_json:
        print_blackjack_json(asdict(summed_up(reviews)), game.shoe, game.rules)
    elif to_csv:
        print_csv(review_table(reviews))
    else:
        _show(summed_up(reviews), account(reviews), game, time.perf_counter() - started)


def _show(review: "LogReview", total: "Account", game: GameFlags, seconds: float) -> None:
    report = Report()
    report.line(f"{_so_many(len(review.rounds), 'round')}, from a shoe of {game.shoe.size:,} cards")
    report.game(game.summary, game.rules, game.fewest_decks)
    errors = sorted((it for it in review.decisions if it.cost), key=lambda it: -(it.cost or 0))
    unpriced = sum(it.cost is None for it in review.decisions)
    decisions = _so_many(len(review.decisions) - unpriced, "decision")
    notes = []
    if errors:
        cost = fixed(review.cost, VALUE_PLACES)
        report.headline(f"{_so_many(len(errors), 'error')} in {decisions}, costing {cost} bets")
        report.table(
            ["Round", "Hand", "Against", "Played", "Best", "Cost"],
            (
                [
                    *(str(it.round), it.hand, it.up),
                    *(str(chosen).replace("_", " ") for chosen in (it.played, it.best)),
                    fixed(it.cost or 0, VALUE_PLACES),
                ]
                for it in errors[:TOP_ERRORS]
            ),
        )
        notes.append("A cost is against the best play for the cards seen, in first bets.")
    else:
        report.headline(f"No errors in {decisions}")
    if total.rounds:
        report.headline(f"Result of {_so_many(total.rounds, 'round')}: {_money(total.result)}")
        report.line(f"From the edge: {_money(total.edge)}")
        report.line(f"From errors: {_money(-total.errors)}")
        report.line(f"From luck: {_money(total.luck)}")
    if len(errors) > TOP_ERRORS:
        notes.append(f"These are the {TOP_ERRORS} dearest errors; --csv and --json list them all.")
    if unpriced:
        notes.append(f"The cards could have run out in {_so_many(unpriced, 'other decision')}.")
    if total.left_out:
        notes.append(
            f"The result leaves out {_so_many(total.left_out, 'round')} that the log does not "
            "finish, or in which the cards could have run out."
        )
    report.footnotes(notes, seconds)


def _so_many(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _money(amount: float) -> str:
    return fixed(amount, _MONEY_PLACES, signed=True)
