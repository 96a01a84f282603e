# The dealer's play as a polynomial in the counts of the unseen cards.
#
# A term is one multiset of cards on which the dealer stops, up card included. Its chance is
#
#     orderings * product of falling(left[card], count[card]) / falling(cards left, size)
#
# Busts have no terms: they are what remains.

from libc.stdint cimport uint8_t, uint16_t

from upcard.blackjack._kernel.hands cimport VALUES

# The outcomes, from the strongest down, so that those which beat a total are one run of terms.
cdef enum:
    DEALT  # the up card alone: the whole, from which the other outcomes are taken away
    BLACKJACK
    TOTAL_21  # then 20, 19, 18 and 17
    UNDER_17 = TOTAL_21 + 5  # no terms; what a player's 16 or less would tie with
    OUTCOMES

cdef enum:
    LANES = 16  # hands evaluated together
    MOST_CARDS = 13  # in a dealer's hand
    MOST_FACTORS = 320
    MOST_TERMS = 5000
    MOST_GROUPS = 512

# A product of falling factorials: an earlier factor times (left[card] - taken).
# Factor 0 is the empty product.
cdef struct Factor:
    uint16_t parent
    uint8_t card
    uint8_t taken

cdef struct Term:
    # 1 for DEALT, and otherwise minus the orderings in which the dealer can draw these cards.
    double weight
    # Two factors that between them cover every card of the term, as offsets in rows of LANES.
    uint16_t low
    uint16_t high

# The terms of one up card that have the same size and the same number of pair cards.
cdef struct Group:
    uint8_t size
    uint8_t pair_cards
    uint16_t start[OUTCOMES + 1]

cdef struct Polynomial:
    Factor factor[MOST_FACTORS]
    # How many factors, from the first, each up card uses.
    int factors_for[VALUES]
    int first_group[VALUES + 1]
    Group group[MOST_GROUPS]
    Term term[MOST_TERMS]

# The terms are the same for every `pair`; only their grouping differs.
cdef const Polynomial *polynomial(bint hit_soft_17, int pair) noexcept nogil


cdef inline int outcome_of(int total) noexcept nogil:
    return TOTAL_21 + 21 - total if total >= 17 else UNDER_17
