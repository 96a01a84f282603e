# Finds the best chart.
#
# A cell's best play depends on how later totals are played, and the mix of hands in a cell depends
# on how earlier ones are. So the search alternates a pass down the totals, which decides each cell
# for the current mix, with a pass up, which finds the mix that those decisions lead to.

from upcard.blackjack._kernel.book cimport PLAYS
from upcard.blackjack._kernel.chart cimport Charted, Follower
from upcard.blackjack._kernel.chart_mix cimport Reach
from upcard.blackjack._kernel.deals cimport Shares
from upcard.blackjack._kernel.hands cimport VALUES
from upcard.blackjack._kernel.tree cimport Line

# Sums over the hands of one line against one up card, each weighted by its chance.
cdef struct Totals:
    double chance
    double score[PLAYS]
    bint allowed[PLAYS]

cdef struct Searching:
    Charted *charted
    # Whether a cell may change its play with the number of cards.
    bint counts_cards
    Line *chart
    Line *before
    # For each tree and layer: the mix under the chart, and the mix if every play were made. The
    # second decides the cells that the chart never reaches unsplit.
    Reach *reached
    Reach *possible
    # By line and up card, for each of those mixes.
    Totals *reached_totals
    Totals *possible_totals
    bint *row_is_met
    Shares (*deals)[VALUES]

cdef class Search:
    cdef Follower follower
    cdef Searching searching
