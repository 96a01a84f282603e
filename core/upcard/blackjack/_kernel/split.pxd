# The exact value of splitting a pair, with resplits, for a stated way of playing the hands.

from upcard.blackjack._kernel.book cimport Scoring
from upcard.blackjack._kernel.hands cimport VALUES, Ups
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.stands cimport Stands
from upcard.blackjack._kernel.tree cimport Advice, Tree
from upcard.blackjack._kernel.unseen cimport Unseen

cdef enum:
    # The hand that keeps the stake, and any of those that are added.
    KEPT
    ADDED
    HALVES

cdef struct Split:
    Unseen unseen  # without the two pair cards
    int pair
    int limit  # the most hands that the pair may become
    Ups ups
    # Whether to resplit only as far as pays, or else whenever that is allowed.
    bint chooses_limit
    # For each half: its kind with one card, and what limits its plays. It takes the best of them
    # with both pair cards out.
    int kind[HALVES]
    Advice advice[HALVES]

cdef struct SplitRoom:
    Stands stands
    Tree tree[HALVES]
    # By up card, the most hands that the last split went to.
    int limit_played[VALUES]

cdef int make_split_room(SplitRoom *room, const Scoring *scoring, Memory memory) except -1
# Write a figure that `value_split` cannot exceed, from the halves' guides alone.
cdef void bound_split(const Split *split, double *highest) noexcept nogil
# Write the net win of all the hands, joint with each up card, to `values`.
cdef void value_split(const Split *split, SplitRoom *room, double *values) noexcept nogil


cdef inline int halves_of(const Split *split) noexcept nogil:
    """How many trees it takes."""
    return 1 if split.kind[KEPT] == split.kind[ADDED] else HALVES
