# The memoised recursion over the cards that a player may draw, for all up cards at once.
#
# Its figures are returns, not net wins: 2 for a win, 1 for a push, 0 for a loss. A bust and a
# dealer blackjack both return 0, so neither appears in the recursion, and a peek changes only
# the chance that the hand is played at all, which is divided out at the top.

from upcard.blackjack._kernel.dealer cimport MOST_MOMENTS
from upcard.blackjack._kernel.game cimport Game, Unseen
from upcard.blackjack._kernel.hands cimport ACE, HAND, HANDS, VALUES, Ups, best_total

cdef enum:
    WIDEST_ROW = MOST_MOMENTS * VALUES

cdef struct Tree:
    # The question. Hands are indexed by the cards drawn to the ones held at the root.
    const Game *game
    Unseen unseen
    int hard
    bint has_ace
    int pair
    int moments
    int hands

    # For each hand, the up cards under which play can reach it, might stand on it, and might
    # hit it. Once the tree is played out, `hits` are the hits that it takes.
    Ups reached[HANDS]
    Ups stands[HANDS]
    Ups hits[HANDS]
    # The up cards under which one card more or less in the shoe could change the best play.
    Ups close[HANDS]
    # For each hand, a row of moments by up cards: first what standing returns, then, once
    # the tree is played out, what the play returns.
    double rows[HANDS * WIDEST_ROW]

# Owns a tree, which is too large for the stack.
cdef class Workspace:
    cdef Tree tree

# Start a question. Nothing is reached yet.
cdef void plant(
    Tree *tree, const Game *game, Unseen unseen, int hard, bint has_ace
) noexcept nogil
# Reach, and consider both plays on, every hand that the shoe can make.
cdef void reach_all(Tree *tree, Ups ups) noexcept nogil
# Spread `reached` along `hits`, and stand wherever the play does not hit. Where `close` is
# given, consider both plays.
cdef void reach_by_play(Tree *tree, const Ups *close) noexcept nogil

# Fill the rows from `first` up to `last` with what standing returns.
cdef void fill_stands(Tree *tree, int first, int last) noexcept nogil
# Fill the rows with minus the chance that standing pushes.
cdef void fill_pushes(Tree *tree) noexcept nogil

# Average the rows that one more card leads to. Before the tree is played out this is what
# a double returns on each unit bet; after, what a hit returns.
cdef void draw(const Tree *tree, int hand, double *row) noexcept nogil
# Replace standing by `hit` under the up cards in the hand's `hits`.
cdef void take_hits(Tree *tree, int hand, const double *hit) noexcept nogil
# Where both plays are open, hit if that returns more than standing.
cdef void play_best(Tree *tree) noexcept nogil
# Hit where `hits` says to.
cdef void play_as_told(Tree *tree) noexcept nogil


cdef inline double *row_of(const Tree *tree, int hand) noexcept nogil:
    return <double *>&tree.rows[hand * tree.moments * VALUES]


cdef inline int total_of(const Tree *tree, int hand) noexcept nogil:
    return best_total(tree.hard + HAND[hand].hard, tree.has_ace or HAND[hand].count[ACE])


cdef inline Unseen unseen_after(const Tree *tree, int hand) noexcept nogil:
    cdef Unseen unseen = tree.unseen
    cdef int card
    for card in range(VALUES):
        unseen.count[card] -= HAND[hand].count[card]
    unseen.size -= HAND[hand].size
    return unseen
