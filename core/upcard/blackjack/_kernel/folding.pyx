"""Builds the folded polynomials that folding.pxd describes."""

from libc.string cimport memcmp, memcpy, memset

from upcard.blackjack._kernel.hands cimport HAND
from upcard.blackjack._kernel.terms cimport (
    LANES, MOST_CARDS, MOST_PARTS, NO_PAIR, WHOLE, Held, Hands, Length, State,
)

# A folded term loads three vectors where a plain one loads two.
cdef double COST_OF_A_TERM = 1.6

# For one state of the dealer's hand: the sums for a last card that is not the pair card, and is.
cdef struct Sums:
    int number[2]


cdef int number_sum(Folded *folded, const double *score) except -2:
    """-1 if every score is 0."""
    cdef int number, card
    if not any([score[card] for card in range(VALUES)]):
        return -1
    for number in range(folded.sums):
        if not memcmp(folded.score[number], score, VALUES * sizeof(double)):
            return number
    if folded.sums == MOST_SUMS:
        raise ValueError("this dealer needs more sums than folding.pxd allows")
    memcpy(folded.score[folded.sums], score, VALUES * sizeof(double))
    folded.sums += 1
    return folded.sums - 1


cdef int find_sums(
    Folded *folded, Dealer dealer, const double *part_scores, int pair, Sums *sums
) except -1:
    cdef double score[2][VALUES]
    cdef const State *after
    cdef int state, card, is_pair
    for state in range(dealer.state_count):
        memset(score, 0, sizeof(score))
        for card in range(VALUES if dealer.states[state].draws else 0):
            after = &dealer.states[dealer.states[state].after[card]]
            score[card == pair][card] = 0 if after.draws else part_scores[after.part]
        for is_pair in range(2):
            sums[state].number[is_pair] = number_sum(folded, score[is_pair])
    return 0


cdef void append_groups(
    Folded *folded, int up, int pair, const Hands *draws, const Sums *sums
) noexcept:
    """A counting sort by pair cards, then size."""
    cdef uint16_t place[MOST_CARDS + 2][MOST_CARDS + 2]
    cdef int groups = folded.first_group[up]
    cdef int terms = folded.group[groups - 1].end if groups else 0
    cdef const Held *held
    cdef uint16_t *slot
    cdef double score
    cdef int is_placing, index, is_pair, number, card, pair_cards, size

    memset(place, 0, sizeof(place))
    for is_placing in range(2):
        for index in range(draws.count):
            held = &draws.held[index]
            pair_cards = 0 if pair == NO_PAIR else HAND[held.hand].count[pair]
            for is_pair in range(2):
                number = sums[held.state].number[is_pair]
                if number < 0:
                    continue
                slot = &place[pair_cards + is_pair][HAND[held.hand].size + 1]
                if is_placing:
                    score = 0
                    for card in range(VALUES):
                        score += folded.score[number][card] * HAND[held.hand].count[card]
                    folded.term[slot[0]] = FoldedTerm(
                        held.orderings, held.orderings * score, held.low, held.high, LANES * number
                    )
                slot[0] += 1
        for pair_cards in range(0 if is_placing else MOST_CARDS + 2):
            for size in range(MOST_CARDS + 2):
                if place[pair_cards][size]:
                    folded.group[groups] = FoldedGroup(
                        size, pair_cards, terms, terms + place[pair_cards][size]
                    )
                    place[pair_cards][size] = terms
                    terms = folded.group[groups].end
                    groups += 1
    folded.first_group[up + 1] = groups


cdef const Folded *fold(
    Dealer dealer, const Length *length, weights, int pair, Memory memory
) except? NULL:
    cdef Memory scratch = Memory()
    cdef Sums *sums = <Sums *>scratch.take(dealer.state_count * sizeof(Sums))
    cdef double part_scores[MOST_PARTS]
    cdef const Held *held
    cdef Folded *kept
    cdef Folded folded
    cdef int part, up, index, plain = 0, terms = 0

    # A bust, which is part 0 of a State, scores as the whole is weighted.
    for part in range(dealer.parts):
        part_scores[part] = weights[WHOLE] - (weights[part] if part != WHOLE else 0)
        plain += length.terms_in[part] if weights[part] else 0
    memset(&folded, 0, sizeof(folded))
    find_sums(&folded, dealer, part_scores, pair, sums)
    for up in range(VALUES):
        for index in range(length.draws[up].count):
            held = &length.draws[up].held[index]
            terms += (sums[held.state].number[0] >= 0) + (sums[held.state].number[1] >= 0)
    if terms * COST_OF_A_TERM >= plain:
        return NULL
    folded.factors = &length.draw_factors
    folded.term = <FoldedTerm *>memory.take(terms * sizeof(FoldedTerm))
    folded.group = <FoldedGroup *>memory.take(terms * sizeof(FoldedGroup))
    for up in range(VALUES):
        append_groups(&folded, up, pair, &length.draws[up], sums)
    kept = <Folded *>memory.take(sizeof(Folded))
    kept[0] = folded
    return kept


cdef class Folding:
    def __init__(self, Dealer dealer, weights):
        """`weights` has one for each part of the dealer's polynomial."""
        cdef int length, pair
        self.memory, self.dealer = Memory(), dealer
        for length in range(LENGTHS):
            for pair in reversed(range(GROUPINGS)):
                self.folded[length][pair] = fold(
                    dealer, &dealer.polynomials.length[length], weights, pair, self.memory
                )
                # A pair card only adds terms.
                if self.folded[length][NO_PAIR] == NULL:
                    break
