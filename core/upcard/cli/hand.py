"""`upcard hand`: the value of every action open to one hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import NamedTuple

import click

from upcard.blackjack.actions import TIE, best_action
from upcard.blackjack.hand import value_hand
from upcard.blackjack.results import HandAnalysis
from upcard.blackjack.rules import MOST_HANDS, Rules, rulebook
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.hands import Action, Ending, Hand, Result, Source, Stake
from upcard.blackjack.rules.wording import action_name
from upcard.blackjack.split_notes import FALLBACK_NOTE
from upcard.cards import Card
from upcard.cli.options import (
    GameFlags,
    blackjack_options,
    json_option,
    number_option,
    parsed_option,
)
from upcard.cli.output import VALUE_PLACES, Report, print_blackjack_json, split_note, value_text
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand
from upcard.errors import InputError
from upcard.figures import fixed, percent
from upcard.notation import parse_suited, parse_suited_card
from upcard.numbers import number

CHANCE_PLACES = 2
_ENDINGS = ("win", "push", "lose")


class _Asked(NamedTuple):
    up: Card
    cards: tuple[Card, ...]
    split_hands: int
    doubles: int
    free: bool
    waiting: int

    @property
    def hand(self) -> Hand:
        """Enough of it for the wording: its cards, and whether it is split."""
        source = Source.SPLIT if self.split_hands > 1 else Source.DEAL
        return Hand(tuple(card.points for card in self.cards), source)

    def name_of(self, action: Action) -> str:
        return action_name(action, self.doubles > 0)


@click.command(
    "hand", RulesCommand, epilog='Example: upcard hand --up 6 8 8 --decks 6 --seen "5 5 K"'
)
@click.argument("cards", nargs=-1, required=True)
@click.option("--up", required=True, metavar="CARD", help="The dealer's up card.")
@number_option(
    "--split-hands",
    1,
    MOST_HANDS,
    "After a split: the hands on the table. Give the split card first, and the other hands' "
    "cards with --seen.",
)
@parsed_option(
    "--doubles",
    number,
    metavar="N",
    help="How often the hand has doubled. Give the cards that the doubles brought last.",
)
@click.option("--free", is_flag=True, help="With --split-hands: the hand's bet is the house's.")
@number_option(
    "--waiting",
    0,
    MOST_HANDS - 1,
    "With --split-hands and --split-strategy perfect: the later hands that still hold one card. "
    "Give those cards with --seen too. Values are then for this hand and those together.",
)
@blackjack_options
@json_option
def command(
    cards: tuple[str, ...],
    up: str,
    split_hands: int | None,
    doubles: int | None,
    free: bool,
    waiting: int | None,
    game: GameFlags,
    as_json: bool,
) -> None:
    """The value of every action open to a blackjack hand.

    CARDS are the player's, such as: 8 8, A 7 or T24. They and the up card are taken out of the
    shoe. Suits, as in 7s 8s, count only where a bonus depends on them.
    """
    up_card = parse_suited_card(up, "--up")
    # Joined, so that an unquoted "ace of spades" is one card.
    held = parse_suited(" ".join(cards))
    asked = _Asked(up_card, held, split_hands or 1, doubles or 0, free, waiting or 0)
    _check_waiting_cards_are_out(game, asked)
    with shown_progress("Valuing the split") as control:
        analysis = value_hand(
            game.shoe,
            game.rules,
            up_card,
            held,
            control,
            split_hands=asked.split_hands,
            doubles=asked.doubles,
            free=free,
            waiting=asked.waiting,
        )
    if as_json:
        print_blackjack_json(asdict(analysis), game.shoe, game.rules)
        return
    report = Report()
    report.line(f"{_describe(asked)} against {up_card.label}, from {game.shoe.size:,} cards")
    report.game(game.summary, game.rules, game.fewest_decks)
    if analysis.before_peek is not None:
        _show_early_surrender(report, analysis.before_peek)
    _show_actions(report, analysis, asked)
    _show_dealer(report, analysis)
    if analysis.insurance is not None and rulebook.may_insure(asked.hand):
        _show_insurance(report, analysis.insurance)
    report.footnotes(_notes(analysis, game.rules, asked), analysis.seconds)


def _check_waiting_cards_are_out(game: GameFlags, asked: _Asked) -> None:
    """Left in the shoe, they could be drawn again. Counts do not show what has left."""
    if game.decks is None or not asked.cards or not asked.hand.is_split:
        return
    pair = asked.cards[0].points
    out = Game(game.decks, game.rules).shoe.counts[pair - 1] - game.shoe.counts[pair - 1]
    if out < asked.waiting:
        raise InputError(
            f"--waiting {asked.waiting}: give each waiting hand's {pair.symbol} with --seen too"
        )


def _describe(asked: _Asked) -> str:
    hand = asked.hand
    total = f"{'soft' if hand.soft else 'hard'} {hand.total}"
    facts = ["blackjack" if rulebook.is_blackjack(hand) else total]
    if hand.is_split:
        facts.append(f"one of {asked.split_hands} split hands")
    if asked.waiting:
        facts.append(f"{asked.waiting} waiting")
    if asked.free:
        facts.append("on a free bet")
    if asked.doubles:
        facts.append("doubled" if asked.doubles == 1 else f"doubled {asked.doubles} times")
    return f"{' '.join(card.label for card in asked.cards)} ({', '.join(facts)})"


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


def _show_actions(report: Report, analysis: HandAnalysis, asked: _Asked) -> None:
    lead = "Best play" if analysis.before_peek is None else "Best play after the peek"
    if analysis.best is None:
        report.headline(f"{lead}: unknown, as not every action has an exact value")
    else:
        report.headline(f"{lead}: {asked.name_of(analysis.best)}")
    best = None if analysis.best is None else analysis.ev[analysis.best]
    rows = []
    for action in _best_first(analysis.ev):
        row = [asked.name_of(action), *_value_cells(analysis.ev[action], best)]
        if chances := analysis.chances.get(action):
            row += [percent(chances[ending], CHANCE_PLACES) for ending in _ENDINGS]
        rows.append(row)
    if rows:
        endings = _ENDINGS if analysis.chances else ()
        report.table(["Action", "Value", "Cost", *map(str.title, endings)], rows)
    if analysis.unavailable:
        report.line()
    for action, reason in analysis.unavailable.items():
        report.line(f"{asked.name_of(action)} is unavailable: {reason}")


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


def _notes(analysis: HandAnalysis, rules: Rules, asked: _Asked) -> Iterator[str]:
    yield "Value is the expected net win per unit first bet; cost is the loss against the best."
    if asked.waiting:
        later = "the hand" if asked.waiting == 1 else f"the {asked.waiting} hands"
        yield f"Each value is for this hand and {later} still waiting, together."
    if Action.RESCUE in analysis.ev:
        yield "Rescue gives up the hand for half of its whole stake."
    if analysis.dealer and Ending.TWENTY_TWO in analysis.dealer:
        yield "The dealer's 22 pushes a hand that has not already won, and is not part of Bust."
    if rulebook.dealer_peeks(rules, asked.up.points):
        yield "The dealer has peeked and has no blackjack."
    elif rulebook.blackjack_hole(asked.up.points):
        yield f"The dealer has not peeked: a blackjack would {_blackjack_would(rules, asked)}."
        if analysis.peeked:
            yield "That is the same however you play, so these figures are given no blackjack."
    if _suits_could_matter(rules, asked):
        yield "The hand is taken to be of mixed suits. If it is of one, give them, as in 7s 7s."
    if Action.SPLIT in analysis.ev and analysis.split_strategy is not rules.split_strategy:
        yield FALLBACK_NOTE
    elif Action.SPLIT in analysis.ev or asked.waiting:
        yield split_note(analysis.split_strategy)


def _blackjack_would(rules: Rules, asked: _Asked) -> str:
    if rulebook.is_blackjack(asked.hand):
        result = rulebook.outcome(rules, asked.hand, Ending.BLACKJACK).result
        return "tie with yours" if result is Result.PUSH else "still lose to yours"
    if rulebook.blackjack_ignores_play(rules, asked.up.points):
        return "take the original bet only"
    doubled = replace(asked.hand, stake=Stake(real=2, doubles=1))
    if rulebook.outcome(rules, doubled, Ending.BLACKJACK).net == -doubled.stake.real:
        return "take every bet of yours on the table"
    return "take one bet of yours from each hand, and all of a bust hand's"


def _suits_could_matter(rules: Rules, asked: _Asked) -> bool:
    """Whether the cards may all be of one suit, and be or become a hand that is paid for it."""
    suits = {card.suit for card in asked.cards}
    if asked.hand.is_split or asked.doubles or None not in suits or len(suits) > 2:
        return False
    held = Counter(asked.hand.cards)
    return any(held <= Counter(named) for named in rulebook.named_hands(rules))
