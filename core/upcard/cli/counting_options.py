"""What `count` and `simulate` share: their flags, and the lines that say what was asked."""

import functools
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

import click

from upcard.blackjack.rules.wording import summary
from upcard.cli import numbers
from upcard.cli.cluster import check_threads_or_scheduler, cluster_executor
from upcard.cli.options import (
    Command,
    Decorator,
    GameFlags,
    blackjack_options,
    choice_option,
    number_option,
    parsed_option,
    with_options,
)
from upcard.cli.output import Report
from upcard.cli.progress import shown_progress
from upcard.cli.rule_flags import RulesCommand
from upcard.control import Control
from upcard.counting import wording
from upcard.counting.count import MOST_START, Count, Estimate, Rounding
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.illustrious import ILLUSTRIOUS
from upcard.counting.limits import LARGEST_SEED
from upcard.counting.systems import DEFAULT_SYSTEM, SYSTEMS
from upcard.errors import InputError

ERROR_NOTE = "Each ± is one standard error."

_DEFAULT = Count()
_COUNT_OPTIONS = (
    parsed_option(
        "--count",
        numbers.parse_tags,
        metavar="NAME|TAGS",
        help=f"{', '.join(SYSTEMS)}, or 10 tags with commas: A first, then 2 to 9, ten-valued, "
        f"or named in any order, as in A=-1,2=1,... (default {DEFAULT_SYSTEM}).",
    ),
    number_option(
        "--start",
        -MOST_START,
        MOST_START,
        "The running count off the top, for a count that is not divided by the decks left "
        "(default: its usual one).",
    ),
    choice_option(
        "--rounding", Rounding, f"How the count is made whole (default {_DEFAULT.rounding})."
    ),
    choice_option(
        "--estimate",
        Estimate,
        f"How finely the decks left are judged (default {_DEFAULT.estimate}).",
    ),
    parsed_option(
        "--penetration",
        numbers.parse_penetration,
        metavar="SHARE",
        help=f"The share dealt before a shuffle, such as 0.75 or 75% "
        f"(default {DEFAULT_PENETRATION}). 0 shuffles after every round.",
    ),
)


class CountingCommand(RulesCommand):
    """The flags for a depleted shoe stay, unlisted, so that their refusal can say why."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        for option in self.params:
            if isinstance(option, click.Option) and option.name in ("shoe", "seen"):
                option.hidden = True


def counting_options(command: Command) -> Command:
    """Give a command the rule and count flags; it receives them as `game`, and as `table` the
    conditions of its preset, if that has any."""

    @functools.wraps(command)
    def with_count(
        *,
        game: GameFlags,
        count: str | tuple[float, ...] | None,
        start: int | None,
        rounding: Rounding | None,
        estimate: Estimate | None,
        penetration: float | None,
        **rest: Any,
    ) -> None:
        chosen = Count(
            count or _DEFAULT.tags,
            rounding=rounding or _DEFAULT.rounding,
            estimate=estimate or _DEFAULT.estimate,
            start=start,
        )
        command(game=counted_game(game, chosen, penetration), table=game.conditions, **rest)

    return blackjack_options(with_options(with_count, *_COUNT_OPTIONS))


def counted_game(game: GameFlags, count: Count, penetration: float | None) -> CountedGame:
    if game.decks is None or not game.is_full:
        raise InputError("a count starts from a full shoe: give --decks, not --shoe or --seen")
    if penetration is None:
        penetration = game.conditions.penetration if game.conditions else DEFAULT_PENETRATION
    return CountedGame(game.decks, game.rules, count, penetration)


def indices_option(help: str) -> Decorator:
    sets = f" A SET is a file, the name of a saved set, or {ILLUSTRIOUS}."
    return parsed_option("--indices", numbers.parse_indices, metavar="N|all|SET", help=help + sets)


seed_option = number_option(
    "--seed", 0, LARGEST_SEED, "One seed always gives the same result (default 0)."
)


@contextmanager
def running(
    work: str, threads: int | None, scheduler: str | None
) -> Iterator[tuple[Control, Executor | None]]:
    check_threads_or_scheduler(threads, scheduler)
    with cluster_executor(scheduler) as executor, shown_progress(work) as control:
        yield control, executor


def show_game(report: Report, game: CountedGame) -> None:
    count = game.count
    report.line(f"{wording.count_title(count)}: {wording.tags_text(count)}")
    report.line(f"By the {wording.count_options(game)}", "dim")
    dealt = wording.penetration_text(game.penetration)
    report.game(f"{summary(game.rules, game.decks)} · {dealt}", game.rules, game.decks)
