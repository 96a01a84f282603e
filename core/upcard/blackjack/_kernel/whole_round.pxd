# One analysis of every deal, as a queue of tasks that any number of threads can share: slices of
# the dealer's sums for the unsplit hands, then the ten pairs, largest first.
#
# No figure depends on which thread computes it, so the answer is the same to the last bit for any
# number of threads.

from upcard.blackjack._kernel.book cimport Pays
from upcard.blackjack._kernel.deals cimport Deals
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.split cimport SplitRoom
from upcard.blackjack._kernel.stands cimport Stands
from upcard.blackjack._kernel.tree cimport Tree

cdef class Round:
    cdef Pays pays
    cdef Memory memory
    cdef Deals deals
    cdef Stands stands
    # One for each of the book's guides.
    cdef Tree *trees
    # Whether to pass over the splits that cannot change the edge.
    cdef bint edge_only
    cdef int slices
    cdef long taken, filled, played, finished

    cdef void take_tasks(self, SplitRoom *room) noexcept nogil
    cdef void fill_slice(self, int index) noexcept nogil
    cdef void split_pair(self, int pair, SplitRoom *room) noexcept nogil
