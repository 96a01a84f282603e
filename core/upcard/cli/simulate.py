"""`upcard simulate`: deal real shoes, and say what flat bets or a ramp win."""

import math
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from upcard.cli import numbers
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
from upcard.cli.options import (
    Decorator,
    json_option,
    number_option,
    parsed_option,
    play_option,
    threads_option,
)
from upcard.cli.output import Report, print_blackjack_json
from upcard.counting import limits, wording
from upcard.counting.game import CountedGame
from upcard.counting.ramp import LARGEST_SUM, LARGEST_UNIT
from upcard.counting.wording import estimate_text
from upcard.errors import InputError
from upcard.figures import percent
from upcard.scripting import find_chart, find_indices

if TYPE_CHECKING:
    from upcard.counting.bankroll import BetAnalysis
    from upcard.counting.tally import Simulation

RAREST_SHOWN = 0.001
_LEAST_RISK_SHOWN = 0.001
# The arguments of `analyze_bets` that shape the best ramp.
_FOR_THE_BEST_RAMP = {"spread": "--spread", "unit": "--unit", "sit_out": "--sit-out"}


def _sum_option(flag: str, highest: float, help: str) -> Decorator:
    parse = partial(numbers.parse_sum, flag=flag, lowest=limits.SMALLEST_SUM, highest=highest)
    return parsed_option(flag, parse, metavar="SUM", help=help)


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
@parsed_option(
    "--bets",
    numbers.parse_bets,
    metavar="RAMP",
    help="Your bets by count, such as 1:10,2:50,4:100. Each holds up to the next count, and the "
    "first below it too. 0 sits out.",
)
@parsed_option(
    "--spread",
    numbers.parse_spread,
    metavar="N",
    help=f"Find the best bets from 1 to N units (default {limits.DEFAULT_SPREAD}).",
)
@_sum_option(
    "--unit",
    LARGEST_UNIT,
    "The smallest of the best bets (default: sized for the bankroll).",
)
@click.option("--sit-out", is_flag=True, default=None, help="The best bets may skip bad counts.")
@_sum_option("--bankroll", LARGEST_SUM, f"The money at risk (default {limits.DEFAULT_BANKROLL:,}).")
@number_option(
    "--rounds-per-hour",
    1,
    limits.MOST_ROUNDS_PER_HOUR,
    f"The pace of the game (default {limits.DEFAULT_ROUNDS_PER_HOUR}).",
)
@threads_option
@scheduler_option
@json_option
def command(
    game: CountedGame,
    rounds: int | None,
    seed: int | None,
    seats: int | None,
    play: str | None,
    indices: int | str | None,
    threads: int | None,
    scheduler: str | None,
    as_json: bool,
    **bet_flags: Any,
) -> None:
    """Deal real shoes, for the edge and variance at each count.

    Bets are flat. Any flag from --bets to --rounds-per-hour adds what a ramp of bets wins and
    risks.
    """
    rounds, seats = rounds or limits.DEFAULT_ROUNDS, seats or 1
    bets = {name: value for name, value in bet_flags.items() if value is not None}
    _check_bets(bets, rounds)
    # Imported late, so that --help does not wait for NumPy.
    from upcard.counting.bankroll import analyze_bets
    from upcard.counting.simulation import Trial, simulate_live

    assumed: list[str] = []
    understood: list[str] = []
    with running("Dealing rounds", threads, scheduler) as (control, executor):
        own = None if play is None else find_chart(play, game.shoe, game.rules, assumed.extend)
        chosen = find_indices(
            0 if indices is None else indices, game, control, threads, own, understood.extend
        )
        trial = Trial(game, chosen, seats, own)
        (simulation,) = simulate_live(
            trial, rounds, seed or 0, control, threads, executor, math.inf
        )
    betting = analyze_bets(simulation, **bets) if bets else None
    if as_json:
        print_blackjack_json(
            {**asdict(simulation), "betting": betting and asdict(betting)}, game.shoe, game.rules
        )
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
    notes = _show_simulation(report, simulation, game)
    if betting:
        notes += _show_bets(report, betting, bets)
    report.footnotes([*notes, ERROR_NOTE], simulation.seconds)


def _check_bets(bets: dict[str, Any], rounds: int) -> None:
    """Before the simulation, so that a mistake wastes no run."""
    for name, flag in _FOR_THE_BEST_RAMP.items():
        if "bets" in bets and name in bets:
            raise InputError(f"give --bets or {flag}, not both: {flag} is for the best bets")
    if bets and rounds < limits.FEWEST_ROUNDS:
        raise InputError(f"to judge bets, --rounds must be at least {limits.FEWEST_ROUNDS:,}")


def _show_simulation(report: Report, simulation: "Simulation", game: CountedGame) -> list[str]:
    edge = partial(estimate_text, percent=True, signed=True)
    share = partial(estimate_text, percent=True)
    report.headline(f"Player's edge with flat bets: {edge(simulation.ev, simulation.ev_error)}")
    report.line(f"Variance: {estimate_text(simulation.variance, simulation.variance_error)}")
    common = [each for each in simulation.by_count if each.frequency >= RAREST_SHOWN]
    report.table(
        [wording.count_kind(game.count).capitalize(), "Frequency", "Edge", "Variance"],
        (
            [
                wording.count_text(each.count),
                share(each.frequency, each.frequency_error),
                edge(each.ev, each.ev_error),
                estimate_text(each.variance, each.variance_error),
            ]
            for each in common
        ),
    )
    wins = [each for each in simulation.net_wins if each.chance >= RAREST_SHOWN]
    report.table(
        ["Net win", "Chance"],
        (
            [f"{each.net:+.4g}" if each.net else "0", share(each.chance, each.chance_error)]
            for each in wins
        ),
    )
    if len(common) + len(wins) == len(simulation.by_count) + len(simulation.net_wins):
        return []
    return [f"Counts and wins rarer than {percent(RAREST_SHOWN, 1)} are only in --json."]


def _show_bets(report: Report, betting: "BetAnalysis", asked: dict[str, Any]) -> list[str]:
    from upcard.counting.bankroll import Verdict

    report.headline(wording.verdict_text(betting.verdict))
    if betting.verdict is Verdict.SITS_OUT:
        return []
    report.table(
        ["Count", "Your bet" if "bets" in asked else "Best bet"],
        zip(_spans(list(betting.bets)), map(_bet, betting.bets.values()), strict=True),
    )
    pace = asked.get("rounds_per_hour", limits.DEFAULT_ROUNDS_PER_HOUR)
    bankroll = _money(asked.get("bankroll", limits.DEFAULT_BANKROLL))
    win = estimate_text(betting.win_per_hour, betting.win_per_hour_error, signed=True)
    rows = [
        ["Win an hour", win],
        ["Standard deviation an hour", _three_digits(betting.sd_per_hour)],
        ["Average bet", _three_digits(betting.average_bet)],
        ["Rounds played", percent(betting.played, 1)],
    ]
    # These three rest on the sign of the win.
    if betting.verdict is not Verdict.TOO_CLOSE:
        rows.append([f"Risk of losing all {bankroll}", _risk(betting.risk_of_ruin)])
    notes = []
    if betting.verdict is Verdict.WINS and betting.n0 and betting.score:
        rows += [["N0", _three_digits(betting.n0)], ["SCORE", _three_digits(betting.score)]]
        notes = [
            "N0 is the number of rounds until the expected win is one standard deviation.",
            "SCORE is the win in 100 rounds, with bets at their best size for 10,000.",
        ]
    report.table([f"At {pace:,} rounds an hour", ""], rows)
    return notes


def _spans(counts: list[int]) -> list[str]:
    """The counts that each step of a ramp covers."""
    if len(counts) == 1:
        return ["any"]
    text = wording.count_text
    ends = [count - 1 for count in counts[1:]]
    middle = (
        text(first) if first == last else f"{text(first)} to {text(last)}"
        for first, last in zip(counts[1:-1], ends[1:], strict=True)
    )
    return [f"{text(ends[0])} or below", *middle, f"{text(counts[-1])} or above"]


def _bet(bet: float) -> str:
    return _money(bet) if bet else "sit out"


def _money(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


def _three_digits(figure: float) -> str:
    return f"{float(f'{figure:.3g}'):,.0f}" if figure >= 100 else f"{figure:#.3g}"


def _risk(risk: float) -> str:
    return (
        percent(risk, 1) if risk >= _LEAST_RISK_SHOWN else f"under {percent(_LEAST_RISK_SHOWN, 1)}"
    )
