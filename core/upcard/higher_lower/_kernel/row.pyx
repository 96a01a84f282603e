"""The row game, as a recursion over the cards left. A row that empties the deck fails."""

cimport cython
from libc.string cimport memset

from upcard.higher_lower._kernel.memo cimport RANKS, Deck, Memo, Watch, key_of, read_deck, take

cdef enum:
    LOSE
    ADVANCE
    REDO

cdef enum:
    TIES_AT_ONCE = 4

cdef struct Calls:
    double higher
    double lower


cdef inline void add_side(
    double *side, const Deck *deck, int face, int end, int step, int ties
) noexcept nogil:
    """The ways to make two calls through the cards from `end` up to the face, after each of
    TIES_AT_ONCE numbers of ties."""
    cdef double beyond = 0
    cdef double count, others, deciding, within
    cdef int rank = end
    cdef int more
    while rank != face:
        count = deck.count[rank]
        others = deck.size - ties - count
        for more in range(TIES_AT_ONCE):
            deciding = others - more
            within = deciding - beyond
            side[more] += (
                count * (beyond if beyond > within else within) / (deciding if deciding > 1 else 1)
            )
        beyond += count
        rank += step


cdef double two_calls_with_replays(const Deck *deck, int face) noexcept nogil:
    """`finish` for the case that takes nearly all of the time, with several ties at once."""
    cdef double lower[TIES_AT_ONCE]
    cdef double higher[TIES_AT_ONCE]
    cdef double total = 0
    cdef double tied = 1
    cdef int ties, more
    for ties in range(deck.count[face] + 1):
        more = ties % TIES_AT_ONCE
        if more == 0:
            memset(lower, 0, sizeof(lower))
            memset(higher, 0, sizeof(higher))
            add_side(lower, deck, face, 0, 1, ties)
            add_side(higher, deck, face, RANKS - 1, -1, ties)
        tied *= 1.0 / max(deck.size - ties, 1)
        total += tied * max(lower[more], higher[more])
        tied *= deck.count[face] - ties
    return total


cdef inline bint mirror_if_smaller(Deck *deck) noexcept nogil:
    """A deck and its mirror image play alike, so only one of them need be solved."""
    cdef int rank
    for rank in range(RANKS // 2):
        if deck.count[rank] != deck.count[RANKS - 1 - rank]:
            break
    if deck.count[rank] <= deck.count[RANKS - 1 - rank]:
        return False
    for rank in range(RANKS // 2):
        deck.count[rank], deck.count[RANKS - 1 - rank] = (
            deck.count[RANKS - 1 - rank], deck.count[rank]
        )
    return True


@cython.final
cdef class RowSolver:
    cdef int tie
    cdef Memo memo
    cdef Watch watch

    def __init__(self, int tie, report):
        self.tie = tie
        self.memo = Memo()
        self.watch = Watch(report)

    def calls(self, int calls, counts, int face):
        """The chance of finishing by calling higher now, and by calling lower."""
        cdef Deck deck
        cdef Calls chance
        cdef double replayed = 0
        read_deck(&deck, counts)
        with nogil:
            self.first_card(calls, &deck, face, &chance)
            if self.tie == REDO and deck.count[face] > 0:
                replayed = <double>deck.count[face] / deck.size
                take(&deck, face, 1)
                replayed *= self.finish(calls, &deck, face)
        return chance.higher + replayed, chance.lower + replayed

    def after_turning(self, int calls, counts, bint may_change):
        """The chance of finishing from a base card that is yet to be turned."""
        cdef Deck deck
        cdef double chance
        read_deck(&deck, counts)
        with nogil:
            chance = self.from_any_base(calls, &deck, may_change)
        return chance

    cdef double from_any_base(self, int calls, Deck *deck, bint may_change) except -1 nogil:
        cdef double total = 0
        cdef double best
        cdef int face
        for face in range(RANKS):
            if deck.count[face] > 0:
                take(deck, face, 1)
                best = self.finish(calls, deck, face)
                if may_change:
                    best = max(best, self.from_any_base(calls, deck, False))
                take(deck, face, -1)
                total += best * deck.count[face] / deck.size
        return total

    cdef double finish(self, int calls, Deck *deck, int face) except -1 nogil:
        """The chance of making `calls` more from this card, with best play."""
        cdef Calls chance
        cdef double total = 0
        cdef double tied = 1
        cdef int ties = 0
        if self.tie == REDO and calls == 2:
            return two_calls_with_replays(deck, face)
        while True:
            self.first_card(calls, deck, face, &chance)
            total += tied * max(chance.higher, chance.lower)
            if self.tie != REDO or deck.count[face] == 0:
                take(deck, face, -ties)
                return total
            tied *= <double>deck.count[face] / deck.size
            take(deck, face, 1)
            ties += 1

    cdef int first_card(self, int calls, Deck *deck, int face, Calls *chance) except -1 nogil:
        """Each call's chance of finishing, leaving out ties that are replayed."""
        cdef double ways[RANKS]
        cdef double each = 1.0 / max(deck.size, 1)
        cdef double higher, lower
        cdef int rank
        self.onward(calls - 1, deck, ways)
        higher = lower = ways[face] if self.tie == ADVANCE else 0
        for rank in range(face):
            lower += ways[rank]
        for rank in range(face + 1, RANKS):
            higher += ways[rank]
        chance[0] = Calls(higher * each, lower * each)
        return 0

    cdef int onward(self, int calls, Deck *deck, double *ways) except -1 nogil:
        """For each rank, its count times the chance of making `calls` more once it is turned.

        This does not depend on the card showing, so it is what is remembered.
        """
        cdef Deck usual = deck[0]
        cdef const double *known
        cdef bint mirrored
        cdef int rank
        if calls <= 1:
            self.at_the_end(calls, deck, ways)
            return 0
        mirrored = mirror_if_smaller(&usual)
        known = <double *>self.memo.find(key_of(&usual, calls))
        if known == NULL:
            known = self.solve(calls, &usual)
        for rank in range(RANKS):
            ways[rank] = known[RANKS - 1 - rank if mirrored else rank]
        return 0

    cdef const double *solve(self, int calls, Deck *deck) except NULL nogil:
        cdef double ways[RANKS]
        cdef int rank
        for rank in range(RANKS):
            ways[rank] = deck.count[rank]
            if deck.count[rank] > 0:
                take(deck, rank, 1)
                ways[rank] *= self.finish(calls, deck, rank)
                take(deck, rank, -1)
        self.watch.tick(1 + deck.size // 32 if self.tie == REDO else 1)
        return <double *>self.memo.store(key_of(deck, calls), ways, sizeof(ways))

    cdef inline void at_the_end(self, int calls, const Deck *deck, double *ways) noexcept nogil:
        cdef int below = 0
        cdef int rank, count, right, deciding
        for rank in range(RANKS):
            count = deck.count[rank]
            right = max(below, deck.size - below - count)
            if self.tie == ADVANCE:
                right += count - 1
            # Replayed ties leave both sides as they were, so they cannot affect the last call.
            deciding = deck.size - (count if self.tie == REDO else 1)
            ways[rank] = <double>count * right / max(deciding, 1) if calls else count
            below += count
