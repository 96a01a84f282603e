# Deals rounds from real shoes, and tallies the counter's results by the count before the deal.
#
# It knows the game only as tables, which counting/steps.py compiles from the rulebook and the
# chart. It shares no arithmetic with the exact recursion, so each is a check on the other. Every
# tally is a whole number, so runs add up the same in any order.
#
# A hand's state is its kind, together with what it does next. The states of each Phase are
# numbered together, in the order of the kinds.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from upcard.blackjack._kernel.hands cimport VALUES, Ups
from upcard.blackjack._kernel.memory cimport Memory
from upcard.counting._kernel.shoe cimport Shoe

cpdef enum Phase:
    STOPPED
    SPLITTING
    ASKING  # its play depends on the count
    DRAWING

cpdef enum Rounding:
    FLOOR
    TRUNCATE
    NEAREST

cdef enum:
    PHASES = DRAWING + 1
    # Rounds are dealt from these in turn, so that the processor can overlap them.
    SHOES = 2
    MOST_SPOTS = 3

# Rows of the tallies that follow those of the counts. Each has one result, the first.
cpdef enum Idle:
    WATCHED  # a round with no bet
    LEFT  # a move to a fresh shoe
    FELL  # a shoe's lowest count reached this layer
    IDLE_ROWS

# How a round on a tape began.
cpdef enum Start:
    SAME_SHOE
    SHUFFLED
    MOVED

ctypedef uint16_t State

# The state after each card. A hand that is not drawing stays as it is.
cdef struct Step:
    State after[VALUES]

cdef struct Counter:
    int tags[VALUES]  # in halves
    int start  # the running count off the top, in halves
    bint balanced
    int rounding
    int step  # the cards left are judged to the nearest multiple of this
    int cards_in_a_deck
    int largest  # counts beyond this, either way, are pooled with it
    # The counts at which to insure; there are none if these are in the wrong order.
    int insure_from
    int insure_to
    int coloured  # as in Shoe
    # For bets alone, the halves that each ace too many in the cards left adds; and its value.
    int side_tag
    int side_card
    # The counter watches until the count reaches the first, and leaves when it falls to the second.
    int enter_at
    int leave_at
    # The tallies have so many layers. A round's goes by its depth; or, if `by_lowest`, by how far
    # its shoe's count has ever been below the first round's.
    int layers
    bint by_lowest

# The counter's stay at one shoe.
cdef struct Visit:
    int start  # the next round's Start
    bint has_entered
    int first_count
    int layer
    # The side count has seen so many cards, and so many of its own are left.
    int side_place
    int side_left

cdef struct Pair:
    int most_hands
    # For the hand that keeps the stake and for one that is added, its kind after a second card.
    State kept[VALUES]
    State added[VALUES]

# A hand whose pay depends on its suits is of this other kind, with this chance.
cdef struct Suited:
    int kind
    int other
    double chance

cdef struct Game:
    int seats
    int cut
    int kinds
    State dealt[VALUES][VALUES]
    Pair pair[VALUES]
    int dealer_kinds
    # The dealer's state with two cards: with no hand to beat, and with one.
    State dealer_dealt[2][VALUES][VALUES]
    int endings
    int blackjack  # among the endings
    Ups peeked
    Ups ignores_play
    # A round's result is `even` plus its scores, and is less than `results`.
    int even
    int results
    Ups insurable
    int insurance_won
    int insurance_lost

# How one player plays.
cdef struct Player:
    const State *decision  # by up card and kind
    const Step *steps  # by up card and state
    const uint8_t *resplits  # by up card and pair

cdef struct Table:
    Game game
    Counter counter
    # Those who play the chart, and the counter, whose hands may ask.
    Player others
    Player last_seat
    # The answers: for each count, the number of a chart; and for each chart, a Player's tables.
    const uint8_t *chart_at
    const State *decisions
    const uint8_t *resplits
    const Step *dealer_steps
    const uint8_t *ending  # by the dealer's kind
    const int32_t *score  # by kind and ending
    const uint8_t *contests  # by kind: whether the dealer must draw against it
    const uint8_t *surrendered  # by kind
    int suited_kinds
    Suited *suited
    # For each number of cards unseen, how many they are judged to be.
    int *judged
    State *seat_kinds
    const uint8_t *spots_at  # by count
    const uint8_t *layer_at  # by depth
    int side_cards
    # Whether the counter plays one spot in every round, into one layer.
    bint is_plain

cdef class Simulator:
    cdef Memory memory
    cdef object tables
    cdef Table table
    cdef const uint8_t *cards
    cdef Shoe shoes[SHOES]
    cdef Visit visits[SHOES]
    cdef int counts
    cdef int rows
    cdef int64_t *results  # by layer, row and result
    # Over blocks: for each count, the sums of its rounds squared, and times the block's rounds.
    cdef int64_t *squares
    cdef int64_t *products
    cdef int64_t *seen
    cdef int64_t blocks

    cdef int64_t *take_zeros(self, size_t count) except NULL
    cdef void start_stream(self, uint64_t seed, uint64_t stream) noexcept nogil
    cdef void play_block(self, int64_t rounds) noexcept nogil
    cdef inline int64_t *row(self, int layer, int row) noexcept nogil
    cdef int visit_round(self, Shoe *shoe, Visit *visit, int *row, int *start) noexcept nogil
