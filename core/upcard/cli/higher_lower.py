"""`upcard higher-lower`: the odds after each card, or the chance of finishing a row."""

from dataclasses import asdict
from fractions import Fraction

import click

from upcard.cli.options import choice_option, json_option, number_option
from upcard.cli.output import VALUE_PLACES, Report, print_json
from upcard.cli.progress import shown_progress
from upcard.figures import fixed
from upcard.higher_lower.deck import Deck
from upcard.higher_lower.odds import odds_after_each
from upcard.higher_lower.row import MOST_CALLS, RowAnalysis, Tie, value_row
from upcard.higher_lower.wording import TIES, counted
from upcard.shoe import MAX_DECKS

_ODDS_PLACES = 3


@click.command("higher-lower", epilog="Example: upcard higher-lower K 3 J --calls 4 --change")
@click.argument("cards", nargs=-1)
@number_option("--calls", 1, MOST_CALLS, "Value a row that needs this many more right calls.")
@choice_option("--tie", Tie, "In a row, what a card of the same rank does (default: lose).")
@click.option("--change", is_flag=True, help="In a row, the face-up card may first be changed.")
@number_option("--decks", 1, MAX_DECKS, "Decks shuffled together (default: 1).")
@click.option("--aces-low", is_flag=True, help="An ace ranks below a 2, not above a king.")
@json_option
def command(
    cards: tuple[str, ...],
    calls: int | None,
    tie: Tie | None,
    change: bool,
    decks: int | None,
    aces_low: bool,
    as_json: bool,
) -> None:
    """Whether the next card is higher or lower, after each of CARDS.

    Give the cards in the order they were turned; 11 to 14 are J, Q, K and A.
    """
    deck = Deck.read(" ".join(cards), decks=decks or 1, aces_low=aces_low)
    if calls is not None:
        tie = tie or Tie.LOSE
        with shown_progress("Solving the row") as control:
            analysis = value_row(deck, calls, tie, change, control)
        if as_json:
            print_json(asdict(analysis))
        else:
            _show_row(analysis, deck, f"{counted(calls, 'call')} to make · {TIES[tie]}")
    elif tie or change:
        raise click.UsageError("--tie and --change describe a row, so they need --calls")
    elif not deck.seen:
        raise click.UsageError("give the cards turned so far, or --calls to value a row")
    elif as_json:
        history = map(asdict, odds_after_each(deck))
        print_json([{key: _plain(value) for key, value in odds.items()} for odds in history])
    else:
        _show_odds(deck)


def _plain(value: object) -> object:
    return float(value) if isinstance(value, Fraction) else value


def _show_odds(deck: Deck) -> None:
    # Not a rich table, which would take seconds over the cards of many decks.
    lines = [("card", "higher", "lower", "same", "call", "used")]
    for card, odds in zip(deck.seen, odds_after_each(deck), strict=True):
        chances = (odds.higher, odds.lower, odds.same)
        higher, lower, same = ("-" if p is None else fixed(p, _ODDS_PLACES) for p in chances)
        call = "-" if odds.same is None else odds.best or "either"
        lines.append((card.label, higher, lower, same, call, str(odds.used)))
    for label, *figures in lines:
        print(f"{label:<4}" + "".join(f"{figure:>8}" for figure in figures))
    if not deck.left.size:
        print("\nThe deck is finished.")


def _show_row(analysis: RowAnalysis, deck: Deck, rules: str) -> None:
    report = Report()
    showing = f"{deck.face.label} face up" if deck.face else "Before the base card is turned"
    report.line(f"{showing}, with {counted(deck.left.size, 'card')} left")
    report.line(rules, "dim")
    report.headline(f"Chance of finishing the row: {fixed(analysis.value, VALUE_PLACES)}")
    if analysis.best is not None:
        report.line(f"Best move: {analysis.best}")
        rows = [(call, fixed(chance, VALUE_PLACES)) for call, chance in analysis.options.items()]
        report.table(("move", "chance"), rows)
    report.footnotes(["Every later call is the best one."], analysis.seconds)
