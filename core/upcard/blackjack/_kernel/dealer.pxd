# Evaluates the dealer's polynomial for a batch of shoes at once, one in each vector lane.
#
# The up card is dealt from the lane's shoe like any other, so every figure is joint with it:
# the chance of that up card, times what follows.
#
# Moment k of a figure is that figure jointly with the next k cards all being the pair card.
# Resplits are built from these (see split.pyx); moment 0 is the figure itself.

from upcard.blackjack._kernel.hands cimport VALUES, Ups
from upcard.blackjack._kernel.terms cimport LANES, Polynomial

cdef enum:
    MOST_MOMENTS = 5

cdef struct Batch:
    const Polynomial *polynomial
    int pair
    int moments
    Ups ups
    # The sum takes the outcomes from `first` up to `tie` twice, and `tie` itself once.
    # From DEALT, that is what a bet of 1 returns: 2 for a win, 1 for a push.
    # From `tie`, it is minus the chance of that outcome.
    int first
    int tie
    double size[LANES]
    double left[VALUES][LANES]
    # Zero for up cards outside `ups`.
    double result[MOST_MOMENTS][VALUES][LANES]

cdef void evaluate(Batch *batch) noexcept nogil
# The instruction set in use, for the other modules that have a copy of a loop for each.
cdef int vector_level() noexcept nogil
