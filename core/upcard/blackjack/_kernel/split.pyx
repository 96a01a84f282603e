"""Splits by inclusion and exclusion.

With a fixed way of playing, the other hands matter to one hand only through which of their
second cards matched the pair. Write x for "one more card is a pair card": a second card that
matched is x, one that did not is 1 - x, and a value times x^k is its moment k.
"""

from libc.string cimport memset

from upcard.blackjack._kernel.book cimport MOST_HANDS
from upcard.blackjack._kernel.dealer cimport MOST_MOMENTS
from upcard.blackjack._kernel.hands cimport EMPTY, HAND, VALUES
from upcard.blackjack._kernel.stands cimport WIDEST_ROW, clear_stands, fill_stands, make_stands
from upcard.blackjack._kernel.tree cimport grow, make_tree, play_out, value_hand

# One split hand's net win, by whether its own second card matches the pair.
cdef struct Moments:
    double matched[MOST_MOMENTS]
    double unmatched[MOST_MOMENTS]

# For each limit on hands and each half, how much of each moment the whole split is worth.
cdef Moments WEIGHTS[MOST_HANDS + 1][HALVES]


cdef void add_power(double *weights, double scale, int matches, int misses) noexcept nogil:
    """Add scale * x^matches * (1 - x)^misses."""
    if misses == 0:
        weights[matches] += scale
    else:
        add_power(weights, scale, matches, misses - 1)
        add_power(weights, -scale, matches + 1, misses - 1)


cdef void add_patterns(int limit, int matches, int misses) noexcept nogil:
    """Deal second cards until every hand has one, or no more resplits are allowed."""
    cdef int hands = 2 + matches
    cdef Moments *weights
    cdef int hand
    if misses < hands < limit:
        add_patterns(limit, matches + 1, misses)
        add_patterns(limit, matches, misses + 1)
        return
    # The hands that missed come first, and the first of all keeps the stake.
    for hand in range(hands):
        weights = &WEIGHTS[limit][ADDED if hand else KEPT]
        if hand < misses:
            add_power(weights.unmatched, 1, matches, misses - 1)
        else:
            add_power(weights.unmatched, 1, matches, misses)
            add_power(weights.matched, 1, matches, misses)


for _limit in range(2, MOST_HANDS + 1):
    add_patterns(_limit, 0, 0)


cdef int make_split_room(SplitRoom *room, const Scoring *scoring, Memory memory) except -1:
    cdef int half
    make_stands(&room.stands, scoring, memory)
    for half in range(HALVES):
        make_tree(&room.tree[half], &room.stands, memory)
    return 0


cdef void sum_second_cards(const Split *split, int half, Tree *tree, Moments *by_up) noexcept nogil:
    cdef int layer = tree.stands.book.kind[split.kind[half]].layer
    cdef double row[WIDEST_ROW]
    cdef double *moments
    cdef double chance
    cdef int second, moment, up
    play_out(tree)
    memset(by_up, 0, VALUES * sizeof(Moments))
    for second in range(VALUES):
        if split.unseen.count[second] == 0:
            continue
        chance = <double>split.unseen.count[second] / split.unseen.size
        value_hand(tree, layer, HAND[EMPTY].plus[second], row)
        for up in range(VALUES):
            moments = &by_up[up].matched[0] if second == split.pair else &by_up[up].unmatched[0]
            for moment in range(tree.stands.moments):
                moments[moment] += chance * row[moment * VALUES + up]


cdef double combine(const Moments *hand, const Moments *weights) noexcept nogil:
    cdef double value = 0
    cdef int moment
    for moment in range(MOST_MOMENTS):
        value += weights.matched[moment] * hand.matched[moment]
        value += weights.unmatched[moment] * hand.unmatched[moment]
    return value


cdef void value_split(const Split *split, SplitRoom *room, double *values) noexcept nogil:
    cdef int halves = 1 if split.kind[KEPT] == split.kind[ADDED] else HALVES
    cdef Moments by_up[HALVES][VALUES]
    cdef double value
    cdef int half, up, limit

    clear_stands(&room.stands, split.unseen, split.pair + 1, split.pair, 2 * split.limit - 3)
    for half in range(halves):
        grow(&room.tree[half], split.kind[half], EMPTY, split.ups, &split.advice[half])
    fill_stands(&room.stands)
    for half in range(halves):
        sum_second_cards(split, half, &room.tree[half], by_up[half])
    for up in range(VALUES):
        for limit in reversed(range(2 if split.chooses_limit else split.limit, split.limit + 1)):
            value = combine(&by_up[KEPT][up], &WEIGHTS[limit][KEPT])
            value += combine(&by_up[halves - 1][up], &WEIGHTS[limit][ADDED])
            if limit == split.limit or value > values[up]:
                values[up] = value
