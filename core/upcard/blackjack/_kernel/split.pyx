"""Splits by inclusion and exclusion.

With a fixed way of playing, the other hands matter to one hand only through which of their
second cards matched the pair. Write x for "one more card is a pair card": a second card that
matched is x, one that did not is 1 - x, and a value times x^k is its moment k.
"""

from libc.string cimport memcpy, memset

from upcard.blackjack._kernel.dealer cimport MOST_MOMENTS
from upcard.blackjack._kernel.game cimport deal, may_double, showing, tie_margin
from upcard.blackjack._kernel.hands cimport ACE, EMPTY, HAND, includes, safe_cards
from upcard.blackjack._kernel.player cimport (
    WIDEST_ROW, draw, fill_stands, plant, play_as_told, play_best, reach_all, reach_by_play,
    row_of, total_of, unseen_after,
)

cdef enum:
    MOST_HANDS = 4

# One split hand's net win, by whether its own second card matches the pair.
cdef struct Moments:
    double matched[MOST_MOMENTS]
    double unmatched[MOST_MOMENTS]

# For each limit on hands, how much of each moment the whole split is worth.
cdef Moments WEIGHTS[MOST_HANDS + 1]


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
    cdef int waiting = hands - misses
    if waiting > 0 and hands < limit:
        add_patterns(limit, matches + 1, misses)
        add_patterns(limit, matches, misses + 1)
        return
    if misses > 0:
        add_power(WEIGHTS[limit].unmatched, misses, matches, misses - 1)
    if waiting > 0:
        add_power(WEIGHTS[limit].unmatched, waiting, matches, misses)
        add_power(WEIGHTS[limit].matched, waiting, matches, misses)


for _limit in range(2, MOST_HANDS + 1):
    add_patterns(_limit, 0, 0)


cdef bint prefers_double(double doubled, double undoubled, double played) noexcept nogil:
    return 2 * (doubled - played) > undoubled - played + tie_margin() * played


cdef inline bint can_double(const Split *split, const Tree *tree, int hand) noexcept nogil:
    return (
        split.game.double_after_split
        and (split.pair != ACE or split.game.hit_split_aces)
        and may_double(split.game, total_of(tree, hand))
    )


cdef void follow_play(const Split *split, Tree *tree, bint may_draw) noexcept nogil:
    """Reach only the hands that the play leads to."""
    cdef int second, hand, card
    cdef Ups doubles
    if may_draw:
        memcpy(tree.hits, split.play.hits, tree.hands * sizeof(Ups))
    tree.hits[EMPTY] = 0
    for second in range(VALUES):
        if tree.unseen.count[second] == 0:
            continue
        hand = HAND[EMPTY].plus[second]
        tree.reached[hand] = split.ups
        if can_double(split, tree, hand):
            doubles = split.ups if split.replays else split.play.doubles[second] & split.ups
            for card in range(safe_cards(tree.hard + HAND[hand].hard)):
                if HAND[hand].count[card] < tree.unseen.count[card]:
                    tree.stands[HAND[hand].plus[card]] |= doubles
    reach_by_play(tree, &split.play.close[0] if may_draw and split.replays else NULL)


cdef void add_second_card(
    const Split *split, const Tree *tree, int second, const double *doubled, Moments *by_up
) noexcept nogil:
    """Add the net win of the hand that this second card makes, times its chance."""
    cdef int hand = HAND[EMPTY].plus[second]
    cdef const double *undoubled = row_of(tree, hand)
    cdef double chance = <double>tree.unseen.count[second] / tree.unseen.size
    cdef double pair_cards, played, net
    cdef double *moments
    cdef Unseen unseen
    cdef bint doubles
    cdef int up, moment, cell

    for up in range(VALUES):
        if not includes(split.ups, up):
            continue
        moments = &by_up[up].matched[0] if second == split.pair else &by_up[up].unmatched[0]
        unseen = unseen_after(tree, hand)
        doubles = can_double(split, tree, hand) and (
            prefers_double(doubled[up], undoubled[up], showing(split.game, unseen, up).played)
            if split.replays else includes(split.play.doubles[second], up)
        )
        pair_cards = 1
        for moment in range(tree.moments):
            cell = moment * VALUES + up
            played = pair_cards * showing(split.game, unseen, up).played
            net = 2 * (doubled[cell] - played) if doubles else undoubled[cell] - played
            moments[moment] += chance * net
            pair_cards *= deal(&unseen, split.pair)


cdef double combine(const Moments *hand, int limit) noexcept nogil:
    cdef double value = 0
    cdef int moment
    for moment in range(MOST_MOMENTS):
        value += WEIGHTS[limit].matched[moment] * hand.matched[moment]
        value += WEIGHTS[limit].unmatched[moment] * hand.unmatched[moment]
    return value


cdef void value_split(const Split *split, Tree *tree, double *values) noexcept nogil:
    cdef bint one_card = split.pair == ACE and not split.game.hit_split_aces
    cdef double doubled[VALUES][WIDEST_ROW]
    cdef Moments by_up[VALUES]
    cdef int second, up, limit

    plant(tree, split.game, split.unseen, split.pair + 1, split.pair == ACE)
    tree.moments = 2 * split.limit - 3
    if tree.moments > 1:
        tree.pair = split.pair
    if split.play == NULL and not one_card:
        reach_all(tree, split.ups)
    else:
        follow_play(split, tree, not one_card)
    fill_stands(tree, 0, tree.hands)
    for second in range(VALUES):
        draw(tree, HAND[EMPTY].plus[second], doubled[second])
    if split.replays:
        play_best(tree)
    else:
        play_as_told(tree)

    memset(by_up, 0, sizeof(by_up))
    for second in range(VALUES):
        if tree.unseen.count[second] > 0:
            add_second_card(split, tree, second, doubled[second], by_up)
    for up in range(VALUES):
        values[up] = combine(&by_up[up], split.limit)
        if split.replays:
            for limit in range(2, split.limit):
                values[up] = max(values[up], combine(&by_up[up], limit))
