# A shorter form of the dealer's polynomial, for one weighting of its parts.
#
# Take a multiset on which the dealer still draws. What all the cards that end the hand then score
# is linear in the counts, so one term stands for them all:
#
#     orderings * product of falling(left, count) * sum over cards of score * (left - count)
#
# Where most endings have a weight, that leaves a third as many terms.

from libc.stdint cimport uint8_t, uint16_t

from upcard.blackjack._kernel.hands cimport VALUES
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.terms cimport GROUPINGS, LENGTHS, Dealer, Factors

cdef enum:
    MOST_SUMS = 32

cdef struct FoldedTerm:
    double orderings
    # The orderings times the sum of score[card] * count[card].
    double held
    # Its two factors, and its sum of score[card] * left[card], as offsets in rows of LANES.
    uint16_t low
    uint16_t high
    uint16_t last

# As in terms.pxd. The size and the pair cards include the last card.
cdef struct FoldedGroup:
    uint8_t size
    uint8_t pair_cards
    uint16_t start
    uint16_t end

cdef struct Folded:
    const Factors *factors
    int sums
    double score[MOST_SUMS][VALUES]
    int first_group[VALUES + 1]
    FoldedGroup *group
    FoldedTerm *term

cdef class Folding:
    cdef Memory memory
    cdef Dealer dealer
    # NULL where the plain form is as quick.
    cdef const Folded *folded[LENGTHS][GROUPINGS]
