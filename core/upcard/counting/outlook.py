"""A plan carried out at one game: what to simulate, what its bets win, and a trip's chances."""

from typing import NamedTuple

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.quick import quick_rules
from upcard.blackjack.strategy.own import OwnChart
from upcard.control import Control
from upcard.counting.bankroll import BetAnalysis, analyze_bets
from upcard.counting.indices import chosen_indices
from upcard.counting.plan import Plan
from upcard.counting.simulation import Trial
from upcard.counting.tally import Simulation
from upcard.counting.trips import Trip, value_trip


def trial_of(game: Game, plan: Plan, own: OwnChart | None, control: Control) -> Trial:
    counted = plan.game(game.decks, quick_rules(game.rules))
    indices = chosen_indices(counted, plan.indices, control)
    return Trial(counted, indices, plan.seats, own if plan.own_chart else None, plan.habits)


def bets_of(simulation: Simulation, plan: Plan) -> BetAnalysis:
    return analyze_bets(
        simulation,
        dict(plan.ramp.steps) if plan.ramp else None,
        bankroll=plan.bankroll,
        spread=plan.spread,
        sit_out=plan.sit_out,
        unit=plan.unit,
        rounds_per_hour=plan.rounds_per_hour,
        max_bet=plan.max_bet,
        chip=plan.smallest_chip,
        risk=plan.risk,
        minutes_to_move=plan.minutes_to_move,
    )


class IdleTime(NamedTuple):
    """The shares of all the time that are spent with no bet out."""

    watching: float
    moving: float
    sitting_out: float


def idle_time(simulation: Simulation, bets: BetAnalysis, plan: Plan) -> IdleTime:
    if simulation.if_left_at and bets.leaves_at is not None:
        simulation = simulation.if_left_at.get(bets.leaves_at, simulation)
    at_tables = 1 / (1 + simulation.moves * plan.minutes_to_move * plan.rounds_per_hour / 60)
    watching = simulation.watched * at_tables
    return IdleTime(watching, 1 - at_tables, max(at_tables - watching - bets.played, 0))


def trip_of(trial: Trial, bets: BetAnalysis, plan: Plan, control: Control) -> Trip:
    return value_trip(
        trial,
        bets,
        control,
        hours=plan.trip_hours,
        loss=plan.trip_loss or plan.bankroll,
        goal=plan.trip_goal,
        risk=plan.risk,
        rounds_per_hour=plan.rounds_per_hour,
        minutes_to_move=plan.minutes_to_move,
        seed=plan.seed,
    )
