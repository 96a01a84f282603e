"""`upcard simulate`: deal real shoes, and say what flat bets or a ramp win."""

import math
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import click

from upcard.blackjack.rules.presets import Conditions
from upcard.cli.cluster import scheduler_option
from upcard.cli.counter_options import Counter, counter_options
from upcard.cli.counting_options import (
    ERROR_NOTE,
    CountingCommand,
    counting_options,
    indices_option,
    running,
    seed_option,
    show_game,
)
from upcard.cli.options import json_option, number_option, play_option, threads_option
from upcard.cli.output import Report, note, print_blackjack_json
from upcard.cli.progress import shown_progress
from upcard.counting import limits
from upcard.counting.game import CountedGame
from upcard.finding import find_chart, find_indices

if TYPE_CHECKING:
    from upcard.counting.bankroll import BetAnalysis
    from upcard.counting.simulation import Trial
    from upcard.counting.tally import Simulation
    from upcard.counting.trips import Trip


@click.command(
    "simulate",
    CountingCommand,
    epilog="Example: upcard simulate --preset strip --indices 20 --spread 12 --bankroll 10,000",
)
@counting_options
@number_option(
    "--rounds", 1, limits.MOST_ROUNDS, f"Such as 1e9 (default {limits.DEFAULT_ROUNDS:,})."
)
@seed_option
@number_option(
    "--seats",
    1,
    limits.MOST_SEATS,
    f"Players, 1 to {limits.MOST_SEATS} (default 1). You sit last; the others play the best chart.",
)
@play_option
@indices_option("Play the N most valuable indices, or a SET (default 0: the chart alone).")
@counter_options
@threads_option
@scheduler_option
@json_option
def command(
    game: CountedGame,
    table: Conditions | None,
    rounds: int | None,
    seed: int | None,
    seats: int | None,
    play: str | None,
    indices: int | str | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Deal real shoes, for the edge and variance at each count.

    Bets are flat. Any flag from --bets to --trip-goal adds what a ramp of bets wins and risks, and
    the last three of those add a trip's chances. A --preset that is a saved table gives the
    defaults for --penetration, --seats, --unit, --max-bet and --rounds-per-hour.
    """
    rounds, seats = rounds or limits.DEFAULT_ROUNDS, seats or (table.seats if table else 1)
    counter = Counter.of(flags, table)
    counter.habits.check(game, seats)
    counter.check(rounds)
    # Imported late, so that --help does not wait for NumPy.
    from upcard.cli import simulate_report as shown
    from upcard.counting.bankroll import analyze_bets
    from upcard.counting.simulation import Trial, simulate_live

    assumed: list[str] = []
    understood: list[str] = []
    with running("Dealing rounds", threads, scheduler) as (control, executor):
        own = None if play is None else find_chart(play, game.shoe, game.rules, assumed.extend)
        chosen = find_indices(
            0 if indices is None else indices, game, control, threads, own, understood.extend
        )
        trial = Trial(game, chosen, seats, own, counter.habits)
        (simulation,) = simulate_live(
            trial, rounds, seed or 0, control, threads, executor, math.inf
        )
    asked = counter.betting
    betting = analyze_bets(simulation, **asdict(asked)) if asked else None
    trip = _trip(trial, betting, counter, simulation.seed, threads) if betting else None
    cautions = list(shown.cautions(trial, simulation, betting, table))
    if as_json:
        for caution in cautions:
            note(caution)
        answer = _answer(simulation, betting, trip, is_basic=counter.is_basic)
        print_blackjack_json(answer, game.shoe, game.rules)
        return
    report = Report()
    show_game(report, game)
    if own:
        report.line(f"Playing the chart: {own.name}")
    for sentence in assumed:
        report.line(sentence, "dim")
    if understood:
        report.line(f"Playing the indices: {chosen.name}")
    for sentence in understood:
        report.line(sentence, "dim")
    played = len(chosen.open_in(game.rules).indices)
    report.line(
        f"Rounds: {rounds:,} · seats: {seats} · indices: {played} · seed: {simulation.seed}", "dim"
    )
    shown.show_habits(report, trial.habits)
    notes = shown.show_simulation(report, simulation, trial)
    if asked and betting:
        notes += shown.show_bets(report, betting, asked, trial.habits)
        if counter.trip and trip and betting.played:
            notes += shown.show_trip(report, trip, counter.trip, asked)
    for caution in cautions:
        report.line()
        report.line(caution)
    report.footnotes([*notes, ERROR_NOTE], simulation.seconds)


def _trip(
    trial: "Trial", bets: "BetAnalysis", counter: Counter, seed: int, threads: int | None
) -> "Trip | None":
    from upcard.counting.trips import value_trip

    if not (counter.trip and counter.betting):
        return None
    with shown_progress("Playing trips") as control:
        return value_trip(
            trial,
            bets,
            control,
            **asdict(counter.trip),
            risk=counter.betting.risk_accepted,
            rounds_per_hour=counter.betting.rounds_per_hour,
            minutes_to_move=counter.betting.minutes_to_move,
            seed=seed,
            threads=threads,
        )


def _answer(
    simulation: "Simulation", bets: "BetAnalysis | None", trip: "Trip | None", *, is_basic: bool
) -> dict[str, Any]:
    """A line with no habit, limit or trip has no key for one."""
    answer = asdict(replace(simulation, if_left_at=None))
    del answer["if_left_at"]
    answer["betting"] = betting = asdict(bets) if bets else None
    if not is_basic:
        return {**answer, "trip": trip and asdict(trip)}
    del answer["watched"], answer["moves"]
    for each in answer["by_count"]:
        del each["spots"]
    if betting:
        del betting["meets_risk"], betting["bankroll_needed"], betting["leaves_at"]
    return answer
