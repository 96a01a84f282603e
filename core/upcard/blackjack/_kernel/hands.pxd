# Every multiset of cards whose hard total is 21 or less, built once.
#
# Throughout the kernel a card is an index: 0 for an ace, 1 for a two, ... 9 for a ten.

from libc.stdint cimport uint8_t, uint16_t

cdef enum:
    VALUES = 10
    ACE = 0
    TEN = 9
    HANDS = 3083
    EMPTY = 0  # the hand of no cards

# One bit for each up card.
ctypedef uint16_t Ups

cdef enum:
    ALL_UPS = 0x3FF

cdef struct Hand:
    uint8_t count[VALUES]
    uint8_t size
    uint8_t hard
    # The hand with one more card; set only for cards that do not bust it.
    uint16_t plus[VALUES]

# In order of hard total, so a hand comes before every hand that it can grow into.
cdef Hand HAND[HANDS]
# How many hands have a hard total up to the index.
cdef int HANDS_UP_TO[22]


cdef inline int best_total(int hard, bint has_ace) noexcept nogil:
    return hard + 10 if has_ace and hard <= 11 else hard


cdef inline int safe_cards(int hard) noexcept nogil:
    """The cards with an index below this do not bust that total."""
    return min(21 - hard, <int>VALUES)


cdef inline bint includes(unsigned ups, int up) noexcept nogil:
    return (ups >> up) & 1
