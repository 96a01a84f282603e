"""Sorts and evaluates the requests that stands.pxd describes."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from upcard.blackjack._kernel.dealer cimport Batch, evaluate
from upcard.blackjack._kernel.hands cimport (
    HAND, HANDS_UP_TO, HIGHEST_LIVE, NO_CARD, Hand, includes,
)
from upcard.blackjack._kernel.terms cimport LANES, NO_PAIR, length_for
from upcard.blackjack._kernel.unseen cimport deal, without

cdef uint8_t UPS_LEFT_OUT[1 << VALUES]
for _ups in range(1 << VALUES):
    UPS_LEFT_OUT[_ups] = VALUES - _ups.bit_count()


cdef int make_stands(Stands *stands, const Scoring *scoring, Memory memory) except -1:
    cdef size_t most = scoring.slots * HANDS
    stands.scoring = scoring
    stands.book = scoring.book
    stands.request = <Request *>memory.take(most * sizeof(Request))
    stands.asked = <int *>memory.take(most * sizeof(int))
    stands.order = <int *>memory.take(most * sizeof(int))
    stands.batch_start = <int *>memory.take((most + 1) * sizeof(int))
    stands.bucket = <int *>memory.take((scoring.shapes * VALUES + 1) * sizeof(int))
    stands.rows = <double *>memory.take(most * WIDEST_ROW * sizeof(double))
    return 0


cdef void clear_stands(
    Stands *stands, Unseen unseen, int held, int pair, int moments
) noexcept nogil:
    cdef int slot, card
    stands.unseen = unseen
    stands.pips = 0
    for card in range(VALUES):
        stands.pips += (card + 1) * unseen.count[card]
    stands.held = held
    stands.hands = HANDS_UP_TO[HIGHEST_LIVE - held]
    stands.pair = pair
    stands.moments = moments
    stands.length = length_for(stands.book.dealer, unseen.count)
    stands.grouping = pair if moments > 1 else NO_PAIR
    stands.requests = 0
    for slot in range(stands.scoring.slots):
        memset(stands.asked + slot * HANDS, 0, stands.hands * sizeof(int))


cdef inline int bucket_of(const Request *request) noexcept nogil:
    return request.pay.shape_number * VALUES + UPS_LEFT_OUT[request.ups]


cdef void plan_batches(Stands *stands) noexcept nogil:
    """A batch has one shape, and hands that are wanted under much the same up cards."""
    cdef int buckets = stands.scoring.shapes * VALUES
    cdef int *end = stands.bucket
    cdef int index, place, shape, start, stop

    memset(end, 0, (buckets + 1) * sizeof(int))
    for index in range(stands.requests):
        end[bucket_of(&stands.request[index]) + 1] += 1
    for index in range(buckets):
        end[index + 1] += end[index]
    for index in range(stands.requests):
        place = end[bucket_of(&stands.request[index])]
        end[bucket_of(&stands.request[index])] += 1
        stands.order[place] = index
        stands.request[index].row = place * stands.moments * VALUES

    stands.batches = start = 0
    for shape in range(stands.scoring.shapes):
        stop = end[(shape + 1) * VALUES - 1]
        while start < stop:
            stands.batch_start[stands.batches] = start
            stands.batches += 1
            start = min(start + LANES, stop)
    stands.batch_start[stands.batches] = start


cdef void fill_batch(const Stands *stands, const int *order, int count) noexcept nogil:
    cdef const Request *request = &stands.request[order[0]]
    cdef double *row = stands.rows + request.row
    cdef Batch batch
    cdef const Hand *hand
    cdef int lane, card, moment, up

    batch.polynomial = &stands.book.dealer.length[stands.length].plain[stands.grouping]
    batch.folded = request.pay.shape.folded[stands.length][stands.grouping]
    batch.pair = stands.pair
    batch.moments = stands.moments
    batch.shape = request.pay.shape
    batch.ups = 0
    for lane in range(LANES):
        # Spare lanes repeat the last hand.
        request = &stands.request[order[min(lane, count - 1)]]
        hand = &HAND[request.hand]
        batch.ups |= request.ups
        batch.size[lane] = stands.unseen.size - hand.size
        for card in range(VALUES):
            batch.left[card][lane] = stands.unseen.count[card] - hand.count[card]
    evaluate(&batch)
    for lane in range(count):
        for moment in range(stands.moments):
            for up in range(VALUES):
                row[up] = batch.result[moment][up][lane]
            row += VALUES


cdef void fill_batches(const Stands *stands, int first, int end) noexcept nogil:
    cdef const int *start = stands.batch_start
    cdef int batch
    for batch in range(first, end):
        fill_batch(stands, stands.order + start[batch], start[batch + 1] - start[batch])


cdef void add_flat(
    const Stands *stands, int hand, double without_blackjack, double with_blackjack, double *row
) noexcept nogil:
    cdef const Tables *book = stands.book
    cdef Unseen unseen = without(&stands.unseen, hand)
    cdef double pair_cards = 1
    cdef double each, score
    cdef int moment, up, hole
    for moment in range(stands.moments):
        if unseen.size < 2:
            return
        each = pair_cards / unseen.size
        for up in range(VALUES):
            row[up] += without_blackjack * each * unseen.count[up]
        each /= unseen.size - 1
        for up in range(VALUES):
            hole = book.blackjack_hole[up]
            if hole != NO_CARD:
                score = 0 if includes(book.ignores_play, up) else with_blackjack
                row[up] += (
                    (score - without_blackjack) * each * unseen.count[up] * unseen.count[hole]
                )
        if moment + 1 < stands.moments:
            pair_cards *= deal(&unseen, stands.pair)
        row += VALUES
