"""Everything in a game's report, worked out to the end. It touches no widget."""

from collections import deque
from typing import NamedTuple

from upcard.blackjack.rules.game import Game
from upcard.blackjack.strategy.chart import value_chart
from upcard.blackjack.strategy.layout import View
from upcard.blackjack.strategy.own import OwnChart
from upcard.blackjack.strategy.played import played_strategy, value_played
from upcard.control import Control
from upcard.counting.bankroll import BetAnalysis, Verdict
from upcard.counting.game import CountedGame
from upcard.counting.index_plays import IndexPlay, index_plays
from upcard.counting.outlook import bets_of, trial_of, trip_of
from upcard.counting.plan import Plan
from upcard.counting.tally import Simulation
from upcard.counting.trips import Trip
from upcard.errors import InputError
from upcard.exports.strategy_tables import ChartedGame
from upcard_desktop.exports.chart_sheet import ChartSheet
from upcard_desktop.exports.index_notes import with_count, with_indices
from upcard_desktop.pages.counting.cuts import (
    Cut,
    CutsAsked,
    Simulations,
    simulate_cuts,
    value_cuts,
)


class ReportAsked(NamedTuple):
    game: CountedGame
    plan: Plan
    # The user's chart, if the counter plays it.
    chart: OwnChart | None
    split_note: str
    # Each has all the plan's rounds. Without `by_cut`, those are simulated.
    simulation: Simulation
    by_cut: Simulations | None


class ReportFacts(NamedTuple):
    asked: ReportAsked
    sheet: ChartSheet
    indices: list[IndexPlay]
    bets: BetAnalysis
    # Or why there is none.
    trip: Trip | str
    # None if no round is played.
    cuts_asked: CutsAsked | None
    cuts: list[Cut]


def find_facts(asked: ReportAsked, control: Control) -> ReportFacts:
    game, plan, own, _, simulation, by_cut = asked
    shoe, rules, quiet = game.shoe, game.rules, control.within()
    trial, bets = trial_of(Game(game.decks, rules), plan, own, quiet), bets_of(simulation, plan)
    charted = ChartedGame(value_chart(shoe, rules, quiet), shoe, rules)
    chart = played_strategy(shoe, rules, own)
    sheet = ChartSheet(charted, View.TOTALS, value_played(shoe, rules, own, quiet) if own else None)
    sheet = with_indices(with_count(sheet, plan, game), trial.indices, chart, "")
    plays = list(index_plays(trial.indices.open_in(rules), chart, rules))
    if bets.verdict is Verdict.SITS_OUT:
        return ReportFacts(asked, sheet, plays, bets, "no round is played", None, [])
    try:
        trip: Trip | str = trip_of(trial, bets, plan, control.within(0, 0.25))
    except InputError as error:
        trip = str(error)
    cuts_asked = CutsAsked.of(game, plan, own, bets)
    if by_cut is None:
        (by_cut,) = deque(simulate_cuts(cuts_asked, plan.rounds, control.within(0.25, 1)), 1)
    return ReportFacts(asked, sheet, plays, bets, trip, cuts_asked, value_cuts(by_cut, plan, quiet))
