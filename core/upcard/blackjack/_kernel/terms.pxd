# The dealer's play as a polynomial in the counts of the unseen cards.
#
# A term is one multiset of cards on which the dealer stops, up card included. Its chance is
#
#     orderings * product of falling(left[card], count[card]) / falling(cards left, size)
#
# Terms are sorted into parts: the whole, then one part for each ending that the rules tell from a
# bust. Busts have no terms: they are what remains of the whole.

from libc.stdint cimport uint8_t, uint16_t

from upcard.blackjack._kernel.hands cimport KNOWN_HANDS, VALUES, Ups
from upcard.blackjack._kernel.memory cimport Memory

cdef enum:
    WHOLE = 0  # the up card alone
    MOST_PARTS = 8
    FEW_COPIES = 4
    LANES = 16  # hands evaluated together
    # These two size arrays on the stack. A dealer who would need more is refused.
    MOST_CARDS = 13
    MOST_FACTORS = 448

# A product of falling factorials: an earlier factor times (left[card] - taken).
# Factor 0 is the empty product.
cdef struct Factor:
    # Both are offsets, in rows of LANES.
    uint16_t parent
    uint16_t card
    float taken

cdef struct Term:
    # 1 for the whole, and otherwise minus the orderings in which the dealer can draw these cards.
    double weight
    # Two factors that between them cover every card of the term, as offsets in rows of LANES.
    uint16_t low
    uint16_t high

# The terms of one up card that have the same size and the same number of pair cards.
cdef struct Group:
    uint8_t size
    uint8_t pair_cards
    uint16_t start[MOST_PARTS + 1]

cdef struct Polynomial:
    Factor *factor
    # How many factors, from the first, each up card uses.
    int factors_for[VALUES]
    int first_group[VALUES + 1]
    Group *group
    Term *term

# The terms are the same for every pair card; only their grouping differs.
cdef struct Polynomials:
    Polynomial whole[VALUES]
    # Without the terms that need more than FEW_COPIES of a card, which are zero in a small shoe.
    Polynomial shorter[VALUES]
    bint needs_more_copies[VALUES]
    # For each hand, the up cards from which the dealer can reach it and draw on.
    Ups draws_on[KNOWN_HANDS]

cdef class Dealer:
    cdef Memory memory
    cdef int parts
    cdef Polynomials polynomials


cdef inline const Polynomial *polynomial_for(
    const Polynomials *polynomials, const int *counts, int pair
) noexcept nogil:
    cdef int card
    for card in range(VALUES):
        if counts[card] > FEW_COPIES and polynomials.needs_more_copies[card]:
            return &polynomials.whole[pair]
    return &polynomials.shorter[pair]
