"""The results of counting as tables. Give each the setting that it was computed for."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from upcard.blackjack.strategy.own import OwnChart
from upcard.cards import Value
from upcard.counting import wording
from upcard.counting.deviations import IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.habits import ONE_SPOT, Habits
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.documents.index_sets import saved_set
from upcard.documents.models import to_plain
from upcard.exports.game_context import game_context
from upcard.exports.strategy_tables import hand_cell
from upcard.exports.tables import Described, ExportTable, Field

# Their modules load NumPy.
if TYPE_CHECKING:
    from upcard.counting.analysis import CountAnalysis
    from upcard.counting.bankroll import BetAnalysis
    from upcard.counting.ceiling import CeilingAnalysis
    from upcard.counting.indices import SetWorth
    from upcard.counting.tally import Simulation
    from upcard.counting.trips import Trip

_Context = dict[str, Field | Described]


class Setting(NamedTuple):
    game: CountedGame
    # The count's name.
    title: str
    # The user's set, or how many of the most valuable indices are played, at most.
    indices: int | IndexSet = 0
    seats: int = 1
    # The counter's, if it is not the best.
    chart: OwnChart | None = None
    habits: Habits = Habits()


def indices_table(analysis: "CountAnalysis", setting: Setting) -> ExportTable:
    columns = ("up", "action", "count", "at_or_above", "worth", "flat_worth")
    return ExportTable(
        title="Indices",
        context={
            **_fields(analysis, ("betting_correlation", "insurance_correlation")),
            **_count_context(setting),
            **_ignored_context(setting),
        },
        columns=["rank", "hand", *columns, "in_words"],
        rows=[
            [rank, hand_cell(play.hand), *_fields(play, columns).values(), wording.index_text(play)]
            for rank, play in enumerate(analysis.indices, 1)
        ],
    )


def worths_table(
    worth: "SetWorth", setting: Setting, ramp: Ramp, rounds_per_hour: int
) -> ExportTable:
    """Every index, used or not. `ramp` is what `worth` was valued for."""
    gains = ("gain", "gain_of_as_many", "gain_of_all")
    return ExportTable(
        title="Indices, and estimates of their worth",
        context={
            **{f"{name}_per_hour": getattr(worth, name) * rounds_per_hour for name in gains},
            "bets": _described(ramp),
            "rounds_per_hour": rounds_per_hour,
            **_count_context(setting),
            **_indices_context(setting),
            **_chart_context(setting),
            **_ignored_context(setting),
        },
        columns=["in_words", "used", "count", "found_count", "worth_per_hour"],
        rows=[
            [
                wording.index_text(line.play),
                line.used,
                line.index.at,
                line.found.at if line.found else None,
                line.play.worth * rounds_per_hour,
            ]
            for line in worth.lines
        ],
    )


def by_count_table(simulation: "Simulation", setting: Setting) -> ExportTable:
    columns = (
        "count",
        *_spots_column(setting),
        "rounds",
        *_with_errors("frequency", "ev", "variance"),
    )
    return ExportTable(
        title="Results by count",
        context=_simulation_context(simulation, setting),
        columns=columns,
        rows=[list(_fields(each, columns).values()) for each in simulation.by_count],
    )


def net_wins_table(simulation: "Simulation", setting: Setting) -> ExportTable:
    columns = ("net", *_with_errors("chance"))
    return ExportTable(
        title="Net wins",
        context=_simulation_context(simulation, setting),
        columns=columns,
        rows=[list(_fields(each, columns).values()) for each in simulation.net_wins],
    )


def bets_table(
    analysis: "BetAnalysis",
    simulation: "Simulation",
    setting: Setting,
    *,
    bankroll: float,
    rounds_per_hour: int,
    plan: Plan | None = None,
) -> ExportTable:
    """The bet at every count that came up, with what the whole ramp wins and risks."""
    ramp = Ramp.of(analysis.bets)
    columns = (*_spots_column(setting), "frequency", *_with_errors("ev"))
    figures = asdict(analysis)
    del figures["bets"]
    return ExportTable(
        title="Bets",
        context={
            **figures,
            "bankroll": bankroll,
            "rounds_per_hour": rounds_per_hour,
            **(_limits_context(plan) if plan else {}),
            **_simulation_context(simulation, setting),
        },
        columns=["count", "bet", *columns],
        rows=[
            [each.count, ramp.bet(each.count), *_fields(each, columns).values()]
            for each in simulation.by_count
        ],
    )


def trip_table(trip: "Trip", bets: "BetAnalysis", setting: Setting, plan: Plan) -> ExportTable:
    figures = ("loses", "reaches_goal", "ends_ahead", "bankroll_needed")
    return ExportTable(
        title="A trip's chances",
        context={
            "hours": plan.trip_hours,
            "loss": plan.trip_loss or plan.bankroll,
            "goal": plan.trip_goal,
            "trips": trip.trips,
            "bets": _described(Ramp.of(bets.bets)),
            **_fields(plan, ("bankroll", "rounds_per_hour", "rounds")),
            **_limits_context(plan),
            **_dealing_context(setting, plan.seed),
        },
        columns=["figure", "value", "error"],
        rows=[[name, *_fields(trip, _with_errors(name)).values()] for name in figures],
    )


def ceiling_shoes_table(analysis: "CeilingAnalysis", setting: Setting) -> ExportTable:
    columns = ("true_count", "count", "ev", "insurance_gain", "chart_ev", "count_ev")
    return ExportTable(
        title="Sampled shoes, each valued exactly",
        context=_ceiling_context(analysis, setting),
        columns=[*(f"left_{value.symbol}" for value in Value), *columns],
        rows=[[*shoe.counts, *_fields(shoe, columns).values()] for shoe in analysis.shoes],
    )


def ceiling_summary_table(analysis: "CeilingAnalysis", setting: Setting) -> ExportTable:
    """It has no rows until there are enough shoes."""
    captures = {"betting": analysis.betting, "play": analysis.play}
    columns = _with_errors("perfect", "counted", "share")
    return ExportTable(
        title="The share of the perfect gain that the count captures",
        context=_ceiling_context(analysis, setting),
        columns=["gain_from", *columns],
        rows=[
            [name, *(getattr(capture, column) for column in columns)]
            for name, capture in captures.items()
            if capture
        ],
    )


def _count_context(setting: Setting) -> _Context:
    game, count = setting.game, setting.game.count
    tags = {value.symbol: tag for value, tag in zip(Value, count.tags, strict=True)}
    return {
        **game_context(game.shoe, game.rules),
        "decks": game.decks,
        "penetration": game.penetration,
        "system": setting.title,
        "tags": Described(", ".join(f"{card}: {tag:g}" for card, tag in tags.items()), tags),
        **({"red_sevens": True} if count.red_sevens else {}),
        "balanced": count.balanced,
        "start": game.start,
        "rounding": count.rounding.value,
        "estimate": count.estimate.value,
    }


def _simulation_context(simulation: "Simulation", setting: Setting) -> _Context:
    overall = _fields(simulation, ("rounds", *_with_errors("ev", "variance")))
    return {
        **{f"overall_{name}": value for name, value in overall.items()},
        **_dealing_context(setting, simulation.seed),
    }


def _dealing_context(setting: Setting, seed: int) -> _Context:
    habits = setting.habits
    spots = {str(count): number for count, number in habits.spots}
    return {
        **_count_context(setting),
        **_indices_context(setting),
        **_chart_context(setting),
        "seats": setting.seats,
        "spots": Described(wording.spots_text(habits.spots) or "1 spot", spots),
        **_fields(habits, ("enter_at", "leave_at", "no_mid_shoe_entry", "ace_side_count")),
        "seed": _seed(seed),
    }


def _limits_context(plan: Plan) -> _Context:
    shaping = {**_fields(plan, ("spread", "sit_out")), "chip": plan.smallest_chip}
    return {
        "own_bets": plan.ramp is not None,
        "min_bet": plan.unit,
        **_fields(plan, ("max_bet", "risk", "minutes_to_move")),
        **({} if plan.ramp else shaping),
    }


def _ignored_context(setting: Setting) -> _Context:
    ignored = wording.ignored_text(setting.game.count, setting.habits)
    return {"note": ignored} if ignored else {}


def _spots_column(setting: Setting) -> list[str]:
    return [] if setting.habits.spots == ONE_SPOT else ["spots"]


def _described(ramp: Ramp) -> Described:
    bets = ", ".join(f"{bet:,.2f} at {wording.count_text(count)}" for count, bet in ramp.steps)
    return Described(bets, {str(count): bet for count, bet in ramp.steps})


def _ceiling_context(analysis: "CeilingAnalysis", setting: Setting) -> _Context:
    return {
        **_count_context(setting),
        **_indices_context(setting),
        **_ignored_context(setting),
        "shoes": len(analysis.shoes),
        "skipped": analysis.skipped,
        "seed": _seed(analysis.seed),
    }


def _indices_context(setting: Setting) -> _Context:
    if not isinstance(chosen := setting.indices, IndexSet):
        return {"indices": chosen}
    return {
        "indices": len(chosen.indices),
        "index_set": Described(chosen.name, to_plain(saved_set(chosen))),
    }


def _chart_context(setting: Setting) -> _Context:
    return {"chart": setting.chart.name} if setting.chart else {}


def _seed(seed: int) -> Described:
    # As text, which is guarded if it is so long that a spreadsheet would round it.
    return Described(str(seed), seed)


def _with_errors(*names: str) -> list[str]:
    return [column for name in names for column in (name, f"{name}_error")]


def _fields(result: object, names: Sequence[str]) -> dict[str, Field]:
    return {name: getattr(result, name) for name in names}
