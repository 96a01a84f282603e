"""An unbiased Fisher-Yates shuffle, carried on as cards are needed."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from upcard.blackjack._kernel.hands cimport NO_CARD

cdef enum:
    # Past the cut card, this many are shuffled at a time.
    LATE_CARDS = 10


cdef inline uint64_t split_mix(uint64_t *state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = (state[0] ^ state[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline uint64_t rotated(uint64_t bits, int by) noexcept nogil:
    return bits << by | bits >> (64 - by)


cdef inline uint64_t random_bits(uint64_t *state) noexcept nogil:
    """Blackman and Vigna's xoshiro256++."""
    cdef uint64_t bits = rotated(state[0] + state[3], 23) + state[0]
    cdef uint64_t shifted = state[1] << 17
    state[2] ^= state[0]
    state[3] ^= state[1]
    state[1] ^= state[2]
    state[0] ^= state[3]
    state[2] ^= shifted
    state[3] = rotated(state[3], 45)
    return bits


cdef inline bint is_biased(uint64_t scaled, uint32_t limit) noexcept nogil:
    """Lemire's test, on 32 random bits times the limit, whose top half is the random number."""
    return <uint32_t>scaled < limit and <uint32_t>scaled < (<uint32_t>0 - limit) % limit


cdef inline void swap(uint8_t *first, uint8_t *second) noexcept nogil:
    first[0], second[0] = second[0], first[0]


cdef void count_colours(Shoe *shoe, size_t start, size_t end) noexcept nogil:
    """Nothing else goes by colour, so it is drawn only now."""
    cdef size_t place
    cdef bint is_red
    if start == 0:
        shoe.colours_left, shoe.reds_left = shoe.colours, shoe.colours // 2
    for place in range(start, end):
        shoe.running[place + 1] = shoe.running[place] + shoe.tag[shoe.card[place]]
        if shoe.card[place] == shoe.coloured:
            is_red = random_share(shoe) * shoe.colours_left < shoe.reds_left
            shoe.running[place + 1] += 1 if is_red else -1
            shoe.colours_left -= 1
            shoe.reds_left -= is_red


cdef void count_cards(Shoe *shoe, size_t start, size_t end) noexcept nogil:
    cdef const uint8_t *card = shoe.card
    cdef int32_t *counts = shoe.running
    cdef int32_t running = counts[start]
    cdef size_t place
    if shoe.coloured != NO_CARD:
        count_colours(shoe, start, end)
        return
    for place in range(start, end):
        running += shoe.tag[card[place]]
        counts[place + 1] = running


cdef void shuffle_to(Shoe *shoe, int end) noexcept nogil:
    """Two cards at a time, one from each half of the random bits."""
    # A local copy, because a write to a card could otherwise alias it.
    cdef uint64_t state[4]
    cdef uint8_t *card = shoe.card + shoe.shuffled
    cdef uint32_t left = shoe.size - shoe.shuffled
    cdef uint32_t kept = max(shoe.size - end, 1)
    cdef uint64_t bits, first, second
    cdef int word
    for word in range(4):
        state[word] = shoe.random[word]
    while left > kept:
        bits = random_bits(state)
        first = (bits >> 32) * left
        second = <uint64_t><uint32_t>bits * (left - 1)
        if not (is_biased(first, left) or is_biased(second, left - 1)):
            swap(card, card + (first >> 32))
            swap(card + 1, card + 1 + (second >> 32))
            card += 2
            left -= 2
    for word in range(4):
        shoe.random[word] = state[word]
    # A last card has nowhere else to go.
    end = shoe.size - (left if left > 1 else 0)
    count_cards(shoe, shoe.shuffled, end)
    shoe.shuffled = end


cdef double random_share(Shoe *shoe) noexcept nogil:
    return (random_bits(shoe.random) >> 11) / <double>(1ULL << 53)


cdef void seed_shoe(
    Shoe *shoe, const uint8_t *cards, uint64_t seed, uint64_t stream
) noexcept nogil:
    cdef int index
    seed = split_mix(&seed) ^ stream
    seed = split_mix(&seed)
    for index in range(4):
        shoe.random[index] = split_mix(&seed)
    memcpy(shoe.card, cards, shoe.size)


cdef void start_shoe(Shoe *shoe) noexcept nogil:
    shoe.shuffled = shoe.round_start = 0
    shoe.ran_out = False
    shuffle_to(shoe, shoe.cut + LATE_CARDS)


cdef int shuffle_more(Shoe *shoe) noexcept nogil:
    cdef int place
    if shoe.shuffled == shoe.size:
        # Only this round's cards stay out. Should it have used them all, it takes a new shoe.
        shoe.shuffled = shoe.size - shoe.round_start if shoe.round_start else 0
        for place in range(shoe.size // 2):
            swap(shoe.card + place, shoe.card + shoe.size - 1 - place)
        count_cards(shoe, 0, shoe.shuffled)
        shoe.round_start = 0
        shoe.ran_out = True
    place = shoe.shuffled
    shuffle_to(shoe, place + LATE_CARDS)
    return place
