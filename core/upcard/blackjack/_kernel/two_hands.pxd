# The joint chances of two split hands and the dealer, for a fixed way of playing each.
#
# A hand that is played in a fixed way is a list of the multisets on which it ends, as the dealer
# is. Two hands' cards are merged, and the dealer is valued once for each multiset that results.
# Plain busts are not listed: they are what remains of each second card's whole.

from libc.stdint cimport uint64_t

from upcard.blackjack._kernel.memory cimport Memory

# The cards drawn to a pair card, with so many bits for the count of each.
ctypedef uint64_t Packed

cdef enum:
    BITS_A_CARD = 6

cdef struct End:
    Packed cards
    # The orders in which play can draw them.
    double orderings
    # Its row or column in the answer.
    int group

cdef class Ends:
    cdef Memory memory
    cdef int count
    cdef End *end
    # For each group: whether the second card matched the pair, and its kind, or None for the whole.
    cdef readonly list groups
