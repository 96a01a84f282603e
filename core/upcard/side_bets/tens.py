"""People type T for any ten-valued card, but many bets tell 10, J, Q and K apart."""

import math

from upcard.blackjack.rules import Rules, rulebook
from upcard.cards import Rank
from upcard.errors import NoValueError
from upcard.shoe import Shoe
from upcard.side_bets.bets import SideBet
from upcard.side_bets.odds import edges, pays_of
from upcard.side_bets.terms import compile_terms
from upcard.side_bets.unseen import Unseen, by_rank

# A smaller change of edge would hardly show.
_LEAST_CHANGE = 0.0001


def edge_with_any_tens(shoe: Shoe, rules: Rules, bet: SideBet) -> float | None:
    """The edge if each 10 that left with no suit could have been any ten-valued card.

    None unless more 10s have left than jacks, than queens and than kings, and it matters.
    """
    if not rulebook.full_pack(rules, 1).count(Rank.TEN):
        return None
    typed, ten = Unseen.of([shoe], rules), Rank.TEN - 1
    gone = (by_rank(typed.copies) - typed.ranks)[:, 0]
    if gone[ten] <= gone[ten + 1 :].max():
        return None
    ranks = typed.ranks.copy()
    ranks[ten] += gone[ten]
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
    return as_any if matters else None
