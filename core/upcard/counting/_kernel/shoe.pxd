# A shoe of real cards. It is shuffled only as far as it is dealt.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from upcard.blackjack._kernel.hands cimport VALUES

cdef struct Shoe:
    uint64_t random[4]
    int size
    int cut  # a round that would start at or past this card starts a new shoe
    int shuffled
    int round_start
    bint ran_out
    int32_t tag[VALUES]
    # A value whose red cards count a half more than its tag and whose black ones a half less, or
    # NO_CARD; how many of it the shoe holds; and how many of them, and of the red, are uncounted.
    int coloured
    int colours
    int colours_left
    int reds_left
    uint8_t *card
    # The running count, in halves, before each shuffled card is seen.
    int32_t *running

# Put the cards in this order, and make the shuffles depend on the two numbers alone.
cdef void seed_shoe(Shoe *shoe, const uint8_t *cards, uint64_t seed, uint64_t stream) noexcept nogil
# From 0 up to 1.
cdef double random_share(Shoe *shoe) noexcept nogil
cdef void start_shoe(Shoe *shoe) noexcept nogil
# Return the place of the next card, which moves if the discards had to be brought back.
cdef int shuffle_more(Shoe *shoe) noexcept nogil


cdef inline int deal(Shoe *shoe, int *place) noexcept nogil:
    if place[0] == shoe.shuffled:
        place[0] = shuffle_more(shoe)
    place[0] += 1
    return shoe.card[place[0] - 1]
