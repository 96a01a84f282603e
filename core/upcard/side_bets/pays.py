"""Changing one line's pay: as typed, or to reach an edge."""

import math
from typing import NamedTuple

from upcard.errors import InputError
from upcard.notation import quoted
from upcard.numbers import odds
from upcard.side_bets.bets import SideBet
from upcard.side_bets.odds import SideBetAnalysis, pay_for
from upcard.side_bets.wording import pay_text

_PLACES = 4


class Offer(NamedTuple):
    pays: float
    ev: float


def typed_pay(text: str) -> float:
    """From 25, 25:1 or 5 to 2, or the word that a push or a loss is shown as."""
    tidy = text.strip().lower()
    pay = {pay_text(it): it for it in (0.0, -1.0)}.get(tidy, odds(tidy))
    if isinstance(pay, str):
        raise InputError(f'a pay is written as 25, 25:1, 5 to 2 or push, not "{quoted(text)}"')
    return float(pay)


def with_pay(bet: SideBet, line: int, pay: float) -> SideBet:
    return bet.paying(pay if place == line else it.pays for place, it in enumerate(bet.lines))


def offers(analysis: SideBetAnalysis, line: int, edge: float) -> list[Offer]:
    """The pay that gives this edge, then the whole pays on each side of it."""
    pay, now = round(pay_for(analysis, line, edge), _PLACES), analysis.lines[line]
    pays = dict.fromkeys((pay, math.floor(pay), math.ceil(pay)))
    return [Offer(it, analysis.ev + (it - now.pays) * now.chance) for it in pays]
