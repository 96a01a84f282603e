"""People type T, or K, for any ten-valued card, but many bets tell 10, J, Q and K apart."""

import math
from typing import NamedTuple

from upcard.blackjack.rules import Rules, rulebook
from upcard.cards import Rank
from upcard.errors import NoValueError
from upcard.shoe import Shoe
from upcard.side_bets.bets import SideBet
from upcard.side_bets.odds import edges, pays_of
from upcard.side_bets.terms import compile_terms
from upcard.side_bets.unseen import Numbers, Unseen, by_rank

# A smaller change of edge would hardly show.
_LEAST_CHANGE = 0.0001
# Fewer of one court card, with no other ten-valued card, is common luck.
_FEWEST_ALIKE = 4
_TENS = (Rank.TEN, Rank.JACK, Rank.QUEEN, Rank.KING)


class AnyTens(NamedTuple):
    # The rank that may have been typed for them all, and the edge if it was.
    typed: Rank
    edge: float


def edge_with_any_tens(shoe: Shoe, rules: Rules, bet: SideBet) -> AnyTens | None:
    """The edge if one rank's cards that left with no suit could have been any ten-valued cards.

    None unless those that have left are lopsided, and it matters.
    """
    typed = Unseen.of([shoe], rules)
    gone = (by_rank(typed.copies) - typed.ranks)[:, 0]
    if (rank := _lopsided(gone, rules)) is None:
        return None
    ranks = typed.ranks.copy()
    ranks[rank - 1] += gone[rank - 1]
    try:
        terms = compile_terms(bet.conditions, rules)
    except NoValueError:
        return None
    as_typed, as_any = (
        float(edges(terms.chances(it), pays_of(bet))[0])
        for it in (typed, typed._replace(ranks=ranks))
    )
    if math.isnan(as_any):
        return None
    matters = abs(as_any - as_typed) >= _LEAST_CHANGE or (as_any > 0) != (as_typed > 0)
    return AnyTens(rank, as_any) if matters else None


def _lopsided(gone: Numbers, rules: Rules) -> Rank | None:
    """T is the usual key for them all, so a lead is enough. A court card must be alone."""
    deck = rulebook.full_pack(rules, 1)
    *_, (second, _), (most, rank) = sorted((gone[it - 1], it) for it in _TENS if deck.count(it))
    if rank is Rank.TEN:
        return rank if most > second else None
    return rank if most >= _FEWEST_ALIKE and not second else None
