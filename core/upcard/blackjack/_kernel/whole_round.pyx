"""One analysis of every deal, as a queue of tasks that any number of threads can share.

No figure depends on which thread computes it, or on which hands share its batch, so the
answer is the same to the last bit for any number of threads.
"""

from libc.string cimport memset

from upcard.blackjack._kernel.deals cimport (
    Deals, Shares, add_deal, best_edge, lay_out, value_hits, value_pair, value_stands,
)
from upcard.blackjack._kernel.game cimport Game, Unseen, read_counts
from upcard.blackjack._kernel.hands cimport ALL_UPS, HANDS, VALUES
from upcard.blackjack._kernel.player cimport (
    Tree, Workspace, fill_stands, plant, play_best, reach_all,
)

cdef extern from "machine.h" nogil:
    long upcard_fetch_add(long *counter, long amount)
    void upcard_yield()

cdef enum:
    SLICES_A_THREAD = 6


cdef void wait_for(long *counter, long target) noexcept nogil:
    # Tasks are taken in order, so whatever this waits for is already running, and is short.
    while upcard_fetch_add(counter, 0) < target:
        upcard_yield()


cdef class Round:
    """The tasks are slices of the unsplit hands, then the ten pairs, largest first."""

    cdef Workspace workspace
    cdef Game game
    cdef Deals deals
    cdef int slices
    cdef long taken, filled, played, finished

    def __init__(self, Workspace workspace, Game game, counts, int threads):
        # `workspace` holds the unsplit hands, and is in use until `edge` returns.
        cdef Unseen unseen
        read_counts(&unseen, counts)
        self.workspace = workspace
        self.game = game
        self.slices = 1 if threads == 1 else SLICES_A_THREAD * min(threads, <int>VALUES)
        lay_out(&self.deals, &self.game, unseen)
        plant(&workspace.tree, &self.game, unseen, 0, False)
        reach_all(&workspace.tree, ALL_UPS)

    def work(self, Workspace scratch):
        """Do tasks until none is left to take."""
        with nogil:
            self.take_tasks(&scratch.tree)

    def edge(self, Workspace scratch):
        """Work, wait for the other threads' last tasks, and add up the edge."""
        with nogil:
            self.take_tasks(&scratch.tree)
            wait_for(&self.finished, self.slices + VALUES)
        return best_edge(&self.deals)

    def shares(self, int low, int high):
        """Once the edge is known: one deal's Shares against each up card."""
        cdef Shares shares[VALUES]
        cdef int up
        memset(shares, 0, sizeof(shares))
        for up in range(VALUES):
            add_deal(&shares[up], &self.deals, &self.deals.deal[low][high], up)
        return shares

    cdef void take_tasks(self, Tree *scratch) noexcept nogil:
        cdef int task
        while True:
            task = upcard_fetch_add(&self.taken, 1)
            if task < self.slices:
                self.fill_slice(task)
            elif task < self.slices + VALUES:
                self.split_pair(task - self.slices, scratch)
            else:
                return
            upcard_fetch_add(&self.finished, 1)

    cdef void fill_slice(self, int index) noexcept nogil:
        cdef Tree *tree = &self.workspace.tree
        fill_stands(tree, HANDS * index // self.slices, HANDS * (index + 1) // self.slices)
        if upcard_fetch_add(&self.filled, 1) == self.slices - 1:
            value_stands(&self.deals, tree)
            play_best(tree)
            value_hits(&self.deals, tree)
            upcard_fetch_add(&self.played, 1)

    cdef void split_pair(self, int pair, Tree *scratch) noexcept nogil:
        wait_for(&self.played, 1)
        value_pair(&self.deals, pair, self.game.replays_splits, &self.workspace.tree, scratch)
