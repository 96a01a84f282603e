# A way of playing that looks only at the total, or at the pair, and the up card.

from upcard.blackjack._kernel.hands cimport VALUES, Ups, best_total

# A chart's rows: hard totals by their total, then soft totals from 12, then pairs by card.
cdef enum:
    SOFT_ROWS = 22
    PAIR_ROWS = SOFT_ROWS + 10
    ROWS = PAIR_ROWS + VALUES

# For each row, the up cards against which an action is taken if it is allowed. The first that
# applies of surrender, split, double and hit wins; with none of them, the hand stands.
cdef struct Strategy:
    Ups surrenders[ROWS]
    Ups splits[ROWS]
    Ups doubles[ROWS]
    Ups hits[ROWS]


cdef inline int total_row(int hard, bint has_ace) noexcept nogil:
    cdef int total = best_total(hard, has_ace)
    return hard if total == hard else SOFT_ROWS + total - 12


cdef inline int two_card_row(int first, int second) noexcept nogil:
    if first == second:
        return PAIR_ROWS + first
    return total_row(first + second + 2, first == 0 or second == 0)
