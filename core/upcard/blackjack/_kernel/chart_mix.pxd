# Which hands a chart's cells hold, and how often.

from upcard.blackjack._kernel.chart cimport Charted
from upcard.blackjack._kernel.deals cimport Shares
from upcard.blackjack._kernel.hands cimport HANDS, VALUES, Ups
from upcard.blackjack._kernel.tree cimport Tree

# For one layer of a tree: the chance of holding each hand, given how it would be played against
# each up card. Every tree starts from two cards, at the chance of their being dealt.
cdef struct Reach:
    double chance[HANDS][VALUES]

# Along every play that the tree's hands consider. With `as_dealt`, a deal that the chart splits
# or surrenders leads nowhere.
cdef void find_reach(
    const Charted *charted, const Tree *tree, bint as_dealt, Reach *reach
) noexcept nogil
# For each row, its deals' Shares against each up card.
cdef void sum_deals(const Charted *charted, Shares (*cells)[VALUES]) noexcept nogil
# For each row and up card, sums over the hands of so many cards, of a tree that is played out:
# their `chance`, the `net` win of each play, and the `cards` that they hold.
cdef list sum_hands(
    const Charted *charted, const Tree *tree, const Reach *reach, int fewest, int most,
    Ups ruled_out,
)
# The hands of three or more cards, not doubled, that the chart reaches and misplays. Each is
# (counts, up, the chart's play, the best, chance, gain times chance). The tree then plays best.
cdef list find_departures(Charted *charted, const Reach *reach)
