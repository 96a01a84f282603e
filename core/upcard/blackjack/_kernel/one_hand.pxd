# Everything that is known about one hand against one up card.
#
# Its figures are joint with the up card, and leave out a blackjack that ignores the play. The
# caller, who knows whether the dealer has peeked, divides by the right chance.

from upcard.blackjack._kernel.book cimport Pays
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.split cimport Split, SplitRoom
from upcard.blackjack._kernel.stands cimport Stands
from upcard.blackjack._kernel.tree cimport Tree
from upcard.blackjack._kernel.unseen cimport Unseen

cdef class OneHand:
    cdef Pays pays
    cdef Memory memory
    cdef Unseen unseen
    cdef int up, kind, layer, held
    cdef Stands stands
    cdef Tree tree

# Value a split against one up card, and leave its halves' trees played out in `room`.
cdef int play_split(
    Memory memory, Memory scratch, Pays pays, counts, int up, int pair, int kept, int limit,
    Split *split, SplitRoom *room, double *values,
) except -1
