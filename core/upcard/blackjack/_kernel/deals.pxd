# Every two-card hand against every up card.

from upcard.blackjack._kernel.game cimport ACTIONS, Game, Showing, Unseen
from upcard.blackjack._kernel.hands cimport VALUES, Ups
from upcard.blackjack._kernel.player cimport Tree

# The player's two cards, lower first, and what is known of them against each up card.
cdef struct Deal:
    int hand
    double chance
    Showing shown[VALUES]
    # Net wins, given the up card and any peek; NaN for an action that is not open.
    double value[VALUES][ACTIONS]
    # The up cards against which doubling beats standing and hitting.
    Ups doubles

# Sums over deals against one up card, each weighted by its chance.
cdef struct Shares:
    double chance
    double played
    double edge[ACTIONS]

cdef struct Deals:
    const Game *game
    Unseen unseen
    Deal deal[VALUES][VALUES]

cdef void lay_out(Deals *deals, const Game *game, Unseen unseen) noexcept nogil
# Take the values of standing and doubling from a tree of stands rooted at the empty hand.
cdef void value_stands(Deals *deals, const Tree *tree) noexcept nogil
# Take the values of hitting from the same tree, once it is played out.
cdef void value_hits(Deals *deals, const Tree *tree) noexcept nogil
# Value one pair in `scratch`. Unless it `replays` its hands, they follow the hits of the
# unsplit tree and each deal's `doubles`.
cdef void value_pair(
    Deals *deals, int pair, bint replays, const Tree *unsplit, Tree *scratch
) noexcept nogil
# What a deal against an up card adds to the edge if it takes this action; NaN if it may not.
cdef double edge_share(const Deals *deals, const Deal *deal, int up, int action) noexcept nogil
cdef double best_edge(const Deals *deals) noexcept nogil
# Add one deal to the sums for a group of them.
cdef void add_deal(Shares *shares, const Deals *deals, const Deal *deal, int up) noexcept nogil
