# The dealer's sums for the hands that one shoe can deal. Trees say which they want; those are
# then sorted into batches, and evaluated once for every tree that shares them.
#
# A row holds one figure for each moment and up card, joint with that up card (see dealer.pxd).

from libc.stdint cimport uint16_t

from upcard.blackjack._kernel.book cimport Pay, Scoring, Tables
from upcard.blackjack._kernel.dealer cimport MOST_MOMENTS
from upcard.blackjack._kernel.hands cimport HANDS, VALUES, Ups
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.unseen cimport Unseen

cdef enum:
    WIDEST_ROW = MOST_MOMENTS * VALUES

cdef struct Request:
    const Pay *pay
    uint16_t hand
    Ups ups
    int row

cdef struct Stands:
    # The question. Hands are numbered by the cards drawn to a hard total of `held`.
    const Scoring *scoring
    const Tables *book
    Unseen unseen
    int pips  # of the unseen cards
    int held
    int hands
    int pair
    int moments
    # Which of the dealer's polynomials serves it.
    int length
    int grouping

    int requests
    Request *request
    # For each slot and hand, one more than the number of its request, or 0.
    int *asked
    # The requests in the order of their rows, and where each batch starts among them.
    int *order
    int batches
    int *batch_start
    int *bucket
    double *rows

# Make room for any question under this scoring.
cdef int make_stands(Stands *stands, const Scoring *scoring, Memory memory) except -1
# Start a question. `pair` is the card of the moments after the first.
cdef void clear_stands(
    Stands *stands, Unseen unseen, int held, int pair, int moments
) noexcept nogil
# Once every request is in.
cdef void plan_batches(Stands *stands) noexcept nogil
# Threads may fill different batches at once.
cdef void fill_batches(const Stands *stands, int first, int end) noexcept nogil
# Add to a row a score that depends only on whether the dealer has blackjack.
cdef void add_flat(
    const Stands *stands, int hand, double without_blackjack, double with_blackjack, double *row
) noexcept nogil


cdef inline void fill_stands(Stands *stands) noexcept nogil:
    plan_batches(stands)
    fill_batches(stands, 0, stands.batches)


cdef inline void request_stand(Stands *stands, int hand, const Pay *pay, Ups ups) noexcept nogil:
    cdef int *asked = &stands.asked[pay.slot * HANDS + hand]
    if asked[0]:
        stands.request[asked[0] - 1].ups |= ups
    else:
        stands.request[stands.requests] = Request(pay, hand, ups, 0)
        stands.requests += 1
        asked[0] = stands.requests


cdef inline const double *sum_for(const Stands *stands, int hand, const Pay *pay) noexcept nogil:
    """Right only under the up cards that were requested."""
    return stands.rows + stands.request[stands.asked[pay.slot * HANDS + hand] - 1].row
