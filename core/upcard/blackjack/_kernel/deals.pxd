# Every two-card hand against every up card.

from upcard.blackjack._kernel.book cimport MOVES, Scoring, Showing
from upcard.blackjack._kernel.hands cimport VALUES, Ups
from upcard.blackjack._kernel.split cimport SplitRoom
from upcard.blackjack._kernel.tree cimport Advice, Tree
from upcard.blackjack._kernel.unseen cimport Unseen

# The player's two cards, lower first, and what is known of them against each up card.
cdef struct Deal:
    int hand
    int kind
    double chance
    Showing shown[VALUES]
    # The net win, joint with the up card and from before any peek; NaN if it is not allowed.
    double net[VALUES][MOVES]

# Sums over deals against one up card, each weighted by its chance.
cdef struct Shares:
    double chance
    # The chance that the hand is played, and the net win of the blackjacks that a peek finds.
    double played
    double found
    double edge[MOVES]

cdef struct Deals:
    const Scoring *scoring
    Unseen unseen
    Deal deal[VALUES][VALUES]

cdef void lay_out(Deals *deals, const Scoring *scoring, Unseen unseen) noexcept nogil
# Take the value of every move but a split from the tree of dealt hands, once it is played out.
cdef void value_deals(Deals *deals, const Tree *dealt) noexcept nogil
# Value one pair's split against `ups`. There is advice for each half. Given the tree of `dealt`
# hands, and guides as advice, a split that is sure to lose to another move is left as NaN.
cdef void value_pair(
    Deals *deals, int pair, Ups ups, const Advice *advice, bint chooses_limit, const Tree *dealt,
    SplitRoom *room,
) noexcept nogil
# Put another net win, joint with the up card, in place of a split's.
cdef void set_split(Deals *deals, int pair, int up, double net) noexcept nogil
# The sum over the deals of what `scored` gives the move that is best in `deals`, knowing the
# suits of the two cards. Each tree is the dealt hands' under its own scoring, and both list the
# same suit gains.
cdef double score_of_best(
    const Deals *deals, const Tree *dealt, const Deals *scored, const Tree *scored_tree
) noexcept nogil
# The share of a deal on which a split is best.
cdef double share_split(const Deal *deal, int up, const Tree *dealt) noexcept nogil
# Add one deal to the sums for a group of them.
cdef void add_deal(Shares *shares, const Deals *deals, const Deal *deal, int up) noexcept nogil
