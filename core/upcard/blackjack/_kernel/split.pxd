# The exact value of splitting a pair, with resplits, for a stated way of playing the hands.

from upcard.blackjack._kernel.game cimport Game, Unseen
from upcard.blackjack._kernel.hands cimport HANDS, VALUES, Ups
from upcard.blackjack._kernel.player cimport Tree

# A way to play a split hand, indexed by the cards drawn to its pair card.
cdef struct Play:
    Ups hits[HANDS]
    # Where `hits` may no longer be best once the second pair card is out of the shoe.
    Ups close[HANDS]
    # By second card. Where doubling after a split is not allowed, `hits` applies.
    Ups doubles[VALUES]

cdef struct Split:
    const Game *game
    Unseen unseen  # without the two pair cards
    int pair
    int limit  # the most hands that the pair may become
    Ups ups
    # Whether to play as is best with both pair cards out, resplitting only as far as pays;
    # `play` then only saves work, and may be NULL. Otherwise follow `play`, and always resplit.
    bint replays
    const Play *play

# Write the net win, joint with each up card, to `values`. The tree is scratch space.
cdef void value_split(const Split *split, Tree *tree, double *values) noexcept nogil
# Whether doubling beats standing and hitting, given what each returns on a bet of 1.
cdef bint prefers_double(double doubled, double undoubled, double played) noexcept nogil
