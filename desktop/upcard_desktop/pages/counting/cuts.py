"""One game with the cut card at each of many places, from one simulation."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from upcard.blackjack.strategy.own import OwnChart
from upcard.control import Control
from upcard.counting.bankroll import BetAnalysis, Verdict
from upcard.counting.bet_errors import bet_errors
from upcard.counting.game import CountedGame
from upcard.counting.habits import Habits
from upcard.counting.indices import WantedIndices, chosen_indices
from upcard.counting.limits import FEWEST_ROUNDS
from upcard.counting.outlook import bets_of
from upcard.counting.plan import Plan
from upcard.counting.ramp import LARGEST_SUM
from upcard.counting.simulation import Trial, penetrations_live
from upcard.counting.tally import Simulation
from upcard.counting.trips import leaving_as
from upcard.errors import NoValueError

# Cuts are at these fortieths of the shoe.
_PARTS, _FIRST, _LAST = 40, 16, 37
_FEWEST_CUTS = 8
# A usual round needs fewer cards than so many a hand, with some to spare.
_CARDS_A_HAND, _SPARE_CARDS = 3, 4

Simulations = dict[float, Simulation]


class CutsAsked(NamedTuple):
    """All that the simulation depends on."""

    game: CountedGame
    indices: WantedIndices
    seats: int
    chart: OwnChart | None
    habits: Habits
    seed: int

    @classmethod
    def of(
        cls, game: CountedGame, plan: Plan, chart: OwnChart | None, bets: BetAnalysis | None
    ) -> "CutsAsked":
        """`bets` are those at the game's own cut, and are needed only if `leaves_by_bets`."""
        habits = replace(plan.habits, no_mid_shoe_entry=False)
        if bets and leaves_by_bets(plan):
            if bets.verdict is Verdict.SITS_OUT:
                raise NoValueError("these bets sit out every shoe, wherever the cut card is")
            habits = leaving_as(Trial(game, seats=plan.seats, habits=plan.habits), bets).habits
        return cls(game, plan.indices, plan.seats, chart, habits, plan.seed)

    @property
    def deepest(self) -> float:
        """Any deeper, the last round may well run out of cards."""
        hands = self.seats + max(spots for _, spots in self.habits.spots)
        return 1 - (_CARDS_A_HAND * hands + _SPARE_CARDS) / self.game.shoe.size

    @property
    def penetrations(self) -> list[float]:
        """They reach the game's own, however deep, which is among them unless it is 0."""
        own = self.game.penetration
        last = math.floor(max(min(self.deepest * _PARTS, _LAST), own * _PARTS))
        parts = range(max(min(_FIRST, last - _FEWEST_CUTS), 1), last + 1)
        others = (it / _PARTS for it in parts if abs(it - own * _PARTS) > 0.1)
        return sorted(filter(None, (own, *others)))


class Cut(NamedTuple):
    penetration: float
    rounds: int
    bets: BetAnalysis
    # Of the win an hour, counting the luck in the choice of the best bets.
    win_error: float

    @property
    def score(self) -> tuple[float, float] | None:
        """With its error; None unless the bets surely win."""
        score, errors = self.bets.score, bet_errors(self.bets)
        return (score, errors.score) if score and errors else None


def leaves_by_bets(plan: Plan) -> bool:
    """Whether a bet of nothing may end a shoe, which the simulation must know beforehand."""
    sits_out = not all(bet for _, bet in plan.ramp.steps) if plan.ramp else plan.sit_out
    return plan.no_mid_shoe_entry and sits_out


def simulate_cuts(asked: CutsAsked, rounds: int, control: Control) -> Iterator[Simulations]:
    indices = chosen_indices(asked.game, asked.indices, control.within())
    trial = Trial(asked.game, indices, asked.seats, asked.chart, asked.habits)
    return penetrations_live(trial, asked.penetrations, rounds, asked.seed, control)


def rounds_of(simulations: Simulations) -> int:
    return max(each.rounds for each in simulations.values())


def value_cuts(simulations: Simulations, plan: Plan, control: Control) -> list[Cut]:
    """Shallowest first, without any that had too few rounds to judge."""
    # With no mid-shoe entry, the simulation has already left the shoes that are sat out.
    sit_out = plan.sit_out and not plan.no_mid_shoe_entry
    plan = replace(plan, sit_out=sit_out)
    cuts = []
    for penetration, simulation in simulations.items():
        control.check()
        if simulation.rounds >= FEWEST_ROUNDS:
            bets = bets_of(simulation, plan)
            error = _win_error(simulation, plan, bets)
            cuts.append(Cut(penetration, simulation.rounds, bets, error))
    return cuts


def _win_error(simulation: Simulation, plan: Plan, bets: BetAnalysis) -> float:
    """A lucky run also allows bigger bets at one risk, as a bankroll larger by that share does."""
    error = bets.win_per_hour_error
    if plan.ramp or bets.verdict is not Verdict.WINS or not bets.meets_risk:
        return error
    bankroll = min(plan.bankroll * (1 + error / bets.win_per_hour), LARGEST_SUM)
    bolder = bets_of(simulation, replace(plan, bankroll=bankroll, chip=plan.smallest_chip))
    return error + max(bolder.win_per_hour - bets.win_per_hour, 0)
