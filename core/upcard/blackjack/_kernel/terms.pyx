"""Builds the dealer's polynomials that terms.pxd describes."""

from libc.string cimport memset

from upcard.blackjack._kernel.hands cimport EMPTY, HAND, HIGHEST_KNOWN, cards_within, only

cdef enum:
    # Aces and twos go in the low factor: the choice that needs the fewest factors in all.
    LOW_CARDS = 2

# The factors so far, and each one's number by the cards that it covers.
cdef struct Numbering:
    Factors *factors
    int count
    uint16_t of_hand[KNOWN_HANDS]


cdef int factor_for(
    Numbering *numbering, int hand, int first_card, int end_card, int most
) except -1:
    """The factor for up to `most` of the hand's cards in this range, added if it is new."""
    cdef int held = EMPTY
    cdef int card, taken, parent
    for card in range(first_card, end_card):
        for taken in range(min(HAND[hand].count[card], most - HAND[held].size)):
            parent = numbering.of_hand[held]
            held = HAND[held].plus[card]
            if numbering.of_hand[held]:
                continue
            if numbering.count == MOST_FACTORS:
                raise ValueError("this dealer needs more factors than terms.pxd allows")
            numbering.factors.factor[numbering.count] = Factor(LANES * parent, LANES * card, taken)
            numbering.of_hand[held] = numbering.count
            numbering.count += 1
    return numbering.of_hand[held]


cdef int find_factors(Hands *by_up, Factors *factors) except -1:
    cdef Numbering numbering
    cdef Held *held
    cdef int up, cards, index
    memset(&numbering, 0, sizeof(numbering))
    numbering.factors, numbering.count = factors, 1
    # High up cards use few factors; numbering theirs first lets them skip the rest.
    for up in reversed(range(VALUES)):
        # The shortest first, so that none has to wait for the one just before it.
        for cards in range(1, MOST_CARDS + 1):
            for index in range(by_up[up].count):
                held = &by_up[up].held[index]
                if HAND[held.hand].size >= cards:
                    held.low = LANES * factor_for(&numbering, held.hand, 0, LOW_CARDS, cards)
                    held.high = LANES * factor_for(&numbering, held.hand, LOW_CARDS, VALUES, cards)
        factors.used_by[up] = numbering.count
    return 0


cdef int play_dealer(
    const State *states, int up, int most_copies, Hands *draws, Hands *stops, Memory memory
) except -1:
    """`stops` begins with the up card alone, and leaves out the busts."""
    cdef Held found[KNOWN_HANDS]
    cdef int start = HAND[EMPTY].plus[up]
    cdef int hand, card, later
    cdef const State *state
    cdef Hands *hands

    memset(found, 0, sizeof(found))
    found[start] = Held(1, start, states[0].after[up], 0, 0)
    draws.held = <Held *>memory.take(sizeof(found))
    stops.held = <Held *>memory.take(sizeof(found))
    stops.held[0], stops.count, draws.count = found[start], 1, 0
    for hand in range(start, KNOWN_HANDS):
        state = &states[found[hand].state]
        if not found[hand].orderings or not (state.draws or state.part):
            continue
        if HAND[hand].size + state.draws > MOST_CARDS:
            raise ValueError("this dealer holds more cards than terms.pxd allows")
        hands = draws if state.draws else stops
        hands.held[hands.count] = found[hand]
        hands.count += 1
        for card in range(cards_within(HAND[hand].hard, HIGHEST_KNOWN) if state.draws else 0):
            if HAND[hand].count[card] < most_copies:
                later = HAND[hand].plus[card]
                found[later].orderings += found[hand].orderings
                found[later].hand, found[later].state = later, state.after[card]
    return 0


cdef void append_groups(
    Polynomial *target, int up, int pair, const Hands *stops, const State *states
) noexcept:
    """A counting sort by pair cards, then size, then part."""
    cdef uint16_t place[MOST_CARDS + 1][MOST_CARDS + 1][MOST_PARTS]
    cdef int groups = target.first_group[up]
    cdef int terms = target.group[groups - 1].start[MOST_PARTS] if groups else 0
    cdef int is_placing, index, pair_cards, size, part
    cdef uint16_t *slot
    cdef const Held *held
    cdef Group group

    memset(place, 0, sizeof(place))
    for is_placing in range(2):
        for index in range(stops.count):
            held = &stops.held[index]
            pair_cards = 0 if pair == NO_PAIR else HAND[held.hand].count[pair]
            slot = &place[pair_cards][HAND[held.hand].size][states[held.state].part]
            if is_placing:
                target.term[slot[0]] = Term(-held.orderings if index else 1, held.low, held.high)
            slot[0] += 1
        for pair_cards in range(0 if is_placing else MOST_CARDS + 1):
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


cdef int build(Length *length, const State *states, int most_copies, Memory memory) except -1:
    cdef Hands stops[VALUES]
    cdef Polynomial *polynomial
    cdef int up, pair, index, terms = 0
    for up in range(VALUES):
        play_dealer(states, up, most_copies, &length.draws[up], &stops[up], memory)
        terms += stops[up].count
        for index in range(stops[up].count):
            length.terms_in[states[stops[up].held[index].state].part] += 1
    find_factors(length.draws, &length.draw_factors)
    find_factors(stops, &length.stop_factors)
    for pair in range(GROUPINGS):
        polynomial = &length.plain[pair]
        polynomial.factors = &length.stop_factors
        polynomial.term = <Term *>memory.take(terms * sizeof(Term))
        polynomial.group = <Group *>memory.take(terms * sizeof(Group))
        for up in range(VALUES):
            append_groups(polynomial, up, pair, &stops[up], states)
    return 0


cdef class Dealer:
    def __init__(self, steps, parts):
        """For each state of the dealer's hand, the empty hand first: the state after each card,
        and its part of the polynomial, which is None while the dealer draws and 0 for a bust."""
        cdef Polynomials *built = &self.polynomials
        cdef const Length *full = &built.length[FULL]
        cdef const Held *held
        cdef int index, up, card

        self.memory = Memory()
        self.parts = 1 + max([part or 0 for part in parts])
        if self.parts > MOST_PARTS:
            raise ValueError("this dealer has more endings than terms.pxd allows")
        self.state_count = len(steps)
        self.states = <State *>self.memory.take(len(steps) * sizeof(State))
        for index, (after, part) in enumerate(zip(steps, parts)):
            self.states[index] = {"draws": part is None, "after": after, "part": part or 0}
        build(&built.length[SHORT], self.states, FEW_COPIES, self.memory)
        build(&built.length[FULL], self.states, HIGHEST_KNOWN, self.memory)
        for up in range(VALUES):
            for index in range(full.draws[up].count):
                held = &full.draws[up].held[index]
                built.draws_on[held.hand] |= only(up)
                for card in range(VALUES):
                    built.needs_more_copies[card] |= HAND[held.hand].count[card] >= FEW_COPIES
