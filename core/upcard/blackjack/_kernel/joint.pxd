# The exact value of split hands that each see every card before them.
#
# The state is a position and the multiset of cards drawn since the question. Multisets with the
# same pips form a layer. A card leads at most ten layers on, so the sweep, from the most pips down,
# keeps only that many. Scores are joint with the up card, and above a bust of the hand in play.
#
# A move is ruled out if it could need a card when only the hole card is left, or leave the dealer
# unable to finish.

from libc.stdint cimport uint8_t

from upcard.blackjack._kernel.book cimport MOVES, Pays
from upcard.blackjack._kernel.hands cimport VALUES
from upcard.blackjack._kernel.positions cimport Positions, Question

cdef struct Drawn:
    uint8_t count[VALUES]

cdef struct Layer:
    size_t size
    # So many pips take resplits, so multisets with fewer pair cards than this are left out.
    int fewest_pairs
    # In order of their highest cards, so that adding one card keeps the order.
    Drawn *drawn
    # For each position that a card can lead to here, its score on each multiset; otherwise NULL.
    double **scores
    void *memory

cdef struct Sweep:
    Question question
    Positions positions
    # By the fewest pair cards, card and pips: how many multisets there are of that card and lower.
    double *ways
    Layer *layer
    # The pips of the layer to do next; it is done when this is below 0.
    int pips
    double *block
    # If this is set, the move taken on each multiset of the last layer done, by position; it is
    # MOVES where the multiset is ruled out.
    bint keeps_moves
    uint8_t *moves
    # The net win of all the hands after each move, and after each card that a hit could bring.
    # NaN where that is not allowed, or is ruled out.
    double net[MOVES]
    double net_after[VALUES]

# These return false if there is no memory. Call `end_sweep` whatever they return.
cdef bint start_sweep(Sweep *sweep, const Question *question) noexcept nogil
cdef bint sweep_layer(Sweep *sweep) noexcept nogil
cdef void end_sweep(Sweep *sweep) noexcept nogil

cdef class Joint:
    cdef Pays pays
    cdef Sweep sweep
