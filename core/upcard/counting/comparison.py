"""Tables side by side under one plan, and which of them to play."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from upcard.blackjack.rules.game import Game
from upcard.blackjack.rules.presets import Preset
from upcard.blackjack.strategy.own import OwnChart
from upcard.counting.bankroll import SURE, BetAnalysis, Verdict
from upcard.counting.conditions import at_table, conditions_of
from upcard.counting.plan import Plan
from upcard.counting.tally import Simulation

IN_USE = "The table in use"


class Candidate(NamedTuple):
    title: str
    game: Game
    # The user's plan as it would be at this table.
    plan: Plan
    # The user's own, if the plan plays it.
    chart: OwnChart | None
    # None for the table in use, if it is not saved.
    preset: Preset | None
    in_use: bool

    @property
    def assumed(self) -> bool:
        """Whether it has no conditions of its own, and so takes those in force."""
        return self.preset is not None and self.preset.conditions is None


class Standing(NamedTuple):
    """A table with its figures so far, or the reason that it can have none."""

    table: Candidate
    bets: BetAnalysis | None = None
    simulation: Simulation | None = None
    error: str = ""

    @property
    def rounds(self) -> int:
        return self.simulation.rounds if self.simulation else 0


def candidates(
    game: Game, plan: Plan, chart: OwnChart | None, presets: Sequence[Preset]
) -> list[Candidate]:
    """The table in use comes first, unless it is one of those saved with their conditions."""

    def candidate(preset: Preset | None) -> Candidate:
        played = preset.game if preset else game
        conditions = preset.conditions if preset else None
        title, own = preset.title if preset else IN_USE, chart if plan.own_chart else None
        in_use = played == game and conditions in (None, conditions_of(plan))
        return Candidate(title, played, at_table(plan, conditions), own, preset, in_use)

    saved = [*map(candidate, presets)]
    return saved if any(each.in_use for each in saved) else [candidate(None), *saved]


def wins_safely(bets: BetAnalysis) -> bool:
    return bets.verdict is Verdict.WINS and bool(bets.meets_risk)


def leaders(standings: Sequence[Standing]) -> list[Standing]:
    """The table that wins most an hour within the risk, then any that luck could put ahead."""
    judged = [(each, each.bets) for each in standings if each.bets and each.bets.meets_risk]
    judged.sort(key=lambda pair: (not wins_safely(pair[1]), -pair[1].win_per_hour))
    if not judged or not wins_safely(best := judged[0][1]):
        return []
    return [
        each
        for each, bets in judged
        if best.win_per_hour - bets.win_per_hour
        <= SURE * math.hypot(best.win_per_hour_error, bets.win_per_hour_error)
    ]
