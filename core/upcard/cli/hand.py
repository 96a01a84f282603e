"""`upcard hand`: the value of every action open to one hand."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import click

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.engine import may_insure
from upcard.blackjack.hand import analyze_hand
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import MOST_HANDS
from upcard.blackjack.rules.hands import Action
from upcard.cards import Rank, Value, total_of
from upcard.cli.options import Game, blackjack_options, json_option, number_option
from upcard.cli.output import VALUE_PLACES, Report, print_json, split_note, value_text
from upcard.figures import fixed, percent
from upcard.notation import parse_card, parse_cards

CHANCE_PLACES = 2
_ENDINGS = ("win", "push", "lose")


@click.command("hand", epilog='Example: upcard hand --up 6 8 8 --decks 6 --seen "5 5 K"')
@click.argument("cards", nargs=-1, required=True)
@click.option("--up", required=True, metavar="CARD", help="The dealer's up card.")
@number_option(
    "--split-hands",
    1,
    MOST_HANDS,
    "After a split: the hands on the table. Give the split card first, and the other hands' "
    "cards with --seen.",
)
@blackjack_options
@json_option
def command(
    cards: tuple[str, ...], up: str, split_hands: int | None, game: Game, as_json: bool
) -> None:
    """The value of every action open to a blackjack hand.

    CARDS are the player's, such as: 8 8, A 7 or T24. They and the up card are taken out of the
    shoe.
    """
    up_card = parse_card(up, "--up")
    # Joined, so that an unquoted "ace of spades" is one card.
    hand = parse_cards(" ".join(cards))
    hands = split_hands or 1
    analysis = analyze_hand(game.shoe, game.rules, up_card, hand, split_hands=hands)
    if as_json:
        print_json(asdict(analysis))
        return
    report = Report()
    report.line(f"{_describe(hand, hands)} against {up_card.label}, from {game.shoe.size:,} cards")
    report.line(game.summary, "dim")
    if analysis.before_peek is not None:
        _show_early_surrender(report, analysis.before_peek)
    _show_actions(report, analysis)
    _show_dealer(report, analysis)
    if analysis.insurance is not None and may_insure(hand, hands):
        _show_insurance(report, analysis.insurance)
    report.footnotes(_notes(analysis, up_card), analysis.seconds)


def _describe(hand: Sequence[Rank], hands: int) -> str:
    total = total_of(hand)
    name = f"{'soft' if total.soft else 'hard'} {total.points}"
    if hands > 1:
        name += f", one of {hands} split hands"
    elif total.points == 21 and len(hand) == 2:
        name = "blackjack"
    return f"{' '.join(card.label for card in hand)} ({name})"


def _value_cells(value: float, best: float | None) -> list[str]:
    cost = "" if best is None or best - value <= TIE else fixed(best - value, VALUE_PLACES)
    return [value_text(value), cost]


def _show_early_surrender(report: Report, before_peek: dict[str, float]) -> None:
    surrender, play_on = before_peek["surrender"], before_peek.get("play_on")
    if play_on is None:
        report.headline("Before the peek: no best choice, as playing on has no exact value")
        choices, best = [("Surrender", surrender)], None
    else:
        choices = [("Play on", play_on), ("Surrender", surrender)]
        if surrender > play_on + TIE:
            choices.reverse()
        name, best = choices[0]
        report.headline(f"Before the peek: {name}")
    rows = ([name, *_value_cells(value, best)] for name, value in choices)
    report.table(["Choice", "Value", "Cost"], rows)


def _best_first(values: dict[Action, float]) -> Iterator[Action]:
    left = dict(values)
    while left:
        action = best_action(left)
        del left[action]
        yield action


def _show_actions(report: Report, analysis: HandAnalysis) -> None:
    lead = "Best play" if analysis.before_peek is None else "Best play after the peek"
    if analysis.best is None:
        report.headline(f"{lead}: unknown, as not every action has an exact value")
    else:
        report.headline(f"{lead}: {analysis.best.title()}")
    best = None if analysis.best is None else analysis.ev[analysis.best]
    rows = []
    for action in _best_first(analysis.ev):
        row = [action.title(), *_value_cells(analysis.ev[action], best)]
        if chances := analysis.chances.get(action):
            row += [percent(chances[ending], CHANCE_PLACES) for ending in _ENDINGS]
        rows.append(row)
    if rows:
        report.table(["Action", "Value", "Cost", *map(str.title, _ENDINGS)], rows)
    if analysis.unavailable:
        report.line()
    for action, reason in analysis.unavailable.items():
        report.line(f"{action.title()} is unavailable: {reason}")


def _show_dealer(report: Report, analysis: HandAnalysis) -> None:
    if analysis.dealer is None:
        report.line()
        report.line("The dealer's totals are unavailable: the cards could run out.")
    else:
        chances = (percent(chance, CHANCE_PLACES) for chance in analysis.dealer.values())
        report.table(["Dealer", *map(str.title, analysis.dealer)], [["Chance", *chances]])


def _show_insurance(report: Report, value: float) -> None:
    advice = "a fair bet" if abs(value) <= TIE else "take it" if value > 0 else "decline it"
    report.line()
    report.line(f"Insurance: {value_text(value)} ({advice})")


def _notes(analysis: HandAnalysis, up: Rank) -> Iterator[str]:
    yield "Value is the expected net win per unit bet; cost is the loss against the best."
    if analysis.peeked:
        yield "The dealer has peeked and has no blackjack."
    elif up.points in (Value.ACE, Value.TEN):
        yield "The dealer has not peeked: a blackjack would take every bet on the table."
    if Action.SPLIT in analysis.ev:
        yield split_note(analysis.split_strategy)
