"""Builds the dealer's polynomials that terms.pxd describes."""

from libc.string cimport memset

from upcard.blackjack._kernel.hands cimport (
    EMPTY, HAND, HIGHEST_KNOWN, cards_within, only,
)

cdef enum:
    # Aces and twos go in the low factor: the choice that needs the fewest factors in all.
    LOW_CARDS = 2

cdef struct State:
    bint draws
    int after[VALUES]
    # Where it stops; 0 for a bust.
    int part

# A hand on which the dealer stops.
cdef struct Stop:
    Term term
    int hand
    int part

cdef struct Stops:
    int count
    Stop stop[KNOWN_HANDS]

cdef struct Factors:
    int count
    Factor factor[KNOWN_HANDS]
    uint16_t of_hand[KNOWN_HANDS]


cdef int factor_for(Factors *factors, int hand, int first_card, int end_card, int most) noexcept:
    """The factor for up to `most` of the hand's cards in this range, added if it is new."""
    cdef int held = EMPTY
    cdef int card, taken, parent
    for card in range(first_card, end_card):
        for taken in range(min(HAND[hand].count[card], most - HAND[held].size)):
            parent = factors.of_hand[held]
            held = HAND[held].plus[card]
            if not factors.of_hand[held]:
                factors.factor[factors.count] = Factor(LANES * parent, LANES * card, taken)
                factors.of_hand[held] = factors.count
                factors.count += 1
    return factors.of_hand[held]


cdef int add_stop(Stops *stops, int hand, int part, double weight) except -1:
    stops.stop[stops.count] = Stop(Term(weight, 0, 0), hand, part)
    stops.count += 1
    if HAND[hand].size > MOST_CARDS or part >= MOST_PARTS:
        raise ValueError("this dealer needs larger limits in terms.pxd")
    return 0


cdef int add_factors(Stops *stops, Factors *factors) except -1:
    """The shortest first, so that none has to wait for the one just before it."""
    cdef Stop *stop
    cdef int cards, index
    for cards in range(1, MOST_CARDS + 1):
        for index in range(stops.count):
            stop = &stops.stop[index]
            stop.term.low = LANES * factor_for(factors, stop.hand, 0, LOW_CARDS, cards)
            stop.term.high = LANES * factor_for(factors, stop.hand, LOW_CARDS, VALUES, cards)
    if factors.count > MOST_FACTORS:
        raise ValueError("this dealer needs more factors than terms.pxd allows")
    return 0


cdef int play_dealer(
    const State *states, int up, int most_copies, Stops *stops, Ups *draws_on
) except -1:
    cdef double orderings[KNOWN_HANDS]
    cdef int state_of[KNOWN_HANDS]
    cdef int start = HAND[EMPTY].plus[up]
    cdef int hand, card
    cdef const State *state

    memset(orderings, 0, sizeof(orderings))
    orderings[start] = 1
    state_of[start] = states[0].after[up]
    stops.count = 0
    add_stop(stops, start, WHOLE, 1)
    for hand in range(start, KNOWN_HANDS):
        if not orderings[hand]:
            continue
        state = &states[state_of[hand]]
        if state.draws:
            draws_on[hand] |= only(up)
            for card in range(cards_within(HAND[hand].hard, HIGHEST_KNOWN)):
                if HAND[hand].count[card] == most_copies:
                    continue
                orderings[HAND[hand].plus[card]] += orderings[hand]
                state_of[HAND[hand].plus[card]] = state.after[card]
        elif state.part:
            add_stop(stops, hand, state.part, -orderings[hand])
    return 0


cdef void append_groups(Polynomial *target, int up, int pair, const Stops *stops) noexcept:
    """A counting sort by pair cards, then size, then part."""
    cdef uint16_t place[MOST_CARDS + 1][MOST_CARDS + 1][MOST_PARTS]
    cdef int groups = target.first_group[up]
    cdef int terms = target.group[groups - 1].start[MOST_PARTS] if groups else 0
    cdef int index, pair_cards, size, part
    cdef uint16_t *slot
    cdef const Stop *stop
    cdef Group group

    memset(place, 0, sizeof(place))
    for index in range(stops.count):
        stop = &stops.stop[index]
        place[HAND[stop.hand].count[pair]][HAND[stop.hand].size][stop.part] += 1
    for pair_cards in range(MOST_CARDS + 1):
        for size in range(MOST_CARDS + 1):
            group.pair_cards = pair_cards
            group.size = size
            for part in range(MOST_PARTS):
                group.start[part] = terms
                terms += place[pair_cards][size][part]
                place[pair_cards][size][part] = group.start[part]
            group.start[MOST_PARTS] = terms
            if terms > group.start[0]:
                target.group[groups] = group
                groups += 1
    target.first_group[up + 1] = groups
    for index in range(stops.count):
        stop = &stops.stop[index]
        slot = &place[HAND[stop.hand].count[pair]][HAND[stop.hand].size][stop.part]
        target.term[slot[0]] = stop.term
        slot[0] += 1


cdef int build(
    Polynomial *by_pair, const State *states, int most_copies, Stops *stops, Ups *draws_on,
    Memory memory,
) except -1:
    cdef Factors *factors = <Factors *>memory.take(sizeof(Factors))
    cdef int up, pair, terms = 0
    memset(factors, 0, sizeof(Factors))
    factors.count = 1
    # High up cards use few factors; numbering theirs first lets them skip the rest.
    for up in reversed(range(VALUES)):
        play_dealer(states, up, most_copies, &stops[up], draws_on)
        add_factors(&stops[up], factors)
        terms += stops[up].count
        for pair in range(VALUES):
            by_pair[pair].factors_for[up] = factors.count
    for pair in range(VALUES):
        by_pair[pair].factor = factors.factor
        by_pair[pair].term = <Term *>memory.take(terms * sizeof(Term))
        by_pair[pair].group = <Group *>memory.take(terms * sizeof(Group))
        for up in range(VALUES):
            append_groups(&by_pair[pair], up, pair, &stops[up])
    return factors.count


cdef class Dealer:
    def __init__(self, steps, parts):
        """For each state of the dealer's hand, the empty hand first: the state after each card,
        and its part of the polynomial, which is None while the dealer draws and 0 for a bust."""
        cdef Memory scratch = Memory()
        cdef State *states = <State *>scratch.take(len(steps) * sizeof(State))
        cdef Stops *stops = <Stops *>scratch.take(VALUES * sizeof(Stops))
        cdef Polynomials *built = &self.polynomials
        cdef Factor factor
        cdef int index, factors

        self.memory = Memory()
        self.parts = 1 + max([part or 0 for part in parts])
        for index, (after, part) in enumerate(zip(steps, parts)):
            states[index] = {"draws": part is None, "after": after, "part": part or 0}
        build(built.shorter, states, FEW_COPIES, stops, built.draws_on, self.memory)
        factors = build(built.whole, states, HIGHEST_KNOWN, stops, built.draws_on, self.memory)
        for index in range(1, factors):
            factor = built.whole[0].factor[index]
            built.needs_more_copies[factor.card // LANES] |= factor.taken >= FEW_COPIES
