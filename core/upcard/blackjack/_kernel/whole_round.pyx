"""The tasks that whole_round.pxd describes."""

from libc.string cimport memset

from upcard.blackjack._kernel.book cimport Guide, Tables
from upcard.blackjack._kernel.deals cimport (
    Deal, Shares, add_deal, lay_out, score_of_best, set_split, share_split, value_deals, value_pair,
)
from upcard.blackjack._kernel.hands cimport ALL_UPS, EMPTY, HAND, NO_CARD, VALUES
from upcard.blackjack._kernel.split cimport ADDED, HALVES, KEPT, make_split_room
from upcard.blackjack._kernel.stands cimport (
    clear_stands, fill_batches, fill_stands, make_stands, plan_batches,
)
from upcard.blackjack._kernel.tree cimport Advice, add_suit_gains, grow, make_tree, play_out
from upcard.blackjack._kernel.unseen cimport Unseen, read_counts

cdef extern from "machine.h" nogil:
    long upcard_fetch_add(long *counter, long amount)
    void upcard_yield()

cdef enum:
    SLICES_A_THREAD = 6


cdef void wait_for(long *counter, long target) noexcept nogil:
    # Tasks are taken in order, so whatever this waits for is already running, and is short.
    while upcard_fetch_add(counter, 0) < target:
        upcard_yield()


cdef void grow_guide(Tree *tree, Guide guide) noexcept nogil:
    cdef bint holds_a_card = guide.card != NO_CARD
    cdef bint can_start = not holds_a_card or tree.stands.unseen.count[guide.card]
    grow(
        tree,
        guide.kind,
        HAND[EMPTY].plus[guide.card] if holds_a_card else EMPTY,
        ALL_UPS if can_start else 0,
        NULL,
    )


cdef class Round:
    def __init__(
        self, Memory memory, Pays pays, counts, suit_gains, int threads, bint edge_only
    ):
        # `memory` holds the unsplit hands, and is in use for as long as the plays are wanted.
        cdef const Tables *book = pays.scoring.book
        cdef Unseen unseen = read_counts(counts)
        cdef int guide
        self.pays = pays
        self.edge_only = edge_only
        self.memory = memory.reuse()
        self.slices = 1 if threads == 1 else SLICES_A_THREAD * min(threads, <int>VALUES)
        make_stands(&self.stands, &pays.scoring, memory)
        self.trees = <Tree *>memory.take(book.guides * sizeof(Tree))
        for guide in range(book.guides):
            make_tree(&self.trees[guide], &self.stands, memory)
            self.trees[guide].is_guide = book.replays_splits
        add_suit_gains(&self.trees[0], suit_gains, memory)
        with nogil:
            lay_out(&self.deals, &pays.scoring, unseen)
            clear_stands(&self.stands, unseen, 0, NO_CARD, 1)
            for guide in range(book.guides):
                grow_guide(&self.trees[guide], book.guide[guide])
            plan_batches(&self.stands)

    def work(self, Memory scratch):
        """Do tasks until none is left to take."""
        cdef SplitRoom room
        make_split_room(&room, &self.pays.scoring, scratch.reuse())
        with nogil:
            self.take_tasks(&room)

    def finish(self, Memory scratch):
        """Work, and wait for the other threads' last tasks."""
        self.work(scratch)
        with nogil:
            wait_for(&self.finished, self.slices + VALUES)

    def set_split(self, int pair, int up, double net):
        """Once finished: replace a split's net win, which is joint with the up card."""
        set_split(&self.deals, pair, up, net)

    def edge(self):
        return score_of_best(&self.deals, &self.trees[0], &self.deals, &self.trees[0])

    def splits(self):
        """Each (pair, up card, chance of that pair) with which a split is best."""
        cdef const Deal *deal
        cdef int pair, up
        found = []
        for pair in range(VALUES):
            deal = &self.deals.deal[pair][pair]
            for up in range(VALUES):
                if chance := deal.chance * share_split(deal, up, &self.trees[0]):
                    found.append((pair, up, chance))
        return found

    def score(self, Memory scratch, Pays pays, suit_gains):
        """The round's score by another measure, with the same play. Split hands score nothing."""
        cdef Deals *deals = <Deals *>scratch.reuse().take(sizeof(Deals))
        cdef const Tables *book = pays.scoring.book
        cdef Stands stands
        cdef Tree tree
        cdef Advice advice
        memset(&advice, 0, sizeof(advice))
        advice.held, advice.guide, advice.free_below = NO_CARD, &self.trees[0], 3
        make_stands(&stands, &pays.scoring, scratch)
        make_tree(&tree, &stands, scratch)
        add_suit_gains(&tree, suit_gains, scratch)
        with nogil:
            lay_out(deals, &pays.scoring, self.deals.unseen)
            clear_stands(&stands, self.deals.unseen, 0, NO_CARD, 1)
            grow(&tree, book.guide[0].kind, EMPTY, ALL_UPS, &advice)
            fill_stands(&stands)
            play_out(&tree)
            value_deals(deals, &tree)
        return score_of_best(&self.deals, &self.trees[0], deals, &tree)

    def shares(self, int low, int high):
        """Once the edge is known: one deal's Shares against each up card."""
        cdef Shares shares[VALUES]
        cdef int up
        memset(shares, 0, sizeof(shares))
        for up in range(VALUES):
            add_deal(&shares[up], &self.deals, &self.deals.deal[low][high], up)
        return shares

    cdef void take_tasks(self, SplitRoom *room) noexcept nogil:
        cdef int task
        while True:
            task = upcard_fetch_add(&self.taken, 1)
            if task < self.slices:
                self.fill_slice(task)
            elif task < self.slices + VALUES:
                self.split_pair(task - self.slices, room)
            else:
                return
            upcard_fetch_add(&self.finished, 1)

    cdef void fill_slice(self, int index) noexcept nogil:
        cdef int batches = self.stands.batches
        cdef int guide
        fill_batches(
            &self.stands, batches * index // self.slices, batches * (index + 1) // self.slices
        )
        if upcard_fetch_add(&self.filled, 1) == self.slices - 1:
            for guide in range(self.stands.book.guides):
                play_out(&self.trees[guide])
            value_deals(&self.deals, &self.trees[0])
            upcard_fetch_add(&self.played, 1)

    cdef void split_pair(self, int pair, SplitRoom *room) noexcept nogil:
        cdef const Tables *book = self.stands.book
        cdef Advice advice[HALVES]
        cdef int half
        memset(advice, 0, sizeof(advice))
        advice[KEPT].guide = &self.trees[book.pair[pair].kept.guide]
        advice[ADDED].guide = &self.trees[book.pair[pair].added.guide]
        for half in range(HALVES):
            advice[half].held = pair
            advice[half].loosely = book.replays_splits
        wait_for(&self.played, 1)
        value_pair(
            &self.deals, pair, ALL_UPS, advice, book.replays_splits,
            &self.trees[0] if self.edge_only else NULL, room,
        )
