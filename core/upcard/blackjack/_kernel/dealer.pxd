# Evaluates the dealer's polynomial for a batch of shoes at once, one in each vector lane.
#
# The up card is dealt from the lane's shoe like any other, so every figure is joint with it:
# the chance of that up card, times what follows.
#
# Moment k of a figure is that figure jointly with the next k cards all being the pair card.
# Resplits are built from these (see split.pyx); moment 0 is the figure itself.

from upcard.blackjack._kernel.folding cimport Folded
from upcard.blackjack._kernel.hands cimport VALUES, Ups
from upcard.blackjack._kernel.terms cimport GROUPINGS, LANES, LENGTHS, MOST_PARTS, Polynomial

cdef enum:
    MOST_MOMENTS = 5

# Neighbouring parts of the polynomial, from `first` up to `end`, that have one weight.
cdef struct Run:
    int first
    int end
    # That weight over the next run's. The last run's weight is 1.
    double carry

# A weight for each part, with the zeros left out.
cdef struct Shape:
    int runs
    Run run[MOST_PARTS]
    const Folded *folded[LENGTHS][GROUPINGS]

cdef struct Batch:
    const Polynomial *polynomial
    # NULL, or a quicker form of the polynomial for this shape.
    const Folded *folded
    int pair  # unless there is only one moment
    int moments
    Ups ups
    # With no shape, there must be one up card and one moment, and the answer is `by_part`, for so
    # many parts from the first.
    const Shape *shape
    int parts
    double by_part[MOST_PARTS][LANES]
    double size[LANES]
    double left[VALUES][LANES]
    # Zero for up cards outside `ups`.
    double result[MOST_MOMENTS][VALUES][LANES]

# Sum the terms, each weighted as the shape says.
cdef void evaluate(Batch *batch) noexcept nogil
# The instruction set in use, for the other modules that have a copy of a loop for each.
cdef int vector_level() noexcept nogil
