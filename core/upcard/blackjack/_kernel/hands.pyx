"""Builds the table of hands that hands.pxd describes."""


cdef void build_table() noexcept nogil:
    cdef int built = 1
    cdef int hard, card, parent, other
    # Each hand is made once, from the hand without its lowest card.
    cdef uint8_t lowest[KNOWN_HANDS]
    cdef uint16_t made_from[KNOWN_HANDS]

    lowest[EMPTY] = TEN
    HANDS_UP_TO[0] = 1
    for hard in range(1, HIGHEST_KNOWN + 1):
        for parent in range(HANDS_UP_TO[hard - 1]):
            card = hard - HAND[parent].hard - 1
            if card <= lowest[parent]:
                HAND[built] = HAND[parent]
                HAND[built].count[card] += 1
                HAND[built].size += 1
                HAND[built].hard = hard
                HAND[parent].plus[card] = built
                lowest[built] = card
                made_from[built] = parent
                built += 1
        HANDS_UP_TO[hard] = built

    # To add a higher card, lift the lowest one off, add the card, and put it back.
    for parent in range(1, KNOWN_HANDS):
        for card in range(lowest[parent] + 1, cards_within(HAND[parent].hard, HIGHEST_KNOWN)):
            other = HAND[made_from[parent]].plus[card]
            HAND[parent].plus[card] = HAND[other].plus[lowest[parent]]


build_table()


def every_hand():
    """Bytes: for each of a player's hands in turn, how many cards of each value it holds."""
    return bytes([HAND[hand].count[card] for hand in range(HANDS) for card in range(VALUES)])
