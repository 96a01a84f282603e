"""Turns the recursion's rows into the value of each move on each deal, and the edge."""

from libc.math cimport NAN

from upcard.blackjack._kernel.book cimport (
    HIT, PLAYS, SPLIT, STAND, SURRENDER, Kind, Pair, Pay, Tables, chance_played, showing,
    tie_margin,
)
from upcard.blackjack._kernel.hands cimport includes, only, two_cards
from upcard.blackjack._kernel.split cimport ADDED, KEPT, Split, bound_split, value_split
from upcard.blackjack._kernel.tree cimport SuitGain, add_bust, value_play
from upcard.blackjack._kernel.unseen cimport deal as deal_card, without


cdef inline double charged_at_the_top(const Deals *deals, const Deal *deal, int up) noexcept nogil:
    """The net win of a blackjack that the hands' own figures leave out."""
    if not includes(deals.scoring.book.ignores_play, up):
        return 0
    return deals.scoring.pay[deal.kind].against_blackjack * deal.shown[up].blackjack


cdef double surrender_value(const Deals *deals, const Deal *deal, int up) noexcept nogil:
    cdef const Pay *pay = &deals.scoring.pay[deals.scoring.book.kind[deal.kind].surrendered[up]]
    cdef Showing shown = deal.shown[up]
    return (
        pay.against_bust * (shown.chance - shown.blackjack)
        + pay.against_blackjack * shown.blackjack
    )


cdef void lay_out(Deals *deals, const Scoring *scoring, Unseen unseen) noexcept nogil:
    cdef const Tables *book = scoring.book
    cdef Unseen rest
    cdef Deal *deal
    cdef int low, high, up, move
    deals.scoring = scoring
    deals.unseen = unseen
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &deals.deal[low][high]
            rest = unseen
            deal.hand = two_cards(low, high)
            deal.kind = book.kind[book.kind[book.guide[0].kind].after[low]].after[high]
            deal.chance = deal_card(&rest, low)
            deal.chance *= deal_card(&rest, high) * (1 if low == high else 2)
            for up in range(VALUES):
                deal.shown[up] = showing(book, rest, up) if deal.chance else Showing(0, 0)
                for move in range(MOVES):
                    if includes(book.kind[deal.kind].allowed[move], up):
                        deal.net[up][move] = charged_at_the_top(deals, deal, up)
                    else:
                        deal.net[up][move] = NAN
                if includes(book.kind[deal.kind].allowed[<int>SURRENDER], up):
                    deal.net[up][<int>SURRENDER] = surrender_value(deals, deal, up)


cdef inline bint is_played(const Deals *deals, const Deal *deal, int up) noexcept nogil:
    return chance_played(deal.shown[up], deals.scoring.book.ignores_play, up) > 0


cdef void take_row(const Deals *deals, Deal *deal, int move, const double *row) noexcept nogil:
    cdef const Kind *kind = &deals.scoring.book.kind[deal.kind]
    cdef int up
    for up in range(VALUES):
        if includes(kind.allowed[move], up) and is_played(deals, deal, up):
            deal.net[up][move] = row[up] + charged_at_the_top(deals, deal, up)


cdef void value_deals(Deals *deals, const Tree *dealt) noexcept nogil:
    cdef double row[VALUES]
    cdef Deal *deal
    cdef int low, high, play
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &deals.deal[low][high]
            for play in range(PLAYS if deal.chance else 0):
                if deals.scoring.book.kind[deal.kind].allowed[play]:
                    value_play(dealt, 0, deal.hand, play, row)
                    add_bust(dealt, 0, deal.hand, row)
                    take_row(deals, deal, play, row)


cdef double mixed_hit(const Deal *deal, int up, const Tree *dealt) noexcept nogil:
    """The value of a hit if the two cards are of different suits."""
    cdef double hit = deal.net[up][<int>HIT]
    cdef int index
    for index in range(dealt.suit_gains):
        if dealt.suit_gain[index].hand == deal.hand:
            hit -= dealt.suit_gain[index].share * dealt.suit_gain[index].gain[up]
    return hit


cdef double best_of(const Deal *deal, int up, double hit) noexcept nogil:
    cdef double best = deal.net[up][<int>STAND]
    cdef double net
    cdef int move
    for move in range(MOVES):
        net = hit if move == HIT else deal.net[up][move]
        if net > best:
            best = net
    return best


cdef void value_pair(
    Deals *deals, int pair, Ups ups, const Advice *advice, bint chooses_limit, const Tree *dealt,
    SplitRoom *room,
) noexcept nogil:
    cdef const Pair *rules = &deals.scoring.book.pair[pair]
    cdef Deal *deal = &deals.deal[pair][pair]
    cdef double values[VALUES]
    cdef Split split
    cdef int up

    split.ups = 0
    for up in range(VALUES):
        if is_played(deals, deal, up):
            split.ups |= only(up) & ups & deals.scoring.book.kind[deal.kind].allowed[<int>SPLIT]
    if not split.ups:
        return
    split.unseen = without(&deals.unseen, deal.hand)
    split.pair = pair
    split.limit = rules.most_hands
    split.chooses_limit = chooses_limit
    split.kind[KEPT], split.kind[ADDED] = rules.kept.kind, rules.added.kind
    split.advice[KEPT], split.advice[ADDED] = advice[KEPT], advice[ADDED]
    if dealt != NULL:
        bound_split(&split, values)
        for up in range(VALUES):
            if includes(split.ups, up):
                deal.net[up][<int>SPLIT] = NAN
                values[up] += charged_at_the_top(deals, deal, up)
                if values[up] < best_of(deal, up, mixed_hit(deal, up, dealt)):
                    split.ups &= ~only(up)
    if split.ups:
        value_split(&split, room, values)
    for up in range(VALUES):
        if includes(split.ups, up):
            set_split(deals, pair, up, values[up])


cdef void set_split(Deals *deals, int pair, int up, double net) noexcept nogil:
    cdef Deal *deal = &deals.deal[pair][pair]
    deal.net[up][<int>SPLIT] = net + charged_at_the_top(deals, deal, up)


cdef int best_move(const Deal *deal, int up, double hit) noexcept nogil:
    cdef double least = best_of(deal, up, hit) - tie_margin() * deal.shown[up].chance
    cdef int move
    for move in range(MOVES):
        if (hit if move == HIT else deal.net[up][move]) >= least:
            return move
    return STAND


cdef double score_of_deal(
    const Deal *deal, int up, const Tree *dealt, const double *scores, double hit_score,
    const SuitGain *score_gains,
) noexcept nogil:
    """`hit_score` is for mixed suits, and `score_gains` may be NULL."""
    cdef const SuitGain *suit
    cdef double hit = mixed_hit(deal, up, dealt), score = 0, mixed = 1
    cdef int index, move
    for index in range(dealt.suit_gains):
        suit = &dealt.suit_gain[index]
        if suit.hand == deal.hand:
            move = best_move(deal, up, hit + suit.gain[up])
            score += suit.share * (hit_score if move == HIT else scores[move])
            if move == HIT and score_gains != NULL:
                score += suit.share * score_gains[index].gain[up]
            mixed -= suit.share
    move = best_move(deal, up, hit)
    return score + mixed * (hit_score if move == HIT else scores[move])


cdef double share_split(const Deal *deal, int up, const Tree *dealt) noexcept nogil:
    cdef double is_split[MOVES]
    cdef int move
    for move in range(MOVES):
        is_split[move] = move == SPLIT
    return score_of_deal(deal, up, dealt, is_split, 0, NULL)


cdef double score_of_best(
    const Deals *deals, const Tree *dealt, const Deals *scored, const Tree *scored_tree
) noexcept nogil:
    cdef const Deal *deal
    cdef double total = 0
    cdef int low, high, up
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &scored.deal[low][high]
            for up in range(VALUES):
                total += deal.chance * score_of_deal(
                    &deals.deal[low][high], up, dealt, deal.net[up],
                    mixed_hit(deal, up, scored_tree), scored_tree.suit_gain,
                )
    return total


cdef void add_deal(Shares *shares, const Deals *deals, const Deal *deal, int up) noexcept nogil:
    cdef const Tables *book = deals.scoring.book
    cdef int move
    shares.chance += deal.chance * deal.shown[up].chance
    shares.played += deal.chance * chance_played(deal.shown[up], book.peeked, up)
    if includes(book.peeked, up):
        shares.found += deal.chance * charged_at_the_top(deals, deal, up)
    for move in range(MOVES):
        shares.edge[move] += deal.chance * deal.net[up][move]
