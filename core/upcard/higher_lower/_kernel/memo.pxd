# What both solvers share: a deck, a table of answers by deck, and a way to report progress.

from libc.stdint cimport uint64_t

cdef enum:
    RANKS = 13

# Counts from the lowest rank to the highest.
cdef struct Deck:
    int count[RANKS]
    int size

# Nine bits of each count, and a tag from 1 to 1023 that says which question was asked.
cdef struct Key:
    uint64_t low
    uint64_t high

cdef struct Slot:
    Key key
    void *answer

cdef class Memo:
    cdef Slot *slots
    cdef size_t capacity, used
    # Answers are cut from blocks, each of which starts with a pointer to the one before.
    cdef char *block
    cdef size_t block_used, blocks

    # NULL if the answer is not known. Answers never move.
    cdef void *find(self, Key key) noexcept nogil
    cdef void *store(self, Key key, const void *answer, size_t size) except NULL nogil
    cdef size_t size(self) noexcept nogil
    cdef Slot *slot_for(self, Key key) noexcept nogil
    cdef int grow(self) except -1 nogil

cdef class Watch:
    cdef object report
    cdef size_t done, effort

    # Count a position solved. Every few milliseconds this calls `report`, which may raise.
    cdef int tick(self, size_t effort) except -1 nogil


cdef inline Key key_of(const Deck *deck, int tag) noexcept nogil:
    cdef Key key = Key(0, tag)
    cdef int rank
    for rank in range(7):
        key.low = key.low << 9 | (deck.count[rank] & 511)
    for rank in range(7, RANKS):
        key.high = key.high << 9 | (deck.count[rank] & 511)
    return key


cdef inline void take(Deck *deck, int rank, int cards) noexcept nogil:
    deck.count[rank] -= cards
    deck.size -= cards


cdef inline int read_deck(Deck *deck, counts) except -1:
    cdef int rank
    deck.size = 0
    for rank in range(RANKS):
        deck.count[rank] = counts[rank]
        deck.size += deck.count[rank]
    return 0
