"""A counter's indices and bets, added to the full shoe's sheet."""

from dataclasses import replace

from upcard.blackjack.rules.hands import Action
from upcard.blackjack.strategy.instructions import LETTERS, Instruction
from upcard.blackjack.strategy.layout import with_tens
from upcard.blackjack.strategy.plays import Strategy
from upcard.blackjack.strategy.rows import ROWS, chart_shape
from upcard.counting import wording
from upcard.counting.deviations import INDEXED, Decision, Index, IndexSet
from upcard.counting.game import CountedGame
from upcard.counting.plan import Plan
from upcard.counting.ramp import Ramp
from upcard_desktop.exports.chart_sheet import BETWEEN, ChartSheet, Notes, Square
from upcard_desktop.widgets.figures import MINUS, money

_LONGER = "*"


def with_count(sheet: ChartSheet, plan: Plan, game: CountedGame) -> ChartSheet:
    """What indices and bets both go by."""
    text = (
        f"Cards count {with_tens(wording.tags_text(plan.count, minus=MINUS))}. "
        f"By the {wording.count_options(game, minus=MINUS)}; "
        f"{wording.penetration_text(plan.penetration)}."
    )
    return _with_notes(sheet, Notes(f"Count: {plan.title}", [text]))


def with_indices(sheet: ChartSheet, chosen: IndexSet, chart: Strategy, name: str) -> ChartSheet:
    """`chart` is the one on the sheet."""
    rules, indexed = sheet.game.rules, {}
    surrenders_first = False
    for (row, up), found in chosen.by_cell(chart).items():
        play = chart.plays[row, up]
        splits = Action.SPLIT in play.actions
        may_keep_pair = any(decision.action is Action.SPLIT for decision, _ in found)
        shown = [
            (decision, index)
            for decision, index in found
            if decision.is_open(rules)
            and (decision.limit(chart) or not decision.longer)
            # A pair that always splits has no use for its total's index.
            and (decision == index.decision or may_keep_pair or not splits)
        ]
        if not shown:
            continue
        shown.sort(key=lambda each: (INDEXED.index(each[0].action), each[0].longer))
        said = Instruction(*play)
        square = Square.saying(said if may_keep_pair else said.plain, row)
        marks = tuple(_mark(*each) for each in shown)
        indexed[row.section, row.name, up.symbol] = square._replace(indices=marks)
        actions = {*play.actions, *(decision.action for decision, _ in shown)}
        surrenders_first |= (
            Action.SURRENDER in actions
            and Action.SURRENDER in (chart_shape(rules).first_plays[row])
        )

    lines = [_insurance(chosen.find(None))]
    if indexed:
        order = (
            "surrender comes first if allowed, then split,"
            if surrenders_first
            else "split comes first, then"
        )
        lines += [
            "Small print is an index, and overrules the same letter in its cell. "
            "S≥2: stand at +2 or above, and not below. P<0: split below 0 only.",
            f"In such a cell, {order} double and stand. If none is called for, hit.",
        ]
        if any(_LONGER in mark for square in indexed.values() for mark in square.indices):
            lines.append(f"{_LONGER} At those counts, that play has no limit on cards.")
        if any(row not in ROWS for row in chart_shape(rules).longer_plays):
            lines.append("Indices change the main tables only.")
    title = f"Indices: {name}" if name else "Indices"
    return _with_notes(replace(sheet, indexed=indexed), Notes(title, lines))


def with_bets(sheet: ChartSheet, ramp: Ramp, plan: Plan) -> ChartSheet:
    steps = plan.betting(dict(ramp.steps)).ramp or ramp
    starts, bets = zip(*steps.steps, strict=True)
    spans = zip((None, *starts[1:]), (*starts[1:], None), bets, strict=True)
    text = BETWEEN.join(f"{_span(start, stop)}: {_bet(bet)}" for start, stop, bet in spans)
    whose = "Your bets" if plan.ramp else f"Bets for a bankroll of {_bet(plan.bankroll)}"
    habits = wording.habits_text(plan.habits, minus=MINUS)
    lines = [text, f"Each is for one spot. With {habits}."] if habits else [text]
    return _with_notes(sheet, Notes(f"{whose}, by {wording.count_kind(plan.count)}", lines))


def _with_notes(sheet: ChartSheet, notes: Notes) -> ChartSheet:
    return replace(sheet, notes=(*sheet.notes, notes))


def _mark(decision: Decision, index: Index) -> str:
    letter = LETTERS[decision.action] + _LONGER * decision.longer
    return f"{letter}{'≥' if index.at_or_above else '<'}{_count(index.at).lstrip('+')}"


def _insurance(index: Index | None) -> str:
    if index is None:
        return "Never insure."
    count = _count(index.at)
    return f"Insure at {count} or above." if index.at_or_above else f"Insure below {count}."


def _span(start: int | None, stop: int | None) -> str:
    if stop is None:
        return "Any count" if start is None else f"{_count(start)} or above"
    if start is None:
        return f"{_count(stop - 1)} or below"
    return _count(start) if start == stop - 1 else f"{_count(start)} to {_count(stop - 1)}"


def _count(count: int) -> str:
    return wording.count_text(count, minus=MINUS)


def _bet(amount: float) -> str:
    return money(amount) if amount else "sit out"
