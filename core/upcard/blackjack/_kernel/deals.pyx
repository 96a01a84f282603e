"""Turns the recursion's returns into the value of each action on each deal, and the edge."""

from libc.math cimport NAN

from upcard.blackjack._kernel.game cimport (
    DOUBLE, HIT, SPLIT, STAND, SURRENDER, deal as deal_card, may_double, natural_value, showing,
    surrender_value,
)
from upcard.blackjack._kernel.hands cimport (
    ACE, EMPTY, HAND, HANDS_UP_TO, TEN, best_total, includes,
)
from upcard.blackjack._kernel.player cimport draw, row_of
from upcard.blackjack._kernel.split cimport Play, Split, prefers_double, value_split


cdef inline int total_of(const Deal *deal) noexcept nogil:
    return best_total(HAND[deal.hand].hard, HAND[deal.hand].count[ACE])


cdef void lay_out(Deals *deals, const Game *game, Unseen unseen) noexcept nogil:
    cdef Unseen rest
    cdef Deal *deal
    cdef int low, high, up, action
    deals.game = game
    deals.unseen = unseen
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &deals.deal[low][high]
            rest = unseen
            deal.hand = HAND[HAND[EMPTY].plus[low]].plus[high]
            deal.chance = deal_card(&rest, low)
            deal.chance *= deal_card(&rest, high) * (1 if low == high else 2)
            deal.doubles = 0
            for up in range(VALUES):
                deal.shown[up] = showing(game, rest, up) if deal.chance else Showing(0, 0, 0)
                for action in range(ACTIONS):
                    deal.value[up][action] = NAN


cdef void value_stands(Deals *deals, const Tree *tree) noexcept nogil:
    cdef const Game *game = deals.game
    cdef double doubled[VALUES]
    cdef double *value
    cdef Showing shown
    cdef Deal *deal
    cdef int low, high, up
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &deals.deal[low][high]
            draw(tree, deal.hand, doubled)
            for up in range(VALUES):
                shown = deal.shown[up]
                value = deal.value[up]
                if not shown.played:
                    continue
                if low == ACE and high == TEN:
                    value[STAND] = natural_value(game, shown, up)
                    continue
                value[STAND] = row_of(tree, deal.hand)[up] / shown.played - 1
                if may_double(game, total_of(deal)):
                    value[DOUBLE] = 2 * (doubled[up] / shown.played - 1)
                if game.surrender:
                    value[SURRENDER] = surrender_value(game, shown, up)


cdef void value_hits(Deals *deals, const Tree *tree) noexcept nogil:
    cdef double hit[VALUES]
    cdef double *value
    cdef Deal *deal
    cdef int low, high, up
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &deals.deal[low][high]
            if total_of(deal) == 21:
                continue
            draw(tree, deal.hand, hit)
            for up in range(VALUES):
                value = deal.value[up]
                if not deal.shown[up].played:
                    continue
                value[HIT] = hit[up] / deal.shown[up].played - 1
                if prefers_double(
                    value[DOUBLE] / 2 + 1, max(value[<int>STAND], value[<int>HIT]) + 1, 1
                ):
                    deal.doubles |= 1 << up


cdef void value_pair(
    Deals *deals, int pair, bint replays, const Tree *unsplit, Tree *scratch
) noexcept nogil:
    cdef Deal *deal = &deals.deal[pair][pair]
    cdef int limit = deals.game.hand_limit[pair]
    cdef Play play
    cdef Split split = Split(deals.game, deals.unseen, pair, limit, 0, replays, &play)
    cdef double values[VALUES]
    cdef int up, drawn, second

    for up in range(VALUES):
        if deal.shown[up].played:
            split.ups |= 1 << up
    if limit < 2 or not split.ups:
        return
    deal_card(&split.unseen, pair)
    deal_card(&split.unseen, pair)
    for drawn in range(HANDS_UP_TO[20 - pair]):
        play.hits[drawn] = unsplit.hits[HAND[drawn].plus[pair]]
        play.close[drawn] = unsplit.close[HAND[drawn].plus[pair]]
    for second in range(VALUES):
        play.doubles[second] = deals.deal[min(pair, second)][max(pair, second)].doubles
    value_split(&split, scratch, values)
    for up in range(VALUES):
        if includes(split.ups, up):
            deal.value[up][SPLIT] = values[up] / deal.shown[up].played


cdef double edge_share(const Deals *deals, const Deal *deal, int up, int action) noexcept nogil:
    cdef Showing shown = deal.shown[up]
    cdef bint natural = total_of(deal) == 21
    cdef double share = shown.played * deal.value[up][action] if shown.played else 0
    if action == SURRENDER and not natural and includes(deals.game.early_surrender, up):
        share = -0.5 * shown.chance
    elif includes(deals.game.peeked, up) and not natural:
        share -= shown.blackjack
    return deal.chance * share


cdef double best_edge(const Deals *deals) noexcept nogil:
    cdef const Deal *deal
    cdef double edge = 0
    cdef double best, share
    cdef int low, high, up, action
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &deals.deal[low][high]
            for up in range(VALUES):
                best = edge_share(deals, deal, up, STAND)
                for action in range(HIT, ACTIONS):
                    share = edge_share(deals, deal, up, action)
                    if share > best:
                        best = share
                edge += best
    return edge


cdef void add_deal(Shares *shares, const Deals *deals, const Deal *deal, int up) noexcept nogil:
    cdef int action
    shares.chance += deal.chance * deal.shown[up].chance
    shares.played += deal.chance * deal.shown[up].played
    for action in range(ACTIONS):
        shares.edge[action] += edge_share(deals, deal, up, action)
