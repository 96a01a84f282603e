"""The search that chart_search.pxd describes."""

from libc.string cimport memcmp, memcpy, memset

from upcard.blackjack._kernel.book cimport (
    DOUBLE, HIT, RESCUE, SPLIT, STAND, SURRENDER, Kind, tie_margin,
)
from upcard.blackjack._kernel.chart cimport chart_edge, follow_chart, value_splits
from upcard.blackjack._kernel.chart_mix cimport find_departures, find_reach, sum_deals, sum_hands
from upcard.blackjack._kernel.deals cimport value_deals
from upcard.blackjack._kernel.hands cimport (
    ALL_UPS, HAND, HANDS_UP_TO, HIGHEST_LIVE, Ups, includes, only,
)
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.tree cimport (
    Tree, consider, is_reached, kind_at, play_hand, play_out, value_play,
)

cdef enum:
    # The search settles in three or four turns. Should it ever cycle, the last chart is kept.
    MOST_TURNS = 12
    MOST_SIZES = HIGHEST_LIVE


cdef inline void set_if(Ups *ups, int up, bint chosen) noexcept nogil:
    ups[0] = ups[0] | only(up) if chosen else ups[0] & ~only(up)


cdef void add_hand(
    Searching *search, const Tree *tree, int layer, int hand, int first_reach
) noexcept nogil:
    cdef const Charted *charted = search.charted
    cdef const Kind *kind = kind_at(tree, layer, hand)
    cdef int line = charted.advice.line_of[tree.layer[layer].node[hand].kind]
    cdef const double *reached = search.reached[first_reach + layer].chance[hand]
    cdef const double *possible = search.possible[first_reach + layer].chance[hand]
    cdef Totals *reached_totals = &search.reached_totals[line * VALUES]
    cdef Totals *possible_totals = &search.possible_totals[line * VALUES]
    cdef double row[VALUES]
    cdef int play, up

    if line // charted.sizes == charted.rows - 1:
        return
    search.row_is_met[line // charted.sizes] = True
    for play in range(PLAYS):
        if kind.allowed[play]:
            value_play(tree, layer, hand, play, row)
            for up in range(VALUES):
                reached_totals[up].score[play] += reached[up] * row[up]
                possible_totals[up].score[play] += possible[up] * row[up]
                if includes(kind.allowed[play], up):
                    reached_totals[up].allowed[play] = possible_totals[up].allowed[play] = True
    for up in range(VALUES):
        # A hand that holds every card of the up card's value never meets that up card.
        if HAND[hand].count[up] < charted.deals.unseen.count[up]:
            reached_totals[up].chance += reached[up]
            possible_totals[up].chance += possible[up]


cdef void choose_sizes(
    Searching *search, int row, int up, int play, const Totals *totals, double margin, double *best
) noexcept nogil:
    """Take a play with the numbers of cards for which it gains most over `best`: from some number
    up for a hit, and below some number for the others."""
    cdef int sizes = search.charted.sizes
    cdef double gain[MOST_SIZES]
    cdef double most = 0, gained = 0
    cdef int step, size, taken = 0

    for size in range(sizes):
        gain[size] = 0
        if totals[size * VALUES].allowed[play]:
            gain[size] = totals[size * VALUES].score[play] - best[size]
        gained += gain[size]
    if gained > margin:
        most, taken = gained, sizes
    gained = 0
    for step in range(sizes - 1 if search.counts_cards else 0):
        gained += gain[sizes - 1 - step if play == HIT else step]
        if gained > most + margin:
            most, taken = gained, step + 1
    for step in range(sizes):
        size = sizes - 1 - step if play == HIT else step
        set_if(&search.chart[row * sizes + size].wants[play], up, step < taken)
        if step < taken:
            best[size] += gain[size]


cdef double chance_in(const Totals *totals, int sizes) noexcept nogil:
    cdef double chance = 0
    cdef int size
    for size in range(sizes):
        chance += totals[size * VALUES].chance
    return chance


cdef void choose_cell(Searching *search, int row, int up) noexcept nogil:
    cdef int sizes = search.charted.sizes
    cdef const Totals *totals = &search.reached_totals[row * sizes * VALUES + up]
    cdef double best[MOST_SIZES]
    cdef double margin
    cdef int size
    if not chance_in(totals, sizes):
        totals = &search.possible_totals[row * sizes * VALUES + up]
    margin = tie_margin() * chance_in(totals, sizes)
    if not margin:
        return
    for size in range(sizes):
        best[size] = totals[size * VALUES].score[<int>STAND]
    # Each falls back on those before it.
    choose_sizes(search, row, up, HIT, totals, margin, best)
    choose_sizes(search, row, up, RESCUE, totals, margin, best)
    choose_sizes(search, row, up, DOUBLE, totals, margin, best)


cdef void choose_plays(Searching *search, int number) noexcept nogil:
    """All the hands in a row have one hard total, so each total is decided, then played."""
    cdef Charted *charted = search.charted
    cdef Tree *tree = &charted.tree[number]
    cdef size_t totals_size = charted.advice.lines * VALUES * sizeof(Totals)
    cdef int hard, layer, hand, row, up

    tree.free_row = tree.rows
    memset(search.reached_totals, 0, totals_size)
    memset(search.possible_totals, 0, totals_size)
    for hard in reversed(range(2, HIGHEST_LIVE + 1)):
        memset(search.row_is_met, 0, charted.rows * sizeof(bint))
        for layer in range(tree.layers):
            for hand in range(HANDS_UP_TO[hard - 1], HANDS_UP_TO[hard]):
                if is_reached(tree, layer, hand):
                    add_hand(search, tree, layer, hand, number * tree.layers)
        for row in range(charted.rows):
            for up in range(VALUES if search.row_is_met[row] else 0):
                choose_cell(search, row, up)
        for layer in range(tree.layers):
            for hand in range(HANDS_UP_TO[hard - 1], HANDS_UP_TO[hard]):
                if is_reached(tree, layer, hand):
                    consider(tree, layer, hand, &charted.advice)
                    play_hand(tree, layer, hand)


cdef int improve(Line *line, const Shares *cell, int up, int move, int best) noexcept nogil:
    """Choose `move` if it beats `best` on the cell's deals; return the better."""
    cdef bint better = cell.edge[move] > cell.edge[best] + tie_margin() * cell.chance
    set_if(&line.wants[move], up, better)
    return move if better else best


cdef void choose_splits_and_surrenders(Searching *search) noexcept nogil:
    cdef Line *line
    cdef int row, up, best
    sum_deals(search.charted, search.deals)
    for row in range(search.charted.rows - 1):
        line = &search.chart[row * search.charted.sizes]
        for up in range(VALUES):
            best = HIT if includes(line.wants[<int>HIT], up) else STAND
            best = DOUBLE if includes(line.wants[<int>DOUBLE], up) else best
            best = improve(line, &search.deals[row][up], up, SPLIT, best)
            improve(line, &search.deals[row][up], up, SURRENDER, best)


cdef void settle(Searching *search) noexcept nogil:
    cdef Charted *charted = search.charted
    cdef size_t chart_size = charted.advice.lines * sizeof(Line)
    cdef int layers = charted.tree[0].layers
    cdef int line, number, turn

    memset(search.chart, 0, chart_size)
    for line in range((charted.rows - 1) * charted.sizes):
        search.chart[line].wants[<int>HIT] = ALL_UPS
    for number in range(charted.trees):
        find_reach(charted, &charted.tree[number], False, &search.possible[number * layers])
        find_reach(charted, &charted.tree[number], False, &search.reached[number * layers])
    for turn in range(MOST_TURNS):
        memcpy(search.before, search.chart, chart_size)
        for number in range(charted.trees):
            choose_plays(search, number)
        value_deals(&charted.deals, &charted.tree[0])
        # Splits are the slow part, and only the plays change their values.
        if turn == 0 or memcmp(search.before, search.chart, chart_size):
            value_splits(charted, ALL_UPS, True)
        choose_splits_and_surrenders(search)
        for number in range(charted.trees):
            find_reach(
                charted, &charted.tree[number], number == 0, &search.reached[number * layers]
            )
        if not memcmp(search.before, search.chart, chart_size):
            return


cdef void follow_given(Searching *search) noexcept nogil:
    cdef Charted *charted = search.charted
    cdef Tree *tree
    cdef int number
    for number in range(charted.trees):
        tree = &charted.tree[number]
        follow_chart(charted, tree)
        play_out(tree)
        find_reach(charted, tree, number == 0, &search.reached[number * tree.layers])
    value_deals(&charted.deals, &charted.tree[0])
    value_splits(charted, ALL_UPS, True)
    sum_deals(charted, search.deals)


cdef class Search:
    def __init__(self, Follower follower, bint counts_cards, bytes given):
        """Takes over a follower that has not yet been used, and finds the chart, unless one is
        `given`."""
        cdef Searching *search = &self.searching
        cdef Charted *charted = &follower.charted
        cdef Memory memory = follower.memory
        cdef size_t lines = charted.advice.lines
        cdef size_t reaches = charted.trees * charted.tree[0].layers
        if charted.sizes > MOST_SIZES:
            raise ValueError("no hand holds so many cards")
        self.follower = follower
        search.charted = charted
        search.counts_cards = counts_cards
        search.chart = <Line *>memory.take(lines * sizeof(Line))
        search.before = <Line *>memory.take(lines * sizeof(Line))
        search.reached = <Reach *>memory.take(reaches * sizeof(Reach))
        search.possible = <Reach *>memory.take(reaches * sizeof(Reach))
        search.reached_totals = <Totals *>memory.take(lines * VALUES * sizeof(Totals))
        search.possible_totals = <Totals *>memory.take(lines * VALUES * sizeof(Totals))
        search.row_is_met = <bint *>memory.take(charted.rows * sizeof(bint))
        search.deals = <Shares (*)[VALUES]>memory.take(charted.rows * VALUES * sizeof(Shares))
        charted.advice.charts = search.chart
        if given is None:
            with nogil:
                settle(search)
        elif len(given) == lines * sizeof(Line):
            memcpy(search.chart, <const char *>given, lines * sizeof(Line))
            with nogil:
                follow_given(search)
        else:
            raise ValueError("the chart is not for this game")
        if charted.ran_out_of_memory:
            raise MemoryError

    def chart(self):
        """Its lines, as bytes."""
        return (<char *>self.searching.chart)[:self.searching.charted.advice.lines * sizeof(Line)]

    def edge(self):
        return chart_edge(self.searching.charted)

    def deals(self, int row):
        """A row's Shares against each up card."""
        return self.searching.deals[row]

    def hands(self, int tree, int fewest, int most=HIGHEST_LIVE):
        """As `sum_hands` in chart_mix.pxd. Only the first tree's hands are not split hands."""
        cdef const Charted *charted = self.searching.charted
        return sum_hands(
            charted,
            &charted.tree[tree],
            &self.searching.reached[tree * charted.tree[tree].layers],
            fewest,
            most,
            charted.stands.book.ignores_play if tree else charted.stands.book.peeked,
        )

    def departures(self):
        """Last of all; as `find_departures` in chart_mix.pxd."""
        return find_departures(self.searching.charted, self.searching.reached)
