# Every multiset of cards whose hard total is 22 or less, built once.
#
# Throughout the kernel a card is an index: 0 for an ace, 1 for a two, ... 9 for a ten.

from libc.stdint cimport uint8_t, uint16_t

cdef enum:
    VALUES = 10
    TEN = 9
    HIGHEST_PIPS = TEN + 1
    NO_CARD = -1
    # A player's hands end here. The dealer's go one further, since a 22 can be told from a bust.
    HIGHEST_LIVE = 21
    HIGHEST_KNOWN = 22
    HANDS = 3083
    KNOWN_HANDS = 3890
    EMPTY = 0  # the hand of no cards

# One bit for each up card.
ctypedef uint16_t Ups

cdef enum:
    ALL_UPS = 0x3FF

cdef struct Hand:
    uint8_t count[VALUES]
    uint8_t size
    uint8_t hard
    # The hand with one more card; set only where that is in the table.
    uint16_t plus[VALUES]

# In order of hard total, so a hand comes before every hand that it can grow into.
cdef Hand HAND[KNOWN_HANDS]
# How many hands have a hard total up to the index.
cdef int HANDS_UP_TO[HIGHEST_KNOWN + 1]


cdef inline int cards_within(int hard, int highest) noexcept nogil:
    """The cards with an index below this keep that total at `highest` or less."""
    return min(highest - hard, <int>VALUES)


cdef inline int safe_cards(int hard) noexcept nogil:
    return cards_within(hard, HIGHEST_LIVE)


cdef inline int two_cards(int first, int second) noexcept nogil:
    return HAND[HAND[EMPTY].plus[first]].plus[second]


cdef inline bint includes(unsigned ups, int up) noexcept nogil:
    return (ups >> up) & 1


cdef inline Ups only(int up) noexcept nogil:
    return 1 << up
