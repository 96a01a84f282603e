"""Saved tables side by side, as a table to keep."""

from collections.abc import Sequence
from dataclasses import asdict

from upcard.blackjack.rules.quick import quick_rules
from upcard.cards import Value
from upcard.counting.bet_errors import bet_errors
from upcard.counting.comparison import Standing
from upcard.counting.conditions import conditions_of
from upcard.counting.deviations import IndexSet
from upcard.counting.wording import count_text
from upcard.exports.game_context import game_context
from upcard.exports.tables import Described, ExportTable, Field, in_words

_SETTINGS = (
    *("bankroll", "risk", "spread", "sit_out", "start", "enter_at", "leave_at"),
    *("no_mid_shoe_entry", "ace_side_count", "minutes_to_move"),
)


def comparison_table(standings: Sequence[Standing]) -> ExportTable:
    """One row for each, in the order given. A figure that is not known is an empty cell."""
    rows = [_row(each) for each in standings]
    plan, chart = standings[0].table.plan, standings[0].table.chart
    tags = {value.symbol: tag for value, tag in zip(Value, plan.count.tags, strict=True)}
    indices = plan.indices
    return ExportTable(
        title="Tables compared, by simulation",
        context={
            "system": plan.title,
            "tags": Described(", ".join(f"{card}: {tag:g}" for card, tag in tags.items()), tags),
            "rounding": plan.rounding.value,
            "estimate": plan.estimate.value,
            "indices": indices.name if isinstance(indices, IndexSet) else indices,
            "chart": chart.name if chart else None,
            "spots": Described(_steps(plan.spots), {str(at): it for at, it in plan.spots}),
            **{name: getattr(plan, name) for name in _SETTINGS},
            "seed": Described(str(plan.seed), plan.seed),
        },
        columns=list(rows[0]),
        rows=[list(row.values()) for row in rows],
    )


def _row(standing: Standing) -> dict[str, Field]:
    table, bets = standing.table, standing.bets
    errors = bet_errors(bets) if bets else None
    game = table.game
    context = game_context(game.shoe, quick_rules(game.rules))
    return {
        "table": table.title,
        "in_use": table.in_use,
        "verdict": bets.verdict.value if bets else None,
        "win_per_hour": bets.win_per_hour if bets else None,
        "win_per_hour_error": bets.win_per_hour_error if bets else None,
        "risk_of_ruin": bets.risk_of_ruin if bets else None,
        "risk_of_ruin_error": errors.risk_of_ruin if errors else None,
        "meets_risk": bets.meets_risk if bets else None,
        "n0": bets.n0 if bets and errors else None,
        "n0_error": errors.n0 if errors else None,
        "score": bets.score if bets and errors else None,
        "score_error": errors.score if errors else None,
        "bankroll_needed": bets.bankroll_needed if bets and errors else None,
        "bets": _steps(list(bets.bets.items())) if bets else None,
        "own_bets": table.plan.ramp is not None,
        "chip": table.plan.smallest_chip,
        "decks": game.decks,
        **{name: in_words(value) for name, value in context.items()},
        **asdict(conditions_of(table.plan)),
        "conditions_assumed": table.assumed,
        "rounds": standing.rounds,
        "problem": standing.error or None,
    }


def _steps(steps: Sequence[tuple[int, float]]) -> str:
    return ", ".join(
        f"{size:.2f}".removesuffix(".00") + f" at {count_text(at)}" for at, size in steps
    )
