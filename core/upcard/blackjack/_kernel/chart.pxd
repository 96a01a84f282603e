# The exact value of following a chart, in one shoe.
#
# A chart is a Line for each of its rows and each number of cards, from two up to the last that
# the rules count. Kinds with no choice to make share one more row, which wants nothing.

from upcard.blackjack._kernel.book cimport Pays
from upcard.blackjack._kernel.deals cimport Deal, Deals
from upcard.blackjack._kernel.hands cimport VALUES, Ups
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.split cimport SplitRoom
from upcard.blackjack._kernel.stands cimport Stands
from upcard.blackjack._kernel.tree cimport Advice, Line, Tree

cdef struct Charted:
    int rows
    int sizes
    # The chart in use.
    Advice advice
    Deals deals
    Stands stands
    # Every hand that the rules allow: as dealt, then for each stake that has rows of its own.
    int trees
    Tree *tree
    SplitRoom room
    # For each pair, the up cards against which its split could run out of cards.
    Ups short_of_cards[VALUES]
    bint ran_out_of_memory

cdef class Follower:
    cdef Pays pays
    cdef Memory memory, scratch
    cdef Charted charted

# Make every hand of a tree consider only the chart's play.
cdef void follow_chart(Charted *charted, Tree *tree) noexcept nogil
# Split hands follow the chart too, and resplit whenever they may. A split is NaN if that can run
# out of cards. Only those against `ups` are valued; and unless it `wants_all`, only those that the
# chart makes.
cdef void value_splits(Charted *charted, Ups ups, bint wants_all) noexcept nogil
cdef int first_move(const Charted *charted, const Deal *deal, int up) noexcept nogil
# Once the deals are valued: one up card's share of the edge, and the whole.
cdef double edge_against(const Charted *charted, int up) noexcept nogil
cdef double chart_edge(const Charted *charted) noexcept nogil
