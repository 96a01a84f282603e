"""The options that commands share."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

import click

from upcard.blackjack.rules import (
    MOST_HANDS,
    Double,
    Peek,
    Rules,
    SplitStrategy,
    Surrender,
    wording,
)
from upcard.blackjack.rules.presets import DEFAULT_GAME, PRESETS, Preset
from upcard.blackjack.rules.rule import payout_odds
from upcard.checks import Choice, choice, whole_number
from upcard.errors import InputError
from upcard.notation import described, words_of
from upcard.shoe import MAX_DECKS, Shoe
from upcard.threads import MOST_THREADS

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


@dataclass(frozen=True, slots=True)
class Game:
    """What the blackjack options add up to."""

    shoe: Shoe
    rules: Rules
    # None when the shoe was given as counts.
    decks: int | None

    @property
    def summary(self) -> str:
        return wording.summary(self.rules, self.decks)


def parsed_option(flag: str, parse: Callable[[str], object], **settings: Any) -> Decorator:
    """An option whose text goes through `parse`; an option left out is None."""

    def callback(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
        return None if text is None else parse(text)

    return click.option(flag, callback=callback, **settings)


def number_option(flag: str, lowest: int, highest: int, help: str) -> Decorator:
    def parse(text: str) -> int:
        return whole_number(_number_or_text(text), flag, lowest, highest)

    return parsed_option(flag, parse, metavar="N", help=help)


def choice_option(flag: str, kind: type[Choice], help: str) -> Decorator:
    return parsed_option(
        flag, lambda text: choice(kind, text, flag), metavar="|".join(kind), help=help
    )


json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, at full precision, in place of tables."
)
threads_option = number_option(
    "--threads", 1, MOST_THREADS, "Threads to compute on (default: one a core)."
)


def _switch(name: str, help: str) -> Decorator:
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


def _number_or_text(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text


def _parse_shoe(text: str) -> Shoe:
    counts: list[Any] = [_number_or_text(word) for word in words_of(text.strip("[]() "))]
    return Shoe.from_counts(counts)


def _parse_preset(name: str) -> Preset:
    # Imported late, so that commands without a preset start no slower.
    from upcard.files.presets import find_preset

    return find_preset(name)


def _parse_payout(text: str) -> float:
    try:
        win, *stake = map(float, re.split("[:/]|to", text, maxsplit=1))
        return Rules(blackjack_payout=win / stake[0] if stake else win).blackjack_payout
    except (ValueError, ZeroDivisionError):
        raise InputError(
            f"--blackjack-payout must be a number from 1 to 3, "
            f"or odds such as 3:2, not {described(text)}"
        ) from None


_STRATEGIES = "; ".join(f"{name}: {note}" for name, note in wording.SPLIT_STRATEGY_NOTES.items())
_DEFAULT = DEFAULT_GAME.rules

_SHOE_OPTIONS: tuple[Decorator, ...] = (
    number_option("--decks", 1, MAX_DECKS, f"Decks in the shoe (default {DEFAULT_GAME.decks})."),
    parsed_option(
        "--shoe",
        _parse_shoe,
        metavar="COUNTS",
        help="In place of --decks: 10 counts with commas (A, 2 to 9, ten-valued) or 13 (A to K).",
    ),
    click.option(
        "--seen",
        metavar="CARDS",
        multiple=True,
        help='Other cards that have left the shoe, such as "5 5 K". May be repeated.',
    ),
)
# Every rule starts as None, so that only the flags that were typed override a preset.
_RULE_OPTIONS: tuple[Decorator, ...] = (
    parsed_option(
        "--preset",
        _parse_preset,
        metavar="NAME",
        help=f"A game's decks and rules: {', '.join(PRESETS)}, or a preset that you have saved. "
        "The other flags override it.",
    ),
    _switch("hit-soft-17", "The dealer hits soft 17 (H17)."),
    choice_option(
        "--peek",
        Peek,
        f"The up cards under which the dealer checks for blackjack (default {_DEFAULT.peek}).",
    ),
    parsed_option(
        "--blackjack-payout",
        _parse_payout,
        metavar="ODDS",
        help=f"Such as 6:5 or 1.2 (default {payout_odds(_DEFAULT.blackjack_payout)}).",
    ),
    choice_option("--double", Double, f"The totals that may double (default {_DEFAULT.double})."),
    _switch("double-after-split", "Split hands may double (DAS)."),
    number_option(
        "--max-hands",
        1,
        MOST_HANDS,
        f"The most hands a pair can become, 1 to {MOST_HANDS} (default {_DEFAULT.max_hands}).",
    ),
    _switch("resplit-aces", "Aces may be split again (RSA)."),
    _switch("hit-split-aces", "Split aces play like any split hand (HSA)."),
    choice_option(
        "--surrender", Surrender, f"When surrender is offered (default {_DEFAULT.surrender})."
    ),
    choice_option(
        "--split-strategy",
        SplitStrategy,
        f"How split hands are played. {_STRATEGIES} (default {_DEFAULT.split_strategy}).",
    ),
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
        rules = _take_rules(base, rest)
        if shoe is None:
            decks = decks or base.decks
            shoe = Shoe.decks(decks)
        elif decks is not None:
            raise InputError("give --shoe or --decks, not both")
        command(game=Game(_without_seen(shoe, seen), rules, decks), **rest)

    return with_options(with_game, *_SHOE_OPTIONS, *_RULE_OPTIONS)


def rule_options(command: Command) -> Command:
    """Give a command the rule flags alone; it receives them as one argument, `rules`."""

    @functools.wraps(command)
    def with_rules(*, preset: Preset | None, **rest: Any) -> None:
        rules = _take_rules(preset or DEFAULT_GAME, rest)
        command(rules=rules, **rest)

    return with_options(with_rules, *_RULE_OPTIONS)


def with_options(command: Command, *options: Decorator) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def _take_rules(base: Preset, arguments: dict[str, Any]) -> Rules:
    flags = {field.name: arguments.pop(field.name, None) for field in fields(Rules)}
    return replace(base.rules, **{name: flag for name, flag in flags.items() if flag is not None})


def _without_seen(shoe: Shoe, seen: tuple[str, ...]) -> Shoe:
    try:
        return shoe.without(seen)
    except InputError as error:
        raise InputError(f"--seen: {error}") from None
