# Where a player can be in playing out split hands, one after another.
#
# A finished hand is settled at once, since later draws do not change what it can expect. So a
# position is only the kind of the hand in play, the hands that wait, and the resplits left.

from upcard.blackjack._kernel.book cimport MOST_HANDS, MOVES, Scoring
from upcard.blackjack._kernel.hands cimport VALUES
from upcard.blackjack._kernel.tree cimport Advice
from upcard.blackjack._kernel.unseen cimport Unseen

cdef enum:
    NOWHERE = -1

cdef struct Question:
    const Scoring *scoring
    Unseen unseen  # with the up card, but none of the hands' cards
    int up
    # Whether the dealer is known not to have blackjack.
    bint ruled_out
    int pair
    int kind
    int waiting
    int resplits
    # NULL for the best play. Otherwise a chart, followed as at the count of the pair, and then the
    # dealer need not be able to finish unless a hand depends on it.
    const Advice *chart

# Its links are to positions with lower numbers.
cdef struct Position:
    int kind
    bint may[MOVES]
    # After each card. A card that cannot come, or whose position scores nothing, leads NOWHERE.
    int after[VALUES]
    # Where each move but a hit leads, with no card drawn. The last hand's stand leads NOWHERE.
    int then[MOVES]
    # Whether the dealer must be able to finish, if play ends here.
    bint needs_dealer
    # Whether a card leads here.
    bint is_drawn_to
    # The pips that can have been drawn on reaching it.
    int fewest_pips
    int most_pips
    # The most, if no more than so many of the cards were pair cards; -1 if there is no such way.
    int most_pips_with[MOST_HANDS]

cdef struct Positions:
    # The last is the question's own.
    int count
    Position *position
    # How many of each card can be drawn, and the most pips that are.
    int drawable[VALUES]
    int most_pips
    int most_pips_with[MOST_HANDS]
    # Whether any line of play could leave the dealer short.
    bint is_tight

# Returns false, with nothing to free, if there is no memory. Otherwise free `position`.
cdef bint find_positions(const Question *question, Positions *positions) noexcept nogil
