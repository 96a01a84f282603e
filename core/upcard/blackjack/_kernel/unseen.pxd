# The cards not yet seen. The up card is still among them: the kernel deals it last.

from upcard.blackjack._kernel.hands cimport HAND, VALUES

cdef struct Unseen:
    int count[VALUES]
    int size


cdef inline Unseen read_counts(counts) except *:
    cdef Unseen unseen
    cdef int card
    unseen.size = 0
    for card in range(VALUES):
        unseen.count[card] = counts[card]
        unseen.size += unseen.count[card]
    return unseen


cdef inline double deal(Unseen *unseen, int card) noexcept nogil:
    """Take the card out and return the chance that it had; with none left, just return 0."""
    if unseen.count[card] == 0:
        return 0
    unseen.count[card] -= 1
    unseen.size -= 1
    return (unseen.count[card] + 1.0) / (unseen.size + 1)


cdef inline Unseen without(const Unseen *unseen, int hand) noexcept nogil:
    cdef Unseen rest
    cdef int card
    for card in range(VALUES):
        rest.count[card] = unseen.count[card] - HAND[hand].count[card]
    rest.size = unseen.size - HAND[hand].size
    return rest
