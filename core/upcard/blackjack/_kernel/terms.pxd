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
    LANES = 16  # hands evaluated together
    # These two size arrays on the stack. A dealer who would need more is refused.
    MOST_CARDS = 13
    MOST_FACTORS = 448

cdef enum:
    # The terms are grouped once for each pair card, and once for when there is none.
    NO_PAIR = VALUES
    GROUPINGS = VALUES + 1

cdef enum:
    # A short polynomial lacks the terms that need more than FEW_COPIES of a card, which are zero
    # in a small shoe.
    FULL
    SHORT
    LENGTHS
    FEW_COPIES = 4

cdef struct State:
    bint draws
    int after[VALUES]
    # Where it stops; 0 for a bust.
    int part

# A product of falling factorials: an earlier factor times (left[card] - taken).
# Factor 0 is the empty product.
cdef struct Factor:
    # Both are offsets, in rows of LANES.
    uint16_t parent
    uint16_t card
    float taken

cdef struct Factors:
    Factor factor[MOST_FACTORS]
    # How many, from the first, each up card uses.
    int used_by[VALUES]

# A multiset that the dealer can hold, with its two factors.
cdef struct Held:
    double orderings
    int hand
    int state
    uint16_t low
    uint16_t high

cdef struct Hands:
    int count
    Held *held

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
    const Factors *factors
    int first_group[VALUES + 1]
    Group *group
    Term *term

cdef struct Length:
    Polynomial plain[GROUPINGS]
    Factors stop_factors
    int terms_in[MOST_PARTS]
    # By up card, the hands on which the dealer draws.
    Hands draws[VALUES]
    Factors draw_factors

cdef struct Polynomials:
    Length length[LENGTHS]
    bint needs_more_copies[VALUES]
    # For each hand, the up cards from which the dealer can reach it and draw on.
    Ups draws_on[KNOWN_HANDS]

cdef class Dealer:
    cdef Memory memory
    cdef int parts, state_count
    cdef State *states
    cdef Polynomials polynomials


cdef inline int length_for(const Polynomials *polynomials, const int *counts) noexcept nogil:
    cdef int card
    for card in range(VALUES):
        if counts[card] > FEW_COPIES and polynomials.needs_more_copies[card]:
            return FULL
    return SHORT


cdef inline const Polynomial *polynomial_for(
    const Polynomials *polynomials, const int *counts
) noexcept nogil:
    return &polynomials.length[length_for(polynomials, counts)].plain[NO_PAIR]
