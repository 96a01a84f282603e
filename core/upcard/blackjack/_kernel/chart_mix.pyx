"""The sums that chart_mix.pxd describes."""

from libc.string cimport memcpy, memset

from upcard.blackjack._kernel.book cimport (
    DOUBLE, HIT, PLAYS, Kind, Showing, Tables, chance_played, showing, tie_margin,
)
from upcard.blackjack._kernel.chart cimport first_move
from upcard.blackjack._kernel.deals cimport Deal, add_deal
from upcard.blackjack._kernel.hands cimport HAND, includes, only, safe_cards
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.tree cimport (
    Layer, Node, add_bust, consider, kind_at, play_out, value_play,
)
from upcard.blackjack._kernel.unseen cimport Unseen, without

cdef struct Mix:
    double chance
    double net[PLAYS]
    double cards[VALUES]

cdef struct Plays:
    Ups ups[PLAYS]


cdef void spread(
    const Unseen *unseen, int hand, const double *chance, Ups ups, Reach *target
) noexcept nogil:
    cdef double *reached
    cdef double drawn
    cdef int card, left, up
    for card in range(safe_cards(HAND[hand].hard) if ups else 0):
        left = unseen.count[card] - HAND[hand].count[card]
        if left > 0:
            drawn = <double>left / (unseen.size - HAND[hand].size)
            reached = target.chance[HAND[hand].plus[card]]
            for up in range(VALUES):
                if includes(ups, up):
                    reached[up] += chance[up] * drawn


cdef void find_reach(
    const Charted *charted, const Tree *tree, bint as_dealt, Reach *reach
) noexcept nogil:
    cdef const Unseen *unseen = &charted.deals.unseen
    cdef const Layer *layer
    cdef const Node *node
    cdef const Deal *deal
    cdef Ups played_on[HANDS]
    cdef int low, high, up, number, index, hand, doubled, first = 0

    while not tree.layer[first].count:
        first += 1
    for number in range(tree.layers):
        for index in range(tree.layer[number].count):
            hand = tree.layer[number].order[index]
            memset(reach[number].chance[hand], 0, VALUES * sizeof(double))
    memset(played_on, -1, sizeof(played_on))
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &charted.deals.deal[low][high]
            for up in range(VALUES):
                reach[first].chance[deal.hand][up] = deal.chance
                if as_dealt and first_move(charted, deal, up) >= PLAYS:
                    played_on[deal.hand] &= ~only(up)
    for number in range(tree.layers):
        layer = &tree.layer[number]
        for index in range(layer.count):
            hand = layer.order[index]
            node = &layer.node[hand]
            if HAND[hand].size < 2:
                continue
            spread(
                unseen, hand, reach[number].chance[hand],
                node.plays[<int>HIT] & played_on[hand], &reach[number],
            )
            if node.plays[<int>DOUBLE]:
                doubled = charted.stands.book.kind[kind_at(tree, number, hand).doubled].layer
                spread(
                    unseen, hand, reach[number].chance[hand],
                    node.plays[<int>DOUBLE] & played_on[hand], &reach[doubled],
                )


cdef inline int row_of(const Charted *charted, int kind) noexcept nogil:
    return charted.advice.line_of[kind] // charted.sizes


cdef void sum_deals(const Charted *charted, Shares (*cells)[VALUES]) noexcept nogil:
    cdef const Deal *deal
    cdef int low, high, up
    memset(cells, 0, charted.rows * VALUES * sizeof(Shares))
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &charted.deals.deal[low][high]
            for up in range(VALUES):
                add_deal(&cells[row_of(charted, deal.kind)][up], &charted.deals, deal, up)


cdef void add_hand(
    const Tree *tree, int layer, int hand, const double *reach, Ups ruled_out, Mix *cells
) noexcept nogil:
    cdef const Tables *book = tree.stands.book
    cdef const Kind *kind = kind_at(tree, layer, hand)
    cdef Unseen unseen = without(&tree.stands.unseen, hand)
    cdef double charged[VALUES]
    cdef double row[VALUES]
    cdef double chance
    cdef Showing shown
    cdef int up, card, play

    for up in range(VALUES):
        charged[up] = 0
        if reach[up] > 0:
            shown = showing(book, unseen, up)
            chance = reach[up] * chance_played(shown, ruled_out, up)
            cells[up].chance += chance
            for card in range(VALUES):
                cells[up].cards[card] += chance * HAND[hand].count[card]
            if includes(book.ignores_play & ~ruled_out, up):
                charged[up] = tree.stands.scoring.pay[kind.bust].against_blackjack * shown.blackjack
    for play in range(PLAYS):
        if kind.allowed[play]:
            value_play(tree, layer, hand, play, row)
            add_bust(tree, layer, hand, row)
            for up in range(VALUES):
                cells[up].net[play] += reach[up] * (row[up] + charged[up])


cdef list sum_hands(
    const Charted *charted, const Tree *tree, const Reach *reach, int fewest, int most,
    Ups ruled_out,
):
    cdef Memory memory = Memory()
    cdef Mix *cells = <Mix *>memory.take(charted.rows * VALUES * sizeof(Mix))
    cdef int layer, index, hand, row, up
    memset(cells, 0, charted.rows * VALUES * sizeof(Mix))
    with nogil:
        for layer in range(tree.layers):
            for index in range(tree.layer[layer].count):
                hand = tree.layer[layer].order[index]
                row = row_of(charted, tree.layer[layer].node[hand].kind)
                if fewest <= HAND[hand].size <= most and row < charted.rows - 1:
                    add_hand(
                        tree, layer, hand, reach[layer].chance[hand], ruled_out,
                        &cells[row * VALUES],
                    )
    return [[cells[row * VALUES + up] for up in range(VALUES)] for row in range(charted.rows - 1)]


cdef int play_taken(const Ups *plays, int up) noexcept nogil:
    cdef int play
    for play in range(PLAYS):
        if includes(plays[play], up):
            return play
    return PLAYS


cdef list find_departures(Charted *charted, const Reach *reach):
    cdef Tree *tree = &charted.tree[0]
    cdef const Layer *dealt = &tree.layer[0]
    cdef Plays told[HANDS]
    cdef double best[VALUES]
    cdef double other[VALUES]
    cdef double chance, played
    cdef int layer, index, hand, up, charted_play, best_play

    for index in range(dealt.count):
        memcpy(&told[dealt.order[index]], dealt.node[dealt.order[index]].plays, sizeof(Plays))
    for layer in range(tree.layers):
        for index in range(tree.layer[layer].count):
            consider(tree, layer, tree.layer[layer].order[index], NULL)
    play_out(tree)
    found = []
    for index in range(dealt.count):
        hand = dealt.order[index]
        for up in range(VALUES if HAND[hand].size > 2 else 0):
            chance = reach[0].chance[hand][up]
            charted_play = play_taken(told[hand].ups, up)
            best_play = play_taken(dealt.node[hand].plays, up)
            if charted_play == best_play or chance == 0:
                continue
            value_play(tree, 0, hand, best_play, best)
            value_play(tree, 0, hand, charted_play, other)
            played = chance_played(
                showing(tree.stands.book, without(&tree.stands.unseen, hand), up),
                tree.stands.book.peeked,
                up,
            )
            if played > 0 and best[up] - other[up] > tie_margin() * played:
                found.append((
                    [HAND[hand].count[card] for card in range(VALUES)],
                    up,
                    charted_play,
                    best_play,
                    chance * played,
                    chance * (best[up] - other[up]),
                ))
    return found
