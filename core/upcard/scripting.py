"""The public functions that take a chart, indices, a bet or a log by name."""

import math
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game, check_game
from upcard.blackjack.strategy.chart import ChartAnalysis, value_chart
from upcard.blackjack.strategy.played import value_played
from upcard.checks import int_if_whole
from upcard.control import Control
from upcard.counting.count import Count, as_count
from upcard.counting.game import DEFAULT_PENETRATION, CountedGame
from upcard.counting.habits import Habits, checked_spots, counts_aces
from upcard.counting.limits import (
    ALL_INDICES,
    DEFAULT_BANKROLL,
    DEFAULT_MINUTES_TO_MOVE,
    DEFAULT_ROUNDS,
    DEFAULT_ROUNDS_PER_HOUR,
    DEFAULT_SHOES,
    DEFAULT_TRIP_HOURS,
    KELLY_RISK,
)
from upcard.counting.ramp import Ramp
from upcard.counting.systems import DEFAULT_SYSTEM
from upcard.errors import InputError
from upcard.finding import Named, find_chart, find_indices, find_side_bet
from upcard.notation import described
from upcard.shoe import MAX_DECKS, Shoe
from upcard.side_bets.limits import DEFAULT_SAMPLES
from upcard.text import read_text

# NumPy, the shelves and the readers are imported late: the best chart needs none of them.
if TYPE_CHECKING:
    from upcard.blackjack.table import Sitting
    from upcard.blackjack.table.log_review import LogReview
    from upcard.counting.ceiling import CeilingAnalysis
    from upcard.counting.simulation import Trial
    from upcard.counting.tally import Simulation
    from upcard.counting.trips import Trip
    from upcard.side_bets.counting import SideBetCount
    from upcard.side_bets.odds import SideBetAnalysis


def analyze_chart(
    shoe: Shoe, rules: Rules, *, play: Named | None = None, threads: int | None = None
) -> ChartAnalysis:
    """The best total-dependent chart for this shoe, every two-card hand, and the edge of each.

    To `play` a chart of your own adds its edge and its mistakes. It is a file, the name of a saved
    chart, "mimic-dealer" or "never-bust".
    """
    own = None if play is None else find_chart(play, shoe, rules)
    chart = value_chart(shoe, rules, Control(), threads)
    return chart.with_played(value_played(shoe, rules, own, Control())) if own else chart


def simulate(
    decks: int,
    rules: Rules,
    count: Count | str | Iterable[float] = DEFAULT_SYSTEM,
    *,
    rounds: float = DEFAULT_ROUNDS,
    seed: int = 0,
    penetration: float = DEFAULT_PENETRATION,
    seats: int = 1,
    indices: int | Named = 0,
    play: Named | None = None,
    spots: int | Mapping[int, int] = 1,
    enter_at: int | None = None,
    leave_at: int | None = None,
    no_mid_shoe_entry: bool = False,
    side_count: str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
) -> "Simulation":
    """Deal real shoes with flat bets, playing the best chart, or the one to `play`, and `indices`.

    Those are the most valuable so many, "all", "illustrious-18", a file, or a saved set's name.
    A seed gives the same result on any number of threads, and on any executor.
    """
    trial = _trial(
        decks,
        rules,
        count,
        threads,
        penetration=penetration,
        seats=seats,
        indices=indices,
        play=play,
        spots=spots,
        enter_at=enter_at,
        leave_at=leave_at,
        no_mid_shoe_entry=no_mid_shoe_entry,
        side_count=side_count,
    )
    return _simulated(trial, rounds, seed, threads, executor)


def analyze_trip(
    decks: int,
    rules: Rules,
    count: Count | str | Iterable[float] = DEFAULT_SYSTEM,
    *,
    bets: Mapping[int, float],
    hours: float = DEFAULT_TRIP_HOURS,
    loss: float = DEFAULT_BANKROLL,
    goal: float | None = None,
    risk: float = KELLY_RISK,
    rounds_per_hour: int = DEFAULT_ROUNDS_PER_HOUR,
    minutes_to_move: float = DEFAULT_MINUTES_TO_MOVE,
    rounds: float = DEFAULT_ROUNDS,
    seed: int = 0,
    threads: int | None = None,
    executor: Executor | None = None,
    **playing: Any,
) -> "Trip":
    """The chances of losing `loss`, or of winning `goal`, in so many hours of making `bets`.

    It takes every keyword of `simulate`, which it runs first for the mean win.
    """
    from upcard.counting.bankroll import analyze_bets
    from upcard.counting.trips import value_trip

    ramp, trial = Ramp.of(bets), _trial(decks, rules, count, threads, **playing)
    judged = analyze_bets(
        _simulated(trial, rounds, seed, threads, executor),
        dict(ramp.steps),
        rounds_per_hour=rounds_per_hour,
        minutes_to_move=minutes_to_move,
    )
    return value_trip(
        trial,
        judged,
        Control(),
        hours=hours,
        loss=loss,
        goal=goal,
        risk=risk,
        rounds_per_hour=rounds_per_hour,
        minutes_to_move=minutes_to_move,
        seed=seed,
        threads=threads,
    )


def _trial(
    decks: int,
    rules: Rules,
    count: object,
    threads: int | None,
    *,
    penetration: float = DEFAULT_PENETRATION,
    seats: int = 1,
    indices: int | Named = 0,
    play: Named | None = None,
    spots: object = 1,
    side_count: str | None = None,
    **entry: Any,
) -> "Trial":
    from upcard.counting.simulation import Trial

    game = CountedGame(decks, rules, as_count(count), penetration)
    own = None if play is None else find_chart(play, game.shoe, rules)
    habits = Habits(checked_spots(spots), ace_side_count=counts_aces(side_count), **entry)
    return Trial(game, find_indices(indices, game, Control(), threads, own), seats, own, habits)


def _simulated(
    trial: "Trial", rounds: float, seed: int, threads: int | None, executor: Executor | None
) -> "Simulation":
    from upcard.counting.simulation import simulate_live

    whole = int_if_whole(rounds)
    (last,) = simulate_live(trial, whole, seed, Control(), threads, executor, math.inf)
    return last


def analyze_ceiling(
    decks: int,
    rules: Rules,
    count: Count | str | Iterable[float] = DEFAULT_SYSTEM,
    *,
    shoes: int = DEFAULT_SHOES,
    seed: int = 0,
    penetration: float = DEFAULT_PENETRATION,
    indices: int | Named = ALL_INDICES,
    threads: int | None = None,
    executor: Executor | None = None,
) -> "CeilingAnalysis":
    """Value shoes at random depths exactly, and compare the count with knowing every card."""
    from upcard.counting.ceiling import ceiling_live

    game, control = CountedGame(decks, rules, as_count(count), penetration), Control()
    chosen = find_indices(indices, game, control, threads)
    (last,) = ceiling_live(game, chosen, shoes, seed, control, threads, executor, math.inf)
    return last


def analyze_side_bet(
    shoe: Shoe, rules: Rules, bet: Named, *, pays: Iterable[float] | None = None
) -> "SideBetAnalysis":
    """The exact odds of a side bet before the deal.

    `bet` is a shipped one's id, a file or a saved bet's name. `pays` replace its pays, in order.
    """
    from upcard.side_bets.odds import value_side_bet

    return value_side_bet(shoe, rules, find_side_bet(bet, pays))


def count_side_bet(
    decks: int,
    rules: Rules,
    bet: Named,
    *,
    pays: Iterable[float] | None = None,
    tags: Iterable[float] | None = None,
    samples: float = DEFAULT_SAMPLES,
    seed: int = 0,
    penetration: float = DEFAULT_PENETRATION,
    late_round: bool = False,
    seats: int = 1,
    threads: int | None = None,
    executor: Executor | None = None,
) -> "SideBetCount":
    """What counting wins on a side bet, from its exact edge before so many simulated rounds.

    Without `tags` it finds the best small ones. `late_round` deals one more after the cut card.
    """
    from upcard.side_bets.counting import count_side_bet_live

    (last,) = count_side_bet_live(
        CountedGame(decks, rules, Count(), penetration),
        find_side_bet(bet, pays),
        int_if_whole(samples),
        seed,
        Control(),
        tags=tags,
        seats=seats,
        late_round=late_round,
        threads=threads,
        executor=executor,
        interval=math.inf,
    )
    return last


def review_log(shoe: Shoe, rules: Rules, log: Named | Iterable[str]) -> "LogReview":
    """What each decision in a log cost, and how much of its result was luck.

    `log` is a file or its lines. It starts from `shoe`, which a line "shuffle" restores.
    """
    from upcard.blackjack.table.log_review import summed_up
    from upcard.blackjack.table.review import review_rounds

    check_game(shoe, rules)
    if isinstance(log, str) and "\n" in log:
        text = log
    elif isinstance(log, str | os.PathLike):
        text = read_text(Path(log))
    else:
        lines = list(log) if isinstance(log, Iterable) else [log]
        if not all(isinstance(line, str) for line in lines):
            raise InputError(f"log must be a file or its lines, not {described(log)}")
        text = "\n".join(line.rstrip("\r\n") for line in lines)
    return summed_up(review_rounds(logged_rounds(text, shoe, rules, shoe), Control()))


def logged_rounds(text: str, first: Shoe, rules: Rules, shuffled: Shoe) -> list["Sitting"]:
    from upcard.blackjack.table import Table
    from upcard.readers.shoe_log import LogReader, pack_of

    game = Game(min(max(shuffled.origin.decks, 1), MAX_DECKS), rules)
    table = Table(start=pack_of(first, game), suited=first.origin.suited)
    return list(LogReader(game, table, pack_of(shuffled, game)).rounds(text))
