"""Follows a chart, as chart.pxd describes."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from upcard.blackjack._kernel.book cimport DOUBLE, HIT, SPLIT, STAND, SURRENDER, Kind, Tables
from upcard.blackjack._kernel.deals cimport lay_out, set_split, value_deals, value_pair
from upcard.blackjack._kernel.hands cimport (
    ALL_UPS, EMPTY, HANDS, NO_CARD, includes, only, two_cards,
)
from upcard.blackjack._kernel.joint cimport Sweep, end_sweep, start_sweep, sweep_layer
from upcard.blackjack._kernel.positions cimport Question
from upcard.blackjack._kernel.split cimport ADDED, HALVES, KEPT, make_split_room
from upcard.blackjack._kernel.stands cimport clear_stands, fill_stands, make_stands
from upcard.blackjack._kernel.tree cimport (
    add_suit_gains, consider, grow, line_for, make_tree, play_out,
)
from upcard.blackjack._kernel.unseen cimport Unseen, read_counts, without

cdef int PREFERENCE[4]
PREFERENCE[:] = [SURRENDER, SPLIT, DOUBLE, HIT]


cdef void follow_chart(Charted *charted, Tree *tree) noexcept nogil:
    cdef int layer, index
    for layer in range(tree.layers):
        for index in range(tree.layer[layer].count):
            consider(tree, layer, tree.layer[layer].order[index], &charted.advice)


cdef double play_short_split(Charted *charted, const Advice *advice, int up) noexcept nogil:
    """Moments know nothing of running out, so the hands are played one after another."""
    cdef const Tables *book = charted.stands.book
    cdef int pair = advice.held
    cdef Question question = Question(
        charted.stands.scoring, without(&charted.deals.unseen, two_cards(pair, pair)), up,
        includes(book.peeked, up), pair, book.pair[pair].kept.kind, 1,
        book.pair[pair].most_hands - 2, advice,
    )
    cdef Sweep sweep
    cdef double net
    cdef bint has_memory = start_sweep(&sweep, &question)
    while has_memory and sweep.pips >= 0:
        has_memory = sweep_layer(&sweep)
    charted.ran_out_of_memory |= not has_memory
    net = sweep.net[<int>HIT]
    end_sweep(&sweep)
    return net


cdef void value_splits(Charted *charted, Ups ups, bint wants_all) noexcept nogil:
    cdef Advice advice[HALVES]
    cdef Ups wanted
    cdef int pair, up
    advice[KEPT] = advice[ADDED] = charted.advice
    for pair in range(VALUES):
        wanted = 0
        for up in range(VALUES):
            if wants_all or first_move(charted, &charted.deals.deal[pair][pair], up) == SPLIT:
                wanted |= ups & only(up)
        advice[KEPT].held = advice[ADDED].held = pair
        value_pair(&charted.deals, pair, wanted, advice, False, NULL, &charted.room)
        for up in range(VALUES):
            if includes(charted.short_of_cards[pair] & wanted, up):
                set_split(&charted.deals, pair, up, play_short_split(charted, &advice[KEPT], up))


cdef int first_move(const Charted *charted, const Deal *deal, int up) noexcept nogil:
    cdef const Kind *kind = &charted.stands.book.kind[deal.kind]
    cdef Line line = line_for(&charted.advice, deal.kind, deal.hand)
    cdef int move
    for move in PREFERENCE:
        if includes(line.wants[move] & kind.allowed[move], up):
            return move
    return STAND


cdef double edge_against(const Charted *charted, int up) noexcept nogil:
    cdef const Deal *deal
    cdef double edge = 0
    cdef int low, high
    for low in range(VALUES):
        for high in range(low, VALUES):
            deal = &charted.deals.deal[low][high]
            edge += deal.chance * deal.net[up][first_move(charted, deal, up)]
    return edge


cdef double chart_edge(const Charted *charted) noexcept nogil:
    cdef double edge = 0
    cdef int up
    for up in range(VALUES):
        edge += edge_against(charted, up)
    return edge


cdef class Follower:
    def __init__(
        self, Memory memory, Memory scratch, Pays pays, counts, suit_gains, layout, short_splits
    ):
        """Both memories are in use for as long as this is. `layout` has `rows`, `sizes`, the
        `line_of` each kind, and the kinds at the `roots` of the trees. `short_splits` lists each
        (pair, up card) that could run out of cards."""
        cdef Charted *charted = &self.charted
        cdef Unseen unseen = read_counts(counts)
        cdef int *line_of
        cdef int index
        self.pays, self.memory, self.scratch = pays, memory.reuse(), scratch.reuse()
        charted.rows, charted.sizes, charted.trees = layout.rows, layout.sizes, len(layout.roots)
        line_of = <int *>memory.take(pays.scoring.book.kinds * sizeof(int))
        for index, line in enumerate(layout.line_of):
            line_of[index] = line
        for pair, up in short_splits:
            charted.short_of_cards[pair] |= only(up)
        memset(&charted.advice, 0, sizeof(Advice))
        charted.advice.held = NO_CARD
        charted.advice.lines = charted.rows * charted.sizes
        charted.advice.line_of = line_of
        make_split_room(&charted.room, &pays.scoring, scratch)
        make_stands(&charted.stands, &pays.scoring, memory)
        clear_stands(&charted.stands, unseen, 0, NO_CARD, 1)
        charted.tree = <Tree *>memory.take(charted.trees * sizeof(Tree))
        for index, root in enumerate(layout.roots):
            make_tree(&charted.tree[index], &charted.stands, memory)
            grow(&charted.tree[index], root, EMPTY, ALL_UPS, NULL)
        add_suit_gains(&charted.tree[0], suit_gains, memory)
        with nogil:
            lay_out(&charted.deals, &pays.scoring, unseen)
            fill_stands(&charted.stands)

    def follow(self, bytes charts, Ups ups, bytes chart_of=None):
        """Each up card's share of the edge, which is right only for `ups`, when following a chart;
        or, of several, the one that `chart_of` numbers for each hand of `every_hand` and each up
        card. A split hand then plays as its cards would unsplit.
        """
        cdef Charted *charted = &self.charted
        cdef size_t chart_size = charted.advice.lines * sizeof(Line)
        if chart_of is not None and len(chart_of) != HANDS * VALUES:
            raise ValueError("a chart must be chosen for every hand and up card")
        if len(charts) < chart_size * (1 if chart_of is None else 1 + max(set(chart_of))):
            raise ValueError("the charts are too short")
        charted.advice.charts = <const Line *><const char *>charts
        charted.advice.chart_of = NULL if chart_of is None else <const uint8_t *>chart_of
        with nogil:
            follow_chart(charted, &charted.tree[0])
            play_out(&charted.tree[0])
            value_deals(&charted.deals, &charted.tree[0])
            value_splits(charted, ups, False)
        if charted.ran_out_of_memory:
            raise MemoryError
        return [edge_against(charted, up) for up in range(VALUES)]
