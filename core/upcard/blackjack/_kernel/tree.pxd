# The memoised recursion over the cards that a player may draw, for all up cards at once.
#
# A tree is grown from its root along the plays that are to be considered, which requests the
# dealer's sums. Once those are filled, it is played out from the highest totals down.
#
# Its rows are scores above what a bust of the same stake would score, so busts drop out.

from libc.stdint cimport uint8_t, uint16_t

from upcard.blackjack._kernel.book cimport MOVES, PLAYS, Kind
from upcard.blackjack._kernel.hands cimport HANDS, VALUES, Ups
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.stands cimport Stands

cdef struct Node:
    int kind
    # The up cards under which each play is considered; once played out, under which it is taken.
    Ups plays[PLAYS]
    # The up cards under which each play could be best with one card fewer in the shoe.
    Ups near[PLAYS]
    # What it scores as played is `scale` times this row.
    const double *row
    double scale

cdef struct Layer:
    # The hands that are reached, in order, and the up cards under which each is.
    int count
    uint16_t order[HANDS]
    Ups reached[HANDS]
    Node node[HANDS]

# What a hit gains, by up card, for the share of a hand's deals that are all of one suit.
cdef struct SuitGain:
    int hand
    double share
    double gain[VALUES]

cdef struct Tree:
    Stands *stands
    int level  # the instruction set
    int layers
    Layer *layer
    double *rows
    double *free_row
    # Whether to fill in `near`.
    bint is_guide
    # For hands in the lowest layer. Hits are valued on average over the suits.
    int suit_gains
    const SuitGain *suit_gain

# The up cards under which a chart wants each move, if it is allowed.
cdef struct Line:
    Ups wants[MOVES]

# What limits the plays to consider. With neither a guide nor charts, it is only the rules.
cdef struct Advice:
    # The card that the tree's hands hold besides those drawn, or NO_CARD.
    int held
    # A tree that is played out. Its hands include the held card.
    const Tree *guide
    # Whether to consider the guide's near plays, or only those that it takes.
    bint loosely
    # Hands that have drawn fewer cards than this consider every play.
    int free_below
    # Charts of so many lines each, and each kind's line.
    const Line *charts
    int lines
    const int *line_of
    # NULL for the first chart alone, or else the chart for each hand and up card.
    const uint8_t *chart_of

cdef int make_tree(Tree *tree, Stands *stands, Memory memory) except -1
# Take in a list of (cards drawn, share, gains).
cdef int add_suit_gains(Tree *tree, gains, Memory memory) except -1
# `advice` may be NULL.
cdef void grow(Tree *tree, int kind, int hand, Ups ups, const Advice *advice) noexcept nogil
# Set which plays a hand that has been reached considers.
cdef void consider(Tree *tree, int layer, int hand, const Advice *advice) noexcept nogil
cdef Line line_for(const Advice *advice, int kind, int hand) noexcept nogil
# Take the best of the plays considered: on one hand whose later hands are done, or on all.
cdef void play_hand(Tree *tree, int layer, int hand) noexcept nogil
cdef void play_out(Tree *tree) noexcept nogil
# Write the row for one play, which must have been considered when the tree was grown.
cdef void value_play(const Tree *tree, int layer, int hand, int play, double *row) noexcept nogil
# A bound on how far a play's score, given the up card, moves for each card taken from a shoe that
# is left with so many pips.
cdef double sway_of_a_card(
    const Tree *tree, const Node *node, int hand, int play, int pips
) noexcept nogil
# Turn a hand's row into whole scores.
cdef void add_bust(const Tree *tree, int layer, int hand, double *row) noexcept nogil
# Write the whole scores of a hand as it is played.
cdef void value_hand(const Tree *tree, int layer, int hand, double *row) noexcept nogil


cdef inline const Kind *kind_at(const Tree *tree, int layer, int hand) noexcept nogil:
    return &tree.stands.book.kind[tree.layer[layer].node[hand].kind]


cdef inline bint is_reached(const Tree *tree, int layer, int hand) noexcept nogil:
    return tree.layer[layer].count and tree.layer[layer].reached[hand]
