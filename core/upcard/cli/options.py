"""The options that commands share."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from upcard.blackjack.rules import Rules, wording
from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Conditions, Preset
from upcard.checks import Choice, choice, whole_number
from upcard.cli.output import note
from upcard.cli.rule_flags import rule_flags, take_rules
from upcard.errors import InputError
from upcard.numbers import number
from upcard.readers.card_names import is_named, listed_by_card
from upcard.readers.shoe_rows import doubt_about_order
from upcard.shoe import MAX_CARDS, MAX_DECKS, Shoe
from upcard.threads import MOST_THREADS

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


@dataclass(frozen=True, slots=True)
class GameFlags:
    """What the blackjack options add up to."""

    shoe: Shoe
    rules: Rules
    # None when the shoe was given as counts.
    decks: int | None
    # Those of a preset that is a saved table.
    conditions: Conditions | None = None

    @property
    def is_full(self) -> bool:
        return self.decks is not None and self.shoe == Game(self.decks, self.rules).shoe

    @property
    def fewest_decks(self) -> int:
        """That the shoe can have come from."""
        return self.decks or math.ceil(self.shoe.size / Game(1, self.rules).shoe.size)

    @property
    def summary(self) -> str:
        return wording.summary(self.rules, self.decks)


def parsed_option(flag: str, parse: Callable[[str], object], **settings: Any) -> Decorator:
    """An option whose text goes through `parse`; an option left out is None."""

    def callback(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
        return None if text is None else parse(text)

    return click.option(flag, callback=callback, **settings)


def number_option(flag: str, lowest: int, highest: int, help: str, metavar: str = "N") -> Decorator:
    def parse(text: str) -> int:
        return whole_number(number(text, highest), flag, lowest, highest)

    return parsed_option(flag, parse, metavar=metavar, help=help)


def choice_option(flag: str, kind: type[Choice], help: str) -> Decorator:
    return parsed_option(
        flag, lambda text: choice(kind, text, flag), metavar="|".join(kind), help=help
    )


play_option = click.option(
    "--play",
    metavar="CHART",
    help="Your own chart: a file, the name of a saved chart, mimic-dealer or never-bust.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, at full precision, in place of tables."
)
threads_option = number_option(
    "--threads", 1, MOST_THREADS, "Threads to compute on (default: one a core)."
)


def _parse_shoe(text: str) -> Shoe:
    words = listed_by_card(text, "counts")
    shoe = Shoe.from_counts(number(word, MAX_CARDS) for word in words)
    if not is_named(text) and (doubt := doubt_about_order(shoe.counts)):
        note(f"--shoe: {doubt}; for another order, name them, as in 2=4,...,T=16,A=4")
    return shoe


def _parse_preset(name: str) -> Preset:
    # Imported late, so that commands without a preset start no slower.
    from upcard.documents.presets import find_preset

    return find_preset(name)


_SHOE_OPTIONS: tuple[Decorator, ...] = (
    number_option("--decks", 1, MAX_DECKS, f"Decks in the shoe (default {DEFAULT_GAME.decks})."),
    parsed_option(
        "--shoe",
        _parse_shoe,
        metavar="COUNTS",
        help="In place of --decks: 10 counts with commas (A, 2 to 9, ten-valued) or 13 (A to K), "
        "or named in any order, as in A=4,2=4,...,T=16.",
    ),
    click.option(
        "--seen",
        metavar="CARDS",
        multiple=True,
        help='Other cards that have left the shoe, such as "5 5 K". May be repeated.',
    ),
)
_RULE_OPTIONS: tuple[Decorator, ...] = (
    parsed_option(
        "--preset",
        _parse_preset,
        metavar="NAME",
        help=f"A game's decks and rules: {', '.join(PRESETS)}, or a preset that you have saved. "
        "The other flags override it.",
    ),
    *rule_flags(),
)


def blackjack_options(command: Command) -> Command:
    """Give a command the shoe and rule flags; it receives them as one argument, `game`."""

    @functools.wraps(command)
    def with_game(
        *,
        decks: int | None,
        shoe: Shoe | None,
        seen: tuple[str, ...],
        preset: Preset | None,
        **rest: Any,
    ) -> None:
        base = preset or DEFAULT_GAME
        rules = take_rules(base.rules, rest)
        if shoe is None:
            decks = decks or base.decks
            shoe = Game(decks, rules).shoe
        elif decks is not None:
            raise InputError("give --shoe or --decks, not both")
        command(game=GameFlags(_without_seen(shoe, seen), rules, decks, base.conditions), **rest)

    return with_options(with_game, *_SHOE_OPTIONS, *_RULE_OPTIONS)


def rule_options(command: Command) -> Command:
    """Give a command the rule flags alone; it receives them as one argument, `rules`."""

    @functools.wraps(command)
    def with_rules(*, preset: Preset | None, **rest: Any) -> None:
        rules = take_rules((preset or DEFAULT_GAME).rules, rest)
        command(rules=rules, **rest)

    return with_options(with_rules, *_RULE_OPTIONS)


def with_options(command: Command, *options: Decorator) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def _without_seen(shoe: Shoe, seen: tuple[str, ...]) -> Shoe:
    try:
        return shoe.without(seen)
    except InputError as error:
        raise InputError(f"--seen: {error}") from None
