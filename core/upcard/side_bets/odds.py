"""The exact odds of a side bet, before the deal."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from upcard.blackjack.rules import Rules
from upcard.blackjack.rules.game import Game, check_game
from upcard.cards import Rank
from upcard.errors import InputError, NoValueError
from upcard.shoe import Shoe
from upcard.side_bets.bets import LARGEST_PAY, SideBet
from upcard.side_bets.outcomes import Grain
from upcard.side_bets.terms import Terms, compile_terms
from upcard.side_bets.unseen import Numbers, Unseen

DECKS_COMPARED = range(1, 9)
# A larger number of combinations could not be told from its chance to the last digit.
_MOST_COMBINATIONS = 10**13
_RUNS_OUT = "the bet has no exact edge: the cards could run out before it is settled"


@dataclass(frozen=True, slots=True, kw_only=True)
class LineOdds:
    name: str
    pays: float
    chance: float
    # None with the dealer's finished hand, or where it would be an average over unknown cards.
    combinations: int | None
    # Of each 1 bet, what comes back through this line, stake included.
    returns: float
    # False if no cards could ever make it pay, as when the lines above take all of its hands.
    can_pay: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class SideBetAnalysis:
    """For a bet of 1."""

    name: str
    ev: float
    variance: float
    # The chance that it pays more than nothing.
    wins: float
    lines: list[LineOdds]
    # All that there are, winning or not; None like a line's.
    combinations: int | None
    # The edge off the top of 1 to 8 of the game's decks.
    by_decks: dict[int, float]
    # What one card of each rank, of no known suit, adds to the edge by leaving. None if it cannot.
    removal: dict[str, float | None]
    seconds: float = field(compare=False)


def value_side_bet(shoe: Shoe, rules: Rules, bet: SideBet) -> SideBetAnalysis:
    started = time.perf_counter()
    check_game(shoe, rules)
    terms, pays = compile_terms(bet.conditions, rules), pays_of(bet)
    own = Unseen.of([shoe], rules)
    full = Unseen.of([Game(decks, rules).shoe for decks in DECKS_COMPARED], rules)
    together = Unseen(*map(np.hstack, zip(own, full, own.less_each_rank(), strict=True)))
    every = terms.chances(together)
    chances, (ev, *others) = every[:, 0], edges(every, pays).tolist()
    if math.isnan(ev):
        raise NoValueError(_RUNS_OUT)
    total, fewer = _combinations(terms, own), others[len(DECKS_COMPARED) :]
    return SideBetAnalysis(
        name=bet.name,
        ev=ev,
        variance=max(float((pays**2 - 1) @ chances) + 1 - ev**2, 0.0),
        wins=float(chances[pays > 0].sum()),
        lines=[
            LineOdds(
                name=line.name,
                pays=line.pays,
                chance=chance,
                combinations=total and round(chance * total),
                returns=chance * (line.pays + 1),
                can_pay=can_pay,
            )
            for line, chance, can_pay in zip(
                bet.lines, chances.tolist(), terms.can_pay, strict=True
            )
        ],
        combinations=total,
        by_decks=dict(zip(DECKS_COMPARED, others, strict=False)),
        removal={
            rank.symbol: None if math.isnan(edge) else edge - ev
            for rank, edge in zip(Rank, fewer, strict=True)
        },
        seconds=time.perf_counter() - started,
    )


def side_bet_edges(shoe: Shoe, rules: Rules, bets: Sequence[SideBet]) -> list[float | None]:
    """None for a bet that has no exact edge with these cards, or is too large to value."""
    unseen, found = Unseen.of([shoe], rules), []
    for bet in bets:
        try:
            (edge,) = edges(compile_terms(bet.conditions, rules).chances(unseen), pays_of(bet))
        except NoValueError:
            edge = math.nan
        found.append(None if math.isnan(edge) else float(edge))
    return found


def rank_side_bets(
    shoe: Shoe, rules: Rules, bets: Sequence[SideBet]
) -> list[tuple[SideBet, float | None]]:
    """Each with its edge, the best first."""
    check_game(shoe, rules)
    valued = zip(bets, side_bet_edges(shoe, rules, bets), strict=True)
    return sorted(valued, key=lambda it: math.inf if it[1] is None else -it[1])


def pay_for(analysis: SideBetAnalysis, line: int, edge: float) -> float:
    """The pay on one line that would give the bet this edge."""
    odds = analysis.lines[line]
    if not odds.chance:
        raise InputError("that line never pays with these cards, so its pay changes nothing")
    pay = odds.pays + (edge - analysis.ev) / odds.chance
    if not -1 <= pay <= LARGEST_PAY:
        way = "low, even if it lost" if pay < 0 else "high"
        raise InputError(f"that line alone cannot make the edge so {way}")
    return pay


def pays_of(bet: SideBet) -> Numbers:
    return np.array([line.pays for line in bet.lines])


def edges(chances: Numbers, pays: Numbers) -> Numbers:
    return np.asarray((pays + 1) @ chances - 1)


def _combinations(terms: Terms, unseen: Unseen) -> int | None:
    finest = min(terms.grains, default=Grain.VALUE)
    is_known = (finest > Grain.RANK or unseen.ranks_are_known) and (
        finest > Grain.CARD or unseen.suits_are_known
    )
    if terms.alike_orders is None or not is_known:
        return None
    total = math.perm(int(unseen.values.sum()), len(terms.grains)) // terms.alike_orders
    return total if total <= _MOST_COMBINATIONS else None
