"""`upcard money-cards`: the best call and bet in Money Cards."""

from dataclasses import asdict

import click

from upcard.cli.options import json_option, number_option
from upcard.cli.output import Report, print_json
from upcard.cli.progress import shown_progress
from upcard.figures import dollars, percent, to_the_cent
from upcard.higher_lower.money import MoneyAnalysis, read_position, value_money
from upcard.higher_lower.money_rules import LAST_CALL, MONEY_RULES, OPENING_BANK, STEP, Position
from upcard.higher_lower.wording import best_of_each_call, money_summary, move_text

_LARGEST_BANK = max(rules.largest_bank(LAST_CALL) for rules in MONEY_RULES.values())


@click.command(
    "money-cards",
    epilog="Example: upcard money-cards K 3 8 --rules 1978 --call 3 --bank 50 --changes 0",
)
@click.argument("cards", nargs=-1)
@click.option(
    "--rules", default="1978", metavar="|".join(MONEY_RULES), help="The year (default: 1978)."
)
@number_option("--call", 1, LAST_CALL, "The call to make: 1 to 3, 4 to 6, or the last, 7.")
@number_option("--bank", STEP, _LARGEST_BANK, "Dollars held, with this row's added money.")
@number_option("--changes", 0, 1, "1 if the card may be changed now (default: as the rules allow).")
@json_option
def command(
    cards: tuple[str, ...],
    rules: str,
    call: int | None,
    bank: int | None,
    changes: int | None,
    as_json: bool,
) -> None:
    """The best call and bet in Money Cards.

    CARDS are all those out of the deck, the last face up. By default it is the first call, with
    $200; with no cards, the game is valued before the base card is turned.
    """
    position = read_position(" ".join(cards), rules, call or 1, bank or OPENING_BANK, changes)
    with shown_progress("Solving Money Cards") as control:
        analysis = value_money(position, control)
    if as_json:
        print_json(asdict(analysis))
    else:
        _show(analysis, position)


def _show(analysis: MoneyAnalysis, position: Position) -> None:
    report = Report()
    face = position.deck.face
    showing = f"{face.label} face up" if face else "Before the base card is turned"
    report.line(f"{showing}, at call {position.call} of {LAST_CALL}, with {dollars(position.bank)}")
    report.line(f"{position.rules.year} rules · {money_summary(position.rules)}", "dim")
    options = best_of_each_call(analysis)
    if analysis.call is None:
        report.line()
    else:
        report.headline(f"Best move: {move_text(options[analysis.call]).lower()}")
    report.line(f"Expected final bank: {to_the_cent(analysis.value)}")
    report.line(f"Chance of going bust: {percent(analysis.bust, 2)}")
    if options:
        rows = [
            (move_text(each).lower(), to_the_cent(each.value), percent(each.bust, 2))
            for each in options.values()
        ]
        report.table(("move", "final bank", "bust"), rows)
    report.footnotes(["Play aims at the largest final bank on average."], analysis.seconds)
