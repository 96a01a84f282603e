"""Splits by inclusion and exclusion.

With a fixed way of playing, the other hands matter to one hand only through which of their
second cards matched the pair. Write x for "one more card is a pair card": a second card that
matched is x, one that did not is 1 - x, and a value times x^k is its moment k.
"""

from libc.math cimport INFINITY, fabs
from libc.string cimport memset

from upcard.blackjack._kernel.book cimport MOST_HANDS, PLAYS, Pay, Tables, tie_margin
from upcard.blackjack._kernel.dealer cimport MOST_MOMENTS
from upcard.blackjack._kernel.hands cimport EMPTY, HAND, HIGHEST_PIPS, includes, two_cards
from upcard.blackjack._kernel.stands cimport WIDEST_ROW, clear_stands, fill_stands, make_stands
from upcard.blackjack._kernel.tree cimport (
    Node, grow, make_tree, play_out, sway_of_a_card, value_hand,
)
from upcard.blackjack._kernel.unseen cimport deal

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


cdef inline double *moments_for(const Split *split, int second, Moments *moments) noexcept nogil:
    return &moments.matched[0] if second == split.pair else &moments.unmatched[0]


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
            moments = moments_for(split, second, &by_up[up])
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
    cdef int halves = halves_of(split)
    cdef Moments by_up[HALVES][VALUES]
    cdef int fewest = 2 if split.chooses_limit else split.limit
    cdef double value, margin
    cdef int half, up, limit

    clear_stands(&room.stands, split.unseen, split.pair + 1, split.pair, 2 * split.limit - 3)
    for half in range(halves):
        grow(&room.tree[half], split.kind[half], EMPTY, split.ups, &split.advice[half])
    fill_stands(&room.stands)
    for half in range(halves):
        sum_second_cards(split, half, &room.tree[half], by_up[half])
    for up in range(VALUES):
        # A tie goes to the fewest hands.
        margin = tie_margin() * split.unseen.count[up] / split.unseen.size
        for limit in range(fewest, split.limit + 1):
            value = combine(&by_up[KEPT][up], &WEIGHTS[limit][KEPT])
            value += combine(&by_up[halves - 1][up], &WEIGHTS[limit][ADDED])
            if limit == fewest or value > values[up] + margin:
                values[up] = value
                room.limit_played[up] = limit


cdef bint estimate_half(
    const Split *split, int half, Moments *estimates, Moments *errors
) noexcept nogil:
    """By up card. Moment k is the guide's hand with k + 1 more pair cards out of the shoe."""
    cdef const Tree *guide = split.advice[half].guide
    cdef const Tables *book = guide.stands.book
    cdef const Pay *pays = guide.stands.scoring.pay
    cdef int layer = book.kind[split.kind[half]].layer
    cdef int pips = guide.stands.pips - MOST_MOMENTS * HIGHEST_PIPS
    cdef double value[VALUES]
    cdef double sway[VALUES]
    cdef double played[VALUES]
    cdef double hole_moves[VALUES]
    cdef double chance, shown, play_sway
    cdef const Node *node
    cdef Ups ups
    cdef Unseen unseen
    cdef int second, hand, own, play, moment, up, holes

    # Where a blackjack ignores the play, the other cards matter only without one.
    for up in range(VALUES):
        played[up], hole_moves[up] = 1, 0
        if includes(book.ignores_play, up) and split.unseen.size > 2 * MOST_MOMENTS:
            holes = max(split.unseen.count[book.blackjack_hole[up]] - MOST_MOMENTS, 0)
            played[up] = 1 - <double>holes / split.unseen.size
            hole_moves[up] = 1.0 / (split.unseen.size - 2 * MOST_MOMENTS)
    memset(estimates, 0, VALUES * sizeof(Moments))
    memset(errors, 0, VALUES * sizeof(Moments))
    for second in range(VALUES):
        unseen = split.unseen
        chance = deal(&unseen, second)
        if not chance:
            continue
        hand = two_cards(split.pair, second)
        node = &guide.layer[layer].node[hand]
        own = book.kind[split.kind[half]].after[second]
        if pays[own].against_bust != pays[node.kind].against_bust:
            return False
        value_hand(guide, layer, hand, value)
        for up in range(VALUES):
            shown = (unseen.count[up] + (up == split.pair)) / (unseen.size + 1.0)
            value[up] = value[up] / shown if shown else 0
            sway[up] = 0
        for play in range(PLAYS):
            ups = node.near[play] if split.advice[half].loosely else node.plays[play]
            play_sway = sway_of_a_card(guide, node, hand, play, pips)
            for up in range(VALUES):
                if includes(ups, up):
                    sway[up] = max(
                        sway[up],
                        play_sway * played[up] + pays[node.kind].span[play] * hole_moves[up],
                    )
        for moment in range(2 * split.limit - 3):
            for up in range(VALUES if unseen.size else 0):
                shown = chance * unseen.count[up] / unseen.size
                moments_for(split, second, &estimates[up])[moment] += shown * value[up]
                moments_for(split, second, &errors[up])[moment] += shown * (moment + 1) * sway[up]
            chance *= deal(&unseen, split.pair)
    return True


cdef double highest_sum(
    const Moments *estimate, const Moments *error, const Moments *weights
) noexcept nogil:
    cdef double value = combine(estimate, weights)
    cdef int moment
    for moment in range(MOST_MOMENTS):
        value += fabs(weights.matched[moment]) * error.matched[moment]
        value += fabs(weights.unmatched[moment]) * error.unmatched[moment]
    return value


cdef void bound_split(const Split *split, double *highest) noexcept nogil:
    cdef Moments estimates[HALVES][VALUES]
    cdef Moments errors[HALVES][VALUES]
    cdef bint known = True
    cdef double value
    cdef int half, up, limit
    for half in range(HALVES):
        known = known and estimate_half(split, half, estimates[half], errors[half])
    for up in range(VALUES):
        highest[up] = -INFINITY if known else INFINITY
        for limit in range(2, split.limit + 1 if known else 0):
            value = tie_margin()
            for half in range(HALVES):
                value += highest_sum(&estimates[half][up], &errors[half][up], &WEIGHTS[limit][half])
            highest[up] = max(highest[up], value)
