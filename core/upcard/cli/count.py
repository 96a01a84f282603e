"""`upcard count`: how well a count fits a game, its indices, and how near it comes to perfect."""

import math
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

import click

from upcard.blackjack.rules.quick import quick_note
from upcard.checks import whole_number
from upcard.cli.cluster import scheduler_option
from upcard.cli.counting_options import (
    ERROR_NOTE,
    CountingCommand,
    counting_options,
    indices_option,
    running,
    seed_option,
    show_game,
)
from upcard.cli.options import json_option, parsed_option, threads_option
from upcard.cli.output import Report, edge_text, print_blackjack_json
from upcard.counting import wording
from upcard.counting.deviations import INDEXED
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import IndexPlay
from upcard.counting.limits import MOST_INDICES, MOST_SHOES, RANKING_SPREAD
from upcard.errors import InputError
from upcard.figures import fixed, percent
from upcard.finding import find_indices
from upcard.numbers import number

if TYPE_CHECKING:
    from upcard.counting.analysis import CountAnalysis
    from upcard.counting.ceiling import Capture, CeilingAnalysis
    from upcard.counting.indices import SetWorth

TOP_INDICES = 20


def _parse_shoes(text: str) -> int:
    return whole_number(number(text, MOST_SHOES), "--ceiling", 1, MOST_SHOES)


@click.command(
    "count",
    CountingCommand,
    epilog="Example: upcard count --preset strip --count zen --ceiling 500",
)
@counting_options
@indices_option(
    "Keep only the N most valuable indices, or show what a SET is worth. By default all are kept, "
    f"and the table lists {TOP_INDICES}."
)
@parsed_option(
    "--ceiling",
    _parse_shoes,
    metavar="SHOES",
    help="Value this many random shoes exactly, to see how much of their gain the count captures.",
)
@seed_option
@threads_option
@scheduler_option
@json_option
def command(
    game: CountedGame,
    table: object,
    indices: int | str | None,
    ceiling: int | None,
    seed: int | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """A count's correlations and indices, for any tags and rules."""
    if not ceiling and (seed is not None or scheduler is not None):
        raise InputError("--seed and --scheduler are for the shoes of --ceiling: give that too")
    # Imported late, so that --help does not wait for NumPy.
    from upcard.counting.analysis import value_count
    from upcard.counting.ceiling import ceiling_live
    from upcard.counting.indices import value_set

    sampled = worth = None
    with running("Valuing shoes", threads, scheduler) as (control, executor):
        analysis = value_count(game, control.within(), threads)
        kept = find_indices(MOST_INDICES if indices is None else indices, game, control, threads)
        plays = analysis.indices[: len(kept.indices)]
        if isinstance(indices, str):
            worth = value_set(game, kept, control)
            plays = sorted((it.play for it in worth.lines if it.used), key=lambda it: -it.worth)
        if ceiling:
            (sampled,) = ceiling_live(
                game, kept, ceiling, seed or 0, control, threads, executor, math.inf
            )
    if as_json:
        result = asdict(replace(analysis, indices=plays))
        print_blackjack_json(
            {**result, "ceiling": sampled and asdict(sampled)}, game.shoe, game.rules
        )
        return
    report = Report()
    show_game(report, game)
    report.headline(f"Betting correlation: {fixed(analysis.betting_correlation, 3)}")
    report.line(f"Insurance correlation: {fixed(analysis.insurance_correlation, 3)}", "bold")
    if worth:
        notes = _show_set(report, worth, plays)
    else:
        notes = _show_best(report, analysis, TOP_INDICES if indices is None else len(plays))
    if sampled:
        notes += _show_ceiling(report, sampled, len(plays))
    if note := quick_note(game.rules):
        notes.append(note)
    report.footnotes(notes, analysis.seconds + (sampled.seconds if sampled else 0))


def _show_best(report: Report, analysis: "CountAnalysis", limit: int) -> list[str]:
    shown, found = analysis.indices[:limit], len(analysis.indices)
    if not found:
        report.headline("No play changes with this count")
    if not shown:
        return []
    report.headline(f"Indices, the most valuable first ({len(shown)} of {found})")
    more = ["--indices all lists every index."] if len(shown) < found else []
    return [_show_indices(report, shown), *more]


def _show_set(report: Report, worth: "SetWorth", plays: list[IndexPlay]) -> list[str]:
    report.headline(f"{worth.chosen.name}: worth {edge_text(worth.gain)} a round")
    report.line(f"As many of the best indices: {edge_text(worth.gain_of_as_many)}")
    report.line(f"Every index: {edge_text(worth.gain_of_all)}")
    return [_show_indices(report, plays)]


def _show_indices(report: Report, plays: list[IndexPlay]) -> str:
    """Returns the note that explains the table."""
    report.table(
        ["Play", "When", "Otherwise", "Worth", "With flat bets"],
        (
            [
                wording.index_play(play) + "*" * bool(play.comes_first),
                *(wording.index_when(play), wording.index_otherwise(play)),
                *(edge_text(play.worth), edge_text(play.flat_worth)),
            ]
            for play in plays
        ),
    )
    firsts = [it.value for it in INDEXED if any(it in play.comes_first for play in plays)]
    if firsts:
        report.line(f"* A {' or a '.join(firsts)} comes first, where one is called for.", "dim")
    return (
        "Worth is an estimate of the gain in a round, as a share of the smallest bet, "
        f"spreading 1 to {RANKING_SPREAD}."
    )


def _show_ceiling(report: Report, ceiling: "CeilingAnalysis", indices: int) -> list[str]:
    report.headline(
        f"Beside knowing every card (shoes: {len(ceiling.shoes):,}, indices: {indices}, "
        f"seed: {ceiling.seed})"
    )
    notes = []
    if ceiling.betting and ceiling.play:
        report.table(
            ["Gain a round", "Every card known", "This count", "Captured"],
            [
                ["Betting", *_capture_cells(ceiling.betting)],
                ["Play", *_capture_cells(ceiling.play)],
            ],
        )
        notes += [
            "Betting is 1 on good shoes and nothing on the rest. Play is with flat bets.",
            ERROR_NOTE,
        ]
        if ceiling.betting.share is not None and ceiling.betting.share_error is None:
            notes.append("An error shown as ? needs more shoes: give --ceiling more.")
    else:
        report.line("That is too few shoes to tell: give --ceiling more.")
    if ceiling.skipped:
        notes.append(f"Shoes left out because their cards could run out: {ceiling.skipped:,}.")
    return notes


def _capture_cells(capture: "Capture") -> list[str]:
    gains = [
        wording.estimate_text(capture.perfect, capture.perfect_error, percent=True, signed=True),
        wording.estimate_text(capture.counted, capture.counted_error, percent=True, signed=True),
    ]
    if capture.share is None:
        return [*gains, "nothing to gain"]
    if capture.share_error is None:
        return [*gains, f"{percent(capture.share, 0)} ± ?"]
    return [*gains, wording.estimate_text(capture.share, capture.share_error, percent=True)]
