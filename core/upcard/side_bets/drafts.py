"""A bet that is being made: its odds, and why any line of it does not pay."""

from typing import NamedTuple

import numpy as np

from upcard.blackjack.rules import Rules
from upcard.figures import per_hundred
from upcard.shoe import Shoe
from upcard.side_bets.bets import SideBet
from upcard.side_bets.odds import LineOdds, SideBetAnalysis, value_side_bet
from upcard.side_bets.outcomes import outcomes
from upcard.side_bets.wording import chance_text, one_in


class LineNote(NamedTuple):
    text: str
    is_warning: bool


class Draft(NamedTuple):
    analysis: SideBetAnalysis
    headline: str
    notes: list[LineNote]


def value_draft(shoe: Shoe, rules: Rules, bet: SideBet) -> Draft:
    analysis = value_side_bet(shoe, rules, bet)
    notes = [_note(bet, rules, place, line) for place, line in enumerate(analysis.lines)]
    return Draft(analysis, per_hundred(analysis.ev), notes)


def takers(bet: SideBet, rules: Rules, place: int) -> list[int]:
    """The lines above this one that take any of its hands."""
    conditions = bet.conditions
    as_first = outcomes((conditions[place], *conditions), rules).lines == 0
    paying = np.unique(outcomes(conditions, rules).lines[as_first])
    return [int(line) for line in paying if line < place]


def _note(bet: SideBet, rules: Rules, place: int, line: LineOdds) -> LineNote:
    if line.chance:
        return LineNote(f"{chance_text(line.chance)} of deals, or {one_in(line.chance)}", False)
    if line.can_pay:
        return LineNote("Cannot pay with the cards in this shoe.", True)
    names = [f"“{bet.lines[it].name}”" for it in takers(bet, rules, place)]
    if not names:
        return LineNote("Can never pay: no cards meet its condition.", True)
    *most, last = names
    who, take = (f"{', '.join(most)} and {last}", "take") if most else (last, "takes")
    return LineNote(f"Can never pay: {who}, above it, {take} all its hands.", True)
