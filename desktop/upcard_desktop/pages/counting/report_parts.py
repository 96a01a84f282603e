"""What a game's report says, in the order that it says it."""

from collections.abc import Iterator, Sequence

import upcard
from upcard.blackjack.rules import wording as rule_wording
from upcard.blackjack.strategy.layout import with_tens
from upcard.counting import wording
from upcard.counting.bankroll import Verdict
from upcard.counting.count import COUNTS
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard.exports.tables import ExportTable
from upcard_desktop.exports.chart_sheet import BETWEEN
from upcard_desktop.exports.plot_pictures import plot_pictures
from upcard_desktop.exports.report import Facts, Heading, Part, Report
from upcard_desktop.pages.counting import cut_figures, drawings
from upcard_desktop.pages.counting.figures import (
    column_parts,
    count_text,
    estimate,
    money_parts,
    pooled_count,
    share_text,
)
from upcard_desktop.pages.counting.notes import notes
from upcard_desktop.pages.counting.report_facts import ReportFacts
from upcard_desktop.pages.counting.verdict import in_words, key_figures
from upcard_desktop.widgets.figures import MINUS, money, signed_percent
from upcard_desktop.widgets.panel import sentence

_HOURS = 1000
# An edge from fewer is mostly noise.
_FEWEST_ROUNDS = 10_000
_FIGURES = {
    "Win an hour": "",
    "Standard deviation": "",
    "Risk of ruin": "",
    "N0": "the rounds until the expected win is one standard deviation",
    "SCORE": "the win in 100 rounds with $10,000, at the best bet size",
}


def game_report(facts: ReportFacts) -> Report:
    """Call it on the window's thread, which draws the plots."""
    game, plan = facts.asked.game, facts.asked.plan
    title = f"Counting {rule_wording.deck_count(game.decks)} with {plan.title}"
    sections = (_answer, _game, _trip, _bankroll, _chart, _indices, _bets, _cuts, _method)
    return Report(title, [part for section in sections for part in section(facts)])


def _answer(facts: ReportFacts) -> Iterator[Part]:
    plan, simulation = facts.asked.plan, facts.asked.simulation
    words = in_words(facts.bets, plan, simulation, facts.sheet.game.chart.chart_ev)
    yield Heading(words.headline)
    yield " ".join((words.detail, *notes(simulation, facts.bets, plan)))
    figures = zip(_FIGURES.items(), key_figures(facts.bets, simulation), strict=True)
    yield Facts(
        {
            name: f"{it.text} {it.note}".removeprefix("– ") + (f" ({meaning})" if meaning else "")
            for (name, meaning), it in figures
        }
    )


def _game(facts: ReportFacts) -> Iterator[Part]:
    game, plan, own, split_note, simulation, _ = facts.asked
    sheet = facts.sheet
    exact = sheet.own.ev if sheet.own else sheet.game.chart.chart_ev
    flat = estimate(simulation.ev, simulation.ev_error, percent=True, signed=True)
    chart = f"Your chart, {own.name}" if own else "The best chart"
    indices = len(facts.indices)
    flat_basis = "with no bet sat out"
    if wording.habits_text(plan.habits):
        flat_basis = "over the rounds that the habits below let you play"
    yield Heading("The game")
    yield Facts(
        {
            "Rules": rule_wording.summary(game.rules, game.decks),
            "Exact edge": f"{signed_percent(exact, 3)} off the top of a full shoe, by the chart "
            f"alone. {split_note}",
            "Edge with flat bets": f"{flat} of one bet a round, simulated, {flat_basis}",
            "Penetration": wording.penetration_text(game.penetration),
            "Table": f"{plan.seats} player{'s' * (plan.seats > 1)}, you last"
            f"{BETWEEN}{plan.rounds_per_hour:,} rounds an hour",
            "Count": f"{plan.title}: {with_tens(wording.tags_text(game.count, minus=MINUS))}; "
            + wording.count_options(game, minus=MINUS),
            "Play": f"{chart}, with {indices or 'no'} {'index' if indices == 1 else 'indices'}",
            "Habits": BETWEEN.join(_habits(plan, facts.bets.leaves_at)),
            "Bankroll": f"{money(plan.bankroll)}, accepting a {share_text(plan.risk)} risk of ruin",
            "Bets": "Your own" if plan.ramp else BETWEEN.join(_limits(plan)),
        }
    )


def _habits(plan: Plan, leaves_at: int | None) -> Iterator[str]:
    habits = plan.habits
    yield wording.spots_text(habits.spots, minus=MINUS) or "1 spot"
    if habits.enter_at is not None:
        yield f"watching until {count_text(habits.enter_at)}"
    if counts := [each for each in (habits.leave_at, leaves_at) if each is not None]:
        yield f"leaving at {count_text(max(counts))}, which takes {plan.minutes_to_move:g} minutes"
    if habits.no_mid_shoe_entry:
        yield "no mid-shoe entry"
    if habits.ace_side_count:
        yield "betting by an ace side count"


def _limits(plan: Plan) -> Iterator[str]:
    yield f"The best with a spread of at most 1 to {plan.spread:,}"
    if plan.unit:
        yield f"minimum {money(plan.unit)}"
    if plan.max_bet:
        yield f"maximum {money(plan.max_bet)}"
    yield f"{money(plan.smallest_chip)} chips"
    if plan.sit_out:
        yield "sitting out allowed"


def _trip(facts: ReportFacts) -> Iterator[Part]:
    trip, plan = facts.trip, facts.asked.plan
    yield Heading(f"A trip of {plan.trip_hours:,g} hour{'s' * (plan.trip_hours != 1)}")
    if isinstance(trip, str):
        yield sentence(trip)
        return

    def chance(share: float, error: float | None) -> str:
        if share in (0, 1):
            return f"{'All' if share else 'None'} of {trip.trips:,} trips"
        return estimate(share, error, percent=True)

    loss = money(plan.trip_loss or plan.bankroll)
    lines = {
        "Ending ahead": chance(trip.ends_ahead, trip.ends_ahead_error),
        f"Ever down {loss}": chance(trip.loses, trip.loses_error),
    }
    if plan.trip_goal and trip.reaches_goal is not None:
        lines[f"Up {money(plan.trip_goal)} first"] = chance(
            trip.reaches_goal, trip.reaches_goal_error
        )
    if trip.bankroll_needed is not None:
        needed = " ± ".join(money_parts(trip.bankroll_needed, trip.bankroll_needed_error or 0))
        lines["Money to bring"] = f"{needed}, which {share_text(plan.risk)} of trips lose"
    yield Facts(lines)


def _chart(facts: ReportFacts) -> Iterator[Part]:
    yield facts.sheet


def _indices(facts: ReportFacts) -> Iterator[Part]:
    rows = [
        [
            wording.index_play(play),
            wording.index_when(play, minus=MINUS),
            wording.index_otherwise(play),
            wording.index_after(play),
        ]
        for play in facts.indices
    ]
    if rows:
        yield _table(f"Indices, by {_kind(facts)}", ("Play", "When", "Otherwise", ""), rows)


def _bets(facts: ReportFacts) -> Iterator[Part]:
    plan, simulation, bets = facts.asked.plan, facts.asked.simulation, facts.bets
    # The shoes as these bets leave them.
    if simulation.if_left_at and bets.leaves_at is not None:
        simulation = simulation.if_left_at.get(bets.leaves_at, simulation)
    ramp, seen = Ramp.of(bets.bets), {each.count: each for each in simulation.by_count}
    common, habits = drawings.common_counts(simulation), plan.habits
    changes = {
        count + side
        for count in COUNTS[1:]
        if any(by(count) != by(count - 1) for by in (ramp.bet, habits.spots_at))
        for side in (-1, 0)
    }
    rows = []
    for count in sorted(changes | {each.count for each in common}):
        at, bet, spots = seen.get(count), ramp.bet(count), habits.spots_at(count)
        share = edge = "–"
        if at and at.rounds >= _FEWEST_ROUNDS:
            share = " ".join(column_parts(at.frequency, at.frequency_error or 0, percent=True))
            edge = " ".join(column_parts(at.ev, at.ev_error, percent=True, signed=True))
        stake = f"{spots} × {money(bet)}" if spots > 1 else money(bet)
        rows.append([pooled_count(count), stake if bet else "Sit out", share, edge])
    yield _table(f"Bets, by {_kind(facts)}", ("Count", "Bet", "Share of rounds", "Edge"), rows)
    yield (
        "Counts beyond these take the nearest bet shown. An edge is the win of all your spots, as "
        "a share of one bet. A dash means too few rounds to judge."
    )
    if common:
        yield plot_pictures(
            drawings.edge_by_count(common, _kind(facts)),
            drawings.frequency_by_count(common, _kind(facts)),
        )


def _bankroll(facts: ReportFacts) -> Iterator[Part]:
    bets, bankroll = facts.bets, facts.asked.plan.bankroll
    if bets.verdict is Verdict.SITS_OUT:
        return
    yield Heading("The long run")
    yield plot_pictures(drawings.bankroll_range(bets, bankroll, _HOURS))
    yield "The median, and the bands that hold 50% and 90% of players. " + (
        "Whether it rises is not yet known."
        if bets.verdict is Verdict.TOO_CLOSE
        else f"By the end, {drawings.ruined_after(bets, bankroll, _HOURS)} have lost it all."
    )


def _cuts(facts: ReportFacts) -> Iterator[Part]:
    if not (facts.cuts and facts.cuts_asked):
        return
    own = facts.asked.game.penetration
    yield Heading("The cut card")
    yield plot_pictures(*cut_figures.cut_drawings(facts.cuts, own))
    yield (
        cut_figures.cut_notes(facts.cuts_asked, facts.asked.plan)
        + f" These come from one further run of {facts.cuts[-1].rounds:,} rounds to the deepest "
        "cut, so they may differ from the first page's figures by luck."
    )


def _method(facts: ReportFacts) -> Iterator[Part]:
    simulation = facts.asked.simulation
    yield Heading("Method")
    yield (
        f"Upcard {upcard.__version__} simulated {simulation.rounds:,} rounds with seed "
        f"{simulation.seed}, from full shoes. The same settings and seed give the same figures. "
        "Each ± is one standard error. The edge off the top is calculated, not simulated."
    )
    yield (
        "The win, its standard deviation, N0 and SCORE come from the simulation's results at each "
        "count, weighted by the bets. The risk of ruin and the long run treat the bankroll as a "
        "random walk with that win and deviation. Bets are never resized, and the counter makes "
        "no mistakes."
        + (
            ""
            if isinstance(facts.trip, str)
            else f" The trip's figures come from {facts.trip.trips:,} trips, each played out round "
            "by round through simulated shoes. Their errors leave out that of the win."
        )
    )


def _kind(facts: ReportFacts) -> str:
    return wording.count_kind(facts.asked.game.count)


def _table(title: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> ExportTable:
    return ExportTable(title=title, context={}, columns=columns, rows=rows)
