"""Builds the table of hands that hands.pxd describes."""


cdef void build_table() noexcept nogil:
    cdef int built = 1
    cdef int hard, card, parent, other
    # Each hand is made once, from the hand without its lowest card.
    cdef uint8_t lowest[HANDS]
    cdef uint16_t made_from[HANDS]

    lowest[EMPTY] = TEN
    HANDS_UP_TO[0] = 1
    for hard in range(1, 22):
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
    for parent in range(1, HANDS):
        for card in range(lowest[parent] + 1, safe_cards(HAND[parent].hard)):
            other = HAND[made_from[parent]].plus[card]
            HAND[parent].plus[card] = HAND[other].plus[lowest[parent]]


build_table()
