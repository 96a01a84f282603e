"""The figures that one_hand.pxd describes."""

from libc.string cimport memset

from upcard.blackjack._kernel.book cimport PLAYS, Book, Pair, Showing, Tables, showing
from upcard.blackjack._kernel.dealer cimport Batch, Run, Shape, evaluate
from upcard.blackjack._kernel.hands cimport (
    ALL_UPS, EMPTY, HAND, NO_CARD, VALUES, Ups, only, safe_cards,
)
from upcard.blackjack._kernel.split cimport ADDED, KEPT, halves_of, make_split_room, value_split
from upcard.blackjack._kernel.stands cimport clear_stands, fill_stands, make_stands
from upcard.blackjack._kernel.terms cimport LANES, WHOLE, polynomial_for
from upcard.blackjack._kernel.tree cimport (
    Advice, add_bust, grow, is_reached, kind_at, make_tree, play_out, value_hand, value_play,
)
from upcard.blackjack._kernel.unseen cimport deal, read_counts


def dealer_chances(Book book, counts, Ups ups=ALL_UPS):
    """For each part of the dealer's polynomial, its chance jointly with each of these up cards."""
    cdef Unseen unseen = read_counts(counts)
    cdef Shape shape
    cdef Batch batch
    cdef int lane, card, part, up
    batch.polynomial = polynomial_for(book.tables.dealer, unseen.count)
    batch.folded = NULL
    batch.moments = 1
    batch.ups = ups
    batch.shape = &shape
    for card in range(VALUES):
        for lane in range(LANES):
            batch.size[lane] = unseen.size
            batch.left[card][lane] = unseen.count[card]
    chances = []
    shape.runs = 1
    for part in range(book.tables.dealer_parts):
        shape.run[0] = Run(part, part + 1, 1)
        evaluate(&batch)
        sign = 1 if part == WHOLE else -1
        chances.append([sign * batch.result[0][up][0] for up in range(VALUES)])
    return chances


cdef dict scores_of_plays(const Tree *tree, int layer, int up):
    cdef double row[VALUES]
    cdef int play
    scores = {}
    for play in range(PLAYS):
        if kind_at(tree, layer, EMPTY).allowed[play] & only(up):
            value_play(tree, layer, EMPTY, play, row)
            add_bust(tree, layer, EMPTY, row)
            scores[play] = row[up]
    return scores


cdef class OneHand:
    def __init__(self, Memory memory, Pays pays, counts, int up, int kind, int held):
        """`counts` holds the up card but not the hand, whose hard total is `held`."""
        self.pays = pays
        self.memory = memory.reuse()
        self.unseen = read_counts(counts)
        self.up, self.kind, self.held = up, kind, held
        self.layer = pays.scoring.book.kind[kind].layer
        make_stands(&self.stands, &pays.scoring, memory)
        make_tree(&self.tree, &self.stands, memory)
        with nogil:
            clear_stands(&self.stands, self.unseen, held, NO_CARD, 1)
            grow(&self.tree, kind, EMPTY, only(up), NULL)
            fill_stands(&self.stands)
            play_out(&self.tree)

    def chances_shown(self):
        """The chance of the up card, and of that with a blackjack: as things are, and after each
        card that is there to be drawn, together with that card's own chance."""
        cdef const Tables *book = self.pays.scoring.book
        cdef Unseen unseen
        cdef Showing shown = showing(book, self.unseen, self.up)
        cdef int card
        now, after = (shown.chance, shown.blackjack), {}
        for card in range(VALUES):
            unseen = self.unseen
            if drawn := deal(&unseen, card):
                shown = showing(book, unseen, self.up)
                after[card] = drawn, (shown.chance, shown.blackjack)
        return now, after

    def net_wins(self):
        """Of each play, with the best play after it."""
        return scores_of_plays(&self.tree, self.layer, self.up)

    def scores(self, Memory scratch, Pays pays):
        """The same by another measure, with the later plays unchanged."""
        cdef Stands stands
        cdef Tree tree
        cdef Advice advice
        memset(&advice, 0, sizeof(advice))
        advice.held = NO_CARD
        advice.guide = &self.tree
        advice.free_below = 1
        make_stands(&stands, &pays.scoring, scratch.reuse())
        make_tree(&tree, &stands, scratch)
        with nogil:
            clear_stands(&stands, self.unseen, self.held, NO_CARD, 1)
            grow(&tree, self.kind, EMPTY, only(self.up), &advice)
            fill_stands(&stands)
            play_out(&tree)
        return scores_of_plays(&tree, self.layer, self.up)

    def after_hits(self):
        """For each card that a hit can bring without a bust, the net win once it has come."""
        cdef double row[VALUES]
        cdef int card
        nets = {}
        for card in range(safe_cards(self.held)):
            if is_reached(&self.tree, self.layer, HAND[EMPTY].plus[card]):
                value_hand(&self.tree, self.layer, HAND[EMPTY].plus[card], row)
                nets[card] = row[self.up]
        return nets


def split_net(
    Memory memory, Memory scratch, Pays pays, counts, int up, int pair, int kept, int limit
):
    """`counts` holds the up card but not the pair, which becomes at most `limit` hands. `kept` is
    the kind of the half that keeps the stake."""
    cdef double values[VALUES]
    cdef SplitRoom room
    cdef Split split
    play_split(memory, scratch, pays, counts, up, pair, kept, limit, &split, &room, values)
    return values[up]


cdef int play_split(
    Memory memory, Memory scratch, Pays pays, counts, int up, int pair, int kept, int limit,
    Split *split, SplitRoom *room, double *values,
) except -1:
    cdef const Tables *book = pays.scoring.book
    cdef const Pair *rules = &book.pair[pair]
    cdef SplitRoom guides
    cdef Unseen believed
    cdef int half

    memset(split, 0, sizeof(Split))
    split.unseen = believed = read_counts(counts)
    split.pair, split.limit, split.ups = pair, limit, only(up)
    split.chooses_limit = book.replays_splits
    split.kind[KEPT], split.kind[ADDED] = kept, rules.added.kind
    make_split_room(room, &pays.scoring, scratch.reuse())
    make_split_room(&guides, &pays.scoring, memory.reuse())
    with nogil:
        if not book.replays_splits:
            believed.count[pair] += 1
            believed.size += 1
            clear_stands(&guides.stands, believed, pair + 1, NO_CARD, 1)
            for half in range(halves_of(split)):
                grow(&guides.tree[half], split.kind[half], EMPTY, split.ups, NULL)
                split.advice[half].held = NO_CARD
                split.advice[half].guide = &guides.tree[half]
            fill_stands(&guides.stands)
            for half in range(halves_of(split)):
                play_out(&guides.tree[half])
        value_split(split, room, values)
    return 0
