"""Words that the window and the commands share."""

from upcard.figures import dollars
from upcard.higher_lower.deck import Call
from upcard.higher_lower.money import MoneyAnalysis, Option
from upcard.higher_lower.money_game import Move
from upcard.higher_lower.money_rules import MoneyRules
from upcard.higher_lower.row import Tie

TIES = {Tie.LOSE: "a tie loses", Tie.ADVANCE: "a tie counts", Tie.REDO: "a tie is replayed"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def move_text(move: Move | Option) -> str:
    return move.call.capitalize() + (f" {dollars(move.bet)}" if move.bet else "")


def money_summary(rules: MoneyRules) -> str:
    tie = "a tie pushes" if rules.tie_pushes else "a tie loses"
    change = "any one card" if rules.changes_any_card else "the first card"
    return f"{tie} · +{dollars(rules.added)} on row 2 · change {change} of a row"


def best_of_each_call(analysis: MoneyAnalysis) -> dict[Call, Option]:
    """Each call with its best bet. Of bets that differ only by rounding error, the smallest."""
    best: dict[Call, Option] = {}
    for option in analysis.options:
        known = best.get(option.call)
        is_best = option.name == analysis.best
        if known is None or is_best or option.value > known.value * (1 + 1e-12):
            best[option.call] = option
    return best
