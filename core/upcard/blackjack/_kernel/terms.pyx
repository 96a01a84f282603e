"""Builds the dealer's polynomials that terms.pxd describes."""

from libc.string cimport memset

from upcard.blackjack._kernel.hands cimport (
    ACE, EMPTY, HAND, HANDS, Hand, best_total, includes, safe_cards,
)

cdef enum:
    # Aces and twos go in the low factor: the choice that needs the fewest factors in all.
    LOW_CARDS = 0b11
    MOST_ENDINGS = 1100  # for one up card

# A hand on which the dealer stops.
cdef struct Ending:
    Term term
    int hand
    int outcome

cdef struct Endings:
    int count
    Ending ending[MOST_ENDINGS]

cdef struct Factors:
    int count
    Factor factor[MOST_FACTORS]
    uint16_t of_hand[HANDS]

cdef Polynomial POLYNOMIALS[2][VALUES]


cdef const Polynomial *polynomial(bint hit_soft_17, int pair) noexcept nogil:
    return &POLYNOMIALS[1 if hit_soft_17 else 0][pair]


cdef int factor_for(Factors *factors, const Hand *hand, unsigned cards) noexcept nogil:
    """The factor for those of the hand's cards that are in `cards`, added if it is new."""
    cdef int part = EMPTY
    cdef int card, taken, parent
    for card in range(VALUES):
        if includes(cards, card):
            for taken in range(hand.count[card]):
                parent = factors.of_hand[part]
                part = HAND[part].plus[card]
                if not factors.of_hand[part]:
                    factors.factor[factors.count] = Factor(parent, card, taken)
                    factors.of_hand[part] = factors.count
                    factors.count += 1
    return factors.of_hand[part]


cdef void add_ending(
    Endings *endings, Factors *factors, int hand, int outcome, double weight
) noexcept nogil:
    cdef Ending *ending = &endings.ending[endings.count]
    ending.term.weight = weight
    ending.term.low = LANES * factor_for(factors, &HAND[hand], LOW_CARDS)
    ending.term.high = LANES * factor_for(factors, &HAND[hand], ~<unsigned>LOW_CARDS)
    ending.hand = hand
    ending.outcome = outcome
    endings.count += 1


cdef void play_dealer(bint hit_soft_17, int up, Endings *endings, Factors *factors) noexcept nogil:
    cdef double orderings[HANDS]
    cdef int start = HAND[EMPTY].plus[up]
    cdef int index, card, total, outcome
    cdef const Hand *hand

    memset(orderings, 0, sizeof(orderings))
    orderings[start] = 1
    endings.count = 0
    add_ending(endings, factors, start, DEALT, 1)
    for index in range(start, HANDS):
        if not orderings[index]:
            continue
        hand = &HAND[index]
        total = best_total(hand.hard, hand.count[ACE])
        if total < 17 or (hit_soft_17 and total == 17 and hand.hard == 7):
            for card in range(safe_cards(hand.hard)):
                orderings[hand.plus[card]] += orderings[index]
        else:
            outcome = BLACKJACK if total == 21 and hand.size == 2 else outcome_of(total)
            add_ending(endings, factors, index, outcome, -orderings[index])


cdef void append_groups(Polynomial *target, int up, int pair, Endings *endings) noexcept nogil:
    """A counting sort by pair cards, then size, then outcome."""
    cdef uint16_t place[MOST_CARDS + 1][MOST_CARDS + 1][OUTCOMES]
    cdef int groups = target.first_group[up]
    cdef int terms = target.group[groups - 1].start[OUTCOMES] if groups else 0
    cdef int index, pair_cards, size, outcome
    cdef uint16_t *slot
    cdef Ending *ending
    cdef Group group

    memset(place, 0, sizeof(place))
    for index in range(endings.count):
        ending = &endings.ending[index]
        place[HAND[ending.hand].count[pair]][HAND[ending.hand].size][ending.outcome] += 1
    for pair_cards in range(MOST_CARDS + 1):
        for size in range(MOST_CARDS + 1):
            group.pair_cards = pair_cards
            group.size = size
            for outcome in range(OUTCOMES):
                group.start[outcome] = terms
                terms += place[pair_cards][size][outcome]
                place[pair_cards][size][outcome] = group.start[outcome]
            group.start[OUTCOMES] = terms
            if terms > group.start[0]:
                target.group[groups] = group
                groups += 1
    target.first_group[up + 1] = groups
    for index in range(endings.count):
        ending = &endings.ending[index]
        slot = &place[HAND[ending.hand].count[pair]][HAND[ending.hand].size][ending.outcome]
        target.term[slot[0]] = ending.term
        slot[0] += 1


cdef void build_polynomials(bint hit_soft_17) noexcept nogil:
    cdef Polynomial *by_pair = POLYNOMIALS[hit_soft_17]
    cdef Endings endings
    cdef Factors factors
    cdef int up, pair

    memset(&factors, 0, sizeof(factors))
    factors.count = 1
    # High up cards use few factors; numbering theirs first lets them skip the rest.
    for up in reversed(range(VALUES)):
        play_dealer(hit_soft_17, up, &endings, &factors)
        for pair in range(VALUES):
            by_pair[pair].factors_for[up] = factors.count
    for up in range(VALUES):
        play_dealer(hit_soft_17, up, &endings, &factors)
        for pair in range(VALUES):
            append_groups(&by_pair[pair], up, pair, &endings)
    for pair in range(VALUES):
        by_pair[pair].factor = factors.factor


build_polynomials(False)
build_polynomials(True)
