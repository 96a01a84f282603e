"""A table's row: its columns, its texts and its place in the order."""

from collections.abc import Callable, Sequence

from upcard.blackjack.rules.quick import quick_note
from upcard.blackjack.rules.wording import summary
from upcard.counting.bankroll import BetAnalysis, Verdict
from upcard.counting.comparison import Standing, wins_safely
from upcard.counting.conditions import conditions_of, conditions_text
from upcard.names import name_key
from upcard_desktop.pages.counting.figures import rounded_up, short_money
from upcard_desktop.pages.counting.verdict import Figure, key_figures
from upcard_desktop.theme import Tone
from upcard_desktop.widgets.figures import large_number
from upcard_desktop.widgets.panel import sentence
from upcard_desktop.widgets.row_table import Column, Row

COLUMNS = (
    Column("Table", "Its limits, penetration, seats and pace are under its name.", words=True),
    Column("Win/hour", "What you win in an average hour, ± one standard error.", 76),
    Column("Risk", "The chance of ever losing the whole bankroll.", 60),
    Column("Risk met", "Whether that is within the risk that you accept.", 80),
    Column("N0", "The rounds until the expected win equals one standard deviation.", 72),
    Column("SCORE", "The win in 100 rounds with $10,000 and bets scaled to their best size.", 62),
)
WIN = 1


def _if_it_wins(bets: BetAnalysis, figure: float | None) -> float | None:
    return figure if bets.verdict is Verdict.WINS else None


# For each column of figures: the smaller, the better; None if it has no figure.
_MERITS: dict[int, Callable[[BetAnalysis], float | None]] = {
    WIN: lambda bets: -bets.win_per_hour,
    2: lambda bets: 1 if bets.verdict is Verdict.LOSES else _if_it_wins(bets, bets.risk_of_ruin),
    3: lambda bets: not wins_safely(bets),
    4: lambda bets: _if_it_wins(bets, bets.n0),
    5: lambda bets: _if_it_wins(bets, -(bets.score or 0)),
}
# Those whose best is their largest.
FALLING = (WIN, 3, 5)


def in_order(standings: Sequence[Standing], column: int, *, reverse: bool) -> list[Standing]:
    """Best first, unless reversed. Rows with no figure are last either way."""
    if column not in _MERITS:
        return sorted(standings, key=lambda each: name_key(each.table.title), reverse=reverse)

    def place(standing: Standing) -> tuple[bool, bool, float]:
        merit = _MERITS[column](standing.bets) if standing.bets else None
        return bool(standing.error), merit is None, (merit or 0) * (-1 if reverse else 1)

    return sorted(standings, key=place)


def row_of(standing: Standing) -> Row:
    table, bets = standing.table, standing.bets
    name = f"{table.title} (in use)" if table.in_use and table.preset else table.title
    if standing.error:
        texts = [f"{name}\n{sentence(standing.error)}", *[""] * (len(COLUMNS) - 1)]
        return Row(standing, texts, {0: Tone.BAD}, details(standing))
    conditions = conditions_text(conditions_of(table.plan), brief=True)
    caveat = "Assumed: " if table.assumed else "Own bets · " if table.plan.ramp else ""
    figures = [Figure("…", tone=Tone.STALE)] * (len(COLUMNS) - 1)
    if bets and standing.simulation:
        win, _, risk, n0, score = key_figures(bets, standing.simulation)
        figures = [win, risk, _risk_met(bets), n0, score]
    texts = [f"{name}\n{caveat}{conditions}", *(f"{it.text}\n{it.note}" for it in figures)]
    tones = {place: figure.tone for place, figure in enumerate(figures, 1)}
    return Row(standing, texts, tones, details(standing))


def details(standing: Standing) -> str:
    """All that a row has no room for."""
    table, bets, game = standing.table, standing.bets, standing.table.game
    conditions = conditions_text(conditions_of(table.plan))
    assumed = "Saved without conditions, so those in use are assumed: " if table.assumed else ""
    parts = [f"{table.title}: {summary(game.rules, game.decks)}.", f"{assumed}{conditions}."]
    if standing.error:
        parts.append(sentence(standing.error))
    elif bets and (made := [bet for bet in bets.bets.values() if bet]):
        sums = " to ".join(map(short_money, sorted({min(made), max(made)})))
        whose = "Your own bets" if table.plan.ramp else "The best bets"
        parts.append(f"{whose}, {sums}, over {large_number(standing.rounds)} rounds.")
    return " ".join(filter(None, (*parts, quick_note(game.rules))))


def _risk_met(bets: BetAnalysis) -> Figure:
    if wins_safely(bets):
        return Figure("Yes")
    if bets.verdict is Verdict.WINS and (needed := bets.bankroll_needed):
        return Figure("No", f"needs {short_money(rounded_up(needed))}", Tone.WARNING)
    return Figure("No", tone=Tone.BAD) if bets.verdict is Verdict.LOSES else Figure("–")
