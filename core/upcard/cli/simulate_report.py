"""What `simulate` prints for a person: the results by count, the bets and the trip."""

import math
from collections.abc import Iterator
from functools import partial

from upcard.blackjack.rules.presets import Conditions
from upcard.cli.counter_options import Betting, TripFlags
from upcard.cli.output import Report
from upcard.counting import wording
from upcard.counting.bankroll import BetAnalysis, Verdict
from upcard.counting.habits import Habits
from upcard.counting.simulation import Trial
from upcard.counting.tally import Simulation
from upcard.counting.trips import Trip
from upcard.counting.wording import estimate_text
from upcard.figures import percent

RAREST_SHOWN = 0.001
_LEAST_RISK_SHOWN = 0.001


def show_habits(report: Report, habits: Habits) -> None:
    if text := " · ".join(_habit_phrases(habits)):
        report.line(text[0].upper() + text[1:], "dim")


def _habit_phrases(habits: Habits) -> Iterator[str]:
    counts, spots = map(list, zip(*habits.spots, strict=True))
    if len(spots) > 1:
        steps = zip(spots, _spans(counts), strict=True)
        yield "spots: " + ", ".join(f"{number} at {span}" for number, span in steps)
    elif spots != [1]:
        yield f"spots: {spots[0]}"
    if habits.enter_at is not None:
        yield f"watching until {wording.count_text(habits.enter_at)}"
    if habits.leave_at is not None:
        yield f"leaving at {wording.count_text(habits.leave_at)}"
    if habits.no_mid_shoe_entry:
        yield "no mid-shoe entry"
    if habits.ace_side_count:
        yield "betting by the count adjusted for aces"


def cautions(
    trial: Trial, simulation: Simulation, bets: BetAnalysis | None, table: Conditions | None
) -> Iterator[str]:
    """What has an answer, but may not be what was meant."""
    game, habits = trial.game, trial.habits
    sums = list(bets.bets.values()) if bets else []
    if trial.seats == 1 and (simulation.watched or (0 in sums and not habits.no_mid_shoe_entry)):
        yield (
            "With nobody else at the table, no cards would be dealt while you watch or sit out. "
            "These figures assume that someone plays in your place; --seats adds players."
        )
    first = game.count.whole(game.start, game.shoe.size)
    if habits.leave_at is not None and habits.leave_at >= first:
        yield (
            f"A fresh shoe's count is {wording.count_text(first)}, which is not above --leave-at, "
            "so many shoes are left after one round."
        )
    if table and table.minimum and any(0 < bet < table.minimum for bet in sums):
        yield f"Some bets are under the saved table's minimum, {_money(table.minimum)}."
    if table and table.maximum and any(bet > table.maximum for bet in sums):
        yield f"Some bets are over the saved table's maximum, {_money(table.maximum)}."


def show_simulation(report: Report, simulation: Simulation, trial: Trial) -> list[str]:
    if not simulation.by_count:
        report.headline("No round was played: the count never reached that of --enter-at.")
        return []
    edge = partial(estimate_text, percent=True, signed=True)
    share = partial(estimate_text, percent=True)
    report.headline(f"Player's edge with flat bets: {edge(simulation.ev, simulation.ev_error)}")
    report.line(f"Variance: {estimate_text(simulation.variance, simulation.variance_error)}")
    if simulation.watched:
        report.line(f"Rounds watched, and left out below: {percent(simulation.watched, 1)}")
    if simulation.moves:
        report.line(f"Moves to a fresh shoe in 100 rounds: {_three_digits(100 * simulation.moves)}")
    common = [each for each in simulation.by_count if each.frequency >= RAREST_SHOWN]
    report.table(
        [wording.count_kind(trial.game.count).capitalize(), "Frequency", "Edge", "Variance"],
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
    notes = []
    if any(each.spots > 1 for each in simulation.by_count):
        notes.append("Edges, variances and net wins are the whole round's, for 1 on each spot.")
    if len(common) + len(wins) < len(simulation.by_count) + len(simulation.net_wins):
        notes.append(f"Counts and wins rarer than {percent(RAREST_SHOWN, 1)} are only in --json.")
    return notes


def show_bets(report: Report, betting: BetAnalysis, asked: Betting, habits: Habits) -> list[str]:
    report.headline(_verdict(betting, asked))
    if betting.verdict is Verdict.SITS_OUT:
        return []
    if asked.max_bet:
        spread = f", and to a spread of {asked.spread:,}" if asked.spread else ""
        report.line(f"Bets are held to {_money(asked.max_bet)}{spread}.", "dim")
    whose = "Your bet" if asked.bets else "Best bet"
    report.table(
        ["Count", whose + " on each spot" * any(spots > 1 for _, spots in habits.spots)],
        zip(_spans(list(betting.bets)), map(_bet, betting.bets.values()), strict=True),
    )
    if betting.leaves_at is not None:
        report.line(f"At {wording.count_text(betting.leaves_at)} you leave for a fresh shoe.")
    moves = habits.leave_at is not None or betting.leaves_at is not None
    pace, bankroll = asked.rounds_per_hour, _money(asked.bankroll)
    win = estimate_text(betting.win_per_hour, betting.win_per_hour_error, signed=True)
    rows = [
        ["Win an hour", win],
        ["Standard deviation an hour", _three_digits(betting.sd_per_hour)],
        ["Average bet", _three_digits(betting.average_bet)],
        ["Time spent playing" if moves else "Rounds played", percent(betting.played, 1)],
    ]
    # These three rest on the sign of the win.
    if betting.verdict is not Verdict.TOO_CLOSE:
        rows.append([f"Risk of losing all {bankroll}", _risk(betting.risk_of_ruin)])
    notes = []
    if betting.verdict is Verdict.WINS and betting.n0 and betting.score:
        rows += [["N0", _three_digits(betting.n0)], ["SCORE", _three_digits(betting.score)]]
        if betting.bankroll_needed:
            needed = _rounded_up(betting.bankroll_needed)
            rows.append([f"Bankroll for a risk of {_accepted(asked)}", needed])
        notes = [
            "N0 is the number of rounds until the expected win is one standard deviation.",
            "SCORE is the win in 100 rounds, with bets at their best size for 10,000.",
        ]
    if moves:
        notes.append(f"Each move to a fresh shoe is charged {asked.minutes_to_move:g} min.")
    report.table([f"At {pace:,} rounds an hour", ""], rows)
    return notes


def _verdict(betting: BetAnalysis, asked: Betting) -> str:
    verdict = wording.verdict_text(betting.verdict)
    if betting.meets_risk is not False:
        return verdict
    who = "These bets do not" if asked.bets else "No bets within these limits"
    missed = f"{who} keep the risk of ruin to {_accepted(asked)} with {_money(asked.bankroll)}"
    if betting.verdict is Verdict.WINS and betting.bankroll_needed:
        which = "they" if asked.bets else "the safest, below,"
        return f"{missed}: {which} need a bankroll of {_rounded_up(betting.bankroll_needed)}."
    if betting.verdict is Verdict.LOSES:
        return f"{verdict} No bankroll keeps the risk of ruin to {_accepted(asked)}."
    return f"{verdict} So far, {missed[0].lower()}{missed[1:]}."


def show_trip(report: Report, trip: Trip, asked: TripFlags, betting: Betting) -> list[str]:
    chance, loss = partial(estimate_text, percent=True), _money(asked.loss)
    report.headline(
        f"Chance of losing {loss} on a {asked.hours:,g}-hour trip: "
        f"{chance(trip.loses, trip.loses_error)}"
    )
    rows = [["Ends ahead", chance(trip.ends_ahead, trip.ends_ahead_error)]]
    if asked.goal and trip.reaches_goal is not None:
        reaches = chance(trip.reaches_goal, trip.reaches_goal_error)
        rows.append([f"Is ever {_money(asked.goal)} ahead", reaches])
    needed = "too small a risk to judge"
    if trip.bankroll_needed is not None:
        needed = estimate_text(trip.bankroll_needed, trip.bankroll_needed_error)
    rows.append([f"Money to bring for a risk of {_accepted(betting)}", needed])
    report.table([f"Of {trip.trips:,} trips played out", ""], rows)
    return [f"A trip ends as soon as it is {loss} behind. Its bets are never resized."]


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
    return f"{float(f'{figure:.3g}'):,.0f}" if figure >= 100 else f"{figure:#.3g}".rstrip(".")


def _risk(risk: float) -> str:
    return (
        percent(risk, 1) if risk >= _LEAST_RISK_SHOWN else f"under {percent(_LEAST_RISK_SHOWN, 1)}"
    )


def _accepted(asked: Betting) -> str:
    return f"{asked.risk_accepted * 100:.4g}%"


def _rounded_up(bankroll: float) -> str:
    """To three digits. Up, so that the sum shown is enough."""
    step = max(10.0 ** (math.floor(math.log10(bankroll)) - 2), 0.01)
    return _money(math.ceil(bankroll / step) * step)
