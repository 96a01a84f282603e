"""The recursion that tree.pxd describes."""

from libc.string cimport memcpy, memset

from upcard.blackjack._kernel.book cimport (
    DOUBLE, HIT, RESCUE, STAND, Pay, Tables, draws_first, tie_margin,
)
from upcard.blackjack._kernel.dealer cimport vector_level
from upcard.blackjack._kernel.hands cimport (
    EMPTY, HAND, HIGHEST_PIPS, NO_CARD, Hand, includes, only, safe_cards,
)
from upcard.blackjack._kernel.stands cimport WIDEST_ROW, add_flat, request_stand, sum_for

cdef extern from "machine.h" nogil:
    """
    UPCARD_AT_EVERY_LEVEL(mix_rows)
    """
    void mix_rows_at_level(int level, void *mixture)

# A weighted sum of rows.
cdef struct Mixture:
    int count
    int moments
    const double *row[VALUES]
    double weight[VALUES]
    double *result


cdef int make_tree(Tree *tree, Stands *stands, Memory memory) except -1:
    tree.stands = stands
    tree.layers = stands.book.layers
    tree.layer = <Layer *>memory.take(tree.layers * sizeof(Layer))
    tree.rows = <double *>memory.take(tree.layers * HANDS * WIDEST_ROW * sizeof(double))
    tree.level = vector_level()
    tree.is_guide = False
    tree.suit_gains = 0
    return 0


cdef int add_suit_gains(Tree *tree, gains, Memory memory) except -1:
    cdef SuitGain *table = <SuitGain *>memory.take(len(gains) * sizeof(SuitGain))
    cdef int index, hand, card
    for index, (cards, share, gain) in enumerate(gains):
        hand = EMPTY
        for card in cards:
            hand = HAND[hand].plus[card]
        table[index] = {"hand": hand, "share": share, "gain": gain}
    tree.suit_gains = len(gains)
    tree.suit_gain = table
    return 0


# Growing.


cdef inline Layer *open_layer(Tree *tree, int number) noexcept nogil:
    """Most layers are never used, so each is cleared only once it is."""
    cdef Layer *layer = &tree.layer[number]
    if layer.count < 0:
        layer.count = 0
        memset(layer.reached, 0, tree.stands.hands * sizeof(Ups))
    return layer


cdef inline void reach_next_cards(Tree *tree, const Kind *kind, int hand, Ups ups) noexcept nogil:
    cdef Layer *layer = open_layer(tree, kind.layer)
    cdef const Hand *held = &HAND[hand]
    cdef int card
    for card in range(safe_cards(tree.stands.held + held.hard)):
        if held.count[card] < tree.stands.unseen.count[card]:
            layer.reached[held.plus[card]] |= ups
            layer.node[held.plus[card]].kind = kind.after[card]


cdef void grow(Tree *tree, int kind, int hand, Ups ups, const Advice *advice) noexcept nogil:
    cdef const Kind *kinds = tree.stands.book.kind
    cdef const Pay *pay
    cdef Layer *layer
    cdef Node *node
    cdef int number

    for number in range(tree.layers):
        tree.layer[number].count = -1
    layer = open_layer(tree, kinds[kind].layer)
    layer.reached[hand] = ups
    layer.node[hand].kind = kind
    for number in range(tree.layers):
        layer = &tree.layer[number]
        if layer.count < 0:
            layer.count = 0
            continue
        for hand in range(tree.stands.hands):
            if not layer.reached[hand]:
                continue
            layer.order[layer.count] = hand
            layer.count += 1
            node = &layer.node[hand]
            consider(tree, number, hand, advice)
            pay = &tree.stands.scoring.pay[node.kind]
            if node.plays[<int>STAND] and pay.shape != NULL:
                request_stand(tree.stands, hand, pay, node.plays[<int>STAND])
            if node.plays[<int>HIT]:
                reach_next_cards(tree, &kinds[node.kind], hand, node.plays[<int>HIT])
            if node.plays[<int>DOUBLE]:
                reach_next_cards(
                    tree, &kinds[kinds[node.kind].doubled], hand, node.plays[<int>DOUBLE]
                )


cdef inline int with_held(const Advice *advice, int hand) noexcept nogil:
    return hand if advice.held == NO_CARD else HAND[hand].plus[advice.held]


cdef Line line_for(const Advice *advice, int kind, int hand) noexcept nogil:
    cdef const Line *first = &advice.charts[advice.line_of[kind]]
    cdef const uint8_t *chart_of
    cdef Line line
    cdef int up, move
    if advice.chart_of == NULL:
        return first[0]
    chart_of = &advice.chart_of[with_held(advice, hand) * VALUES]
    memset(&line, 0, sizeof(line))
    for up in range(VALUES):
        for move in range(MOVES):
            line.wants[move] |= first[chart_of[up] * advice.lines].wants[move] & only(up)
    return line


cdef void consider(Tree *tree, int layer, int hand, const Advice *advice) noexcept nogil:
    cdef Node *node = &tree.layer[layer].node[hand]
    cdef const Kind *kind = &tree.stands.book.kind[node.kind]
    cdef Ups open_ups = tree.layer[layer].reached[hand]
    cdef const Node *guide
    cdef Line line
    cdef int play

    for play in range(PLAYS):
        node.plays[play] = kind.allowed[play] & open_ups
    if advice == NULL or draws_first(kind) or HAND[hand].size < advice.free_below:
        return
    if advice.guide != NULL:
        guide = &advice.guide.layer[layer].node[with_held(advice, hand)]
        for play in range(PLAYS):
            node.plays[play] &= guide.near[play] if advice.loosely else guide.plays[play]
    elif advice.charts != NULL:
        line = line_for(advice, node.kind, hand)
        node.plays[<int>DOUBLE] &= line.wants[<int>DOUBLE]
        open_ups &= ~node.plays[<int>DOUBLE]
        node.plays[<int>RESCUE] &= line.wants[<int>RESCUE] & open_ups
        open_ups &= ~node.plays[<int>RESCUE]
        node.plays[<int>HIT] &= line.wants[<int>HIT] & open_ups
        node.plays[<int>STAND] = open_ups & ~node.plays[<int>HIT]


# Valuing.


cdef inline void mix_cells(const Mixture *mixture, int width) noexcept nogil:
    cdef double total[WIDEST_ROW]
    cdef int index, cell
    for cell in range(width):
        total[cell] = 0
    for index in range(mixture.count):
        for cell in range(width):
            total[cell] += mixture.weight[index] * mixture.row[index][cell]
    for cell in range(width):
        mixture.result[cell] = total[cell]


cdef inline void mix_rows "mix_rows"(int level, void *argument) noexcept nogil:
    cdef const Mixture *mixture = <Mixture *>argument
    # With the width a constant, the sums stay in registers.
    if mixture.moments == 1:
        mix_cells(mixture, VALUES)
    elif mixture.moments == 3:
        mix_cells(mixture, 3 * VALUES)
    else:
        mix_cells(mixture, WIDEST_ROW)


cdef inline void draw(const Tree *tree, const Layer *layer, int hand, double *row) noexcept nogil:
    """Average the rows that one more card leads to."""
    cdef const Stands *stands = tree.stands
    cdef const Hand *held = &HAND[hand]
    cdef int size = stands.unseen.size - held.size
    # The last two cards are the dealer's.
    cdef double each = 1.0 / size if size > 2 else 0
    cdef const Node *node
    cdef Mixture mixture
    cdef int card, left, count = 0

    for card in range(safe_cards(stands.held + held.hard)):
        left = stands.unseen.count[card] - held.count[card]
        if left > 0:
            node = &layer.node[held.plus[card]]
            mixture.row[count] = node.row
            mixture.weight[count] = left * each * node.scale
            count += 1
    mixture.count, mixture.moments, mixture.result = count, stands.moments, row
    mix_rows_at_level(tree.level, &mixture)


cdef inline void add_difference(
    const Tree *tree, int hand, const Pay *pay, const Pay *bust, double *row
) noexcept nogil:
    add_flat(
        tree.stands,
        hand,
        pay.against_bust - bust.against_bust,
        pay.against_blackjack - bust.against_blackjack,
        row,
    )


cdef inline void value_standing(
    const Tree *tree, int hand, const Pay *pay, const Pay *bust, double *row
) noexcept nogil:
    cdef int width = tree.stands.moments * VALUES
    cdef const double *sums
    cdef int cell
    if pay.shape == NULL:
        memset(row, 0, width * sizeof(double))
        add_difference(tree, hand, pay, bust, row)
        return
    sums = sum_for(tree.stands, hand, pay)
    for cell in range(width):
        row[cell] = pay.scale * sums[cell]
    if pay.against_blackjack != bust.against_blackjack:
        add_flat(tree.stands, hand, 0, pay.against_blackjack - bust.against_blackjack, row)


cdef inline void add_suits(const Tree *tree, int hand, double *row) noexcept nogil:
    cdef int index, up
    for index in range(tree.suit_gains):
        if tree.suit_gain[index].hand == hand:
            for up in range(VALUES):
                row[up] += tree.suit_gain[index].share * tree.suit_gain[index].gain[up]


cdef void value_play(const Tree *tree, int layer, int hand, int play, double *row) noexcept nogil:
    cdef const Kind *kind = kind_at(tree, layer, hand)
    cdef const Pay *pays = tree.stands.scoring.pay
    cdef const Kind *doubled
    if play == HIT:
        draw(tree, &tree.layer[layer], hand, row)
        if tree.suit_gains and layer == 0 and HAND[hand].size <= 2:
            add_suits(tree, hand, row)
    elif play == DOUBLE:
        doubled = &tree.stands.book.kind[kind.doubled]
        draw(tree, &tree.layer[doubled.layer], hand, row)
        add_difference(tree, hand, &pays[doubled.bust], &pays[kind.bust], row)
    elif play == RESCUE:
        value_standing(tree, hand, &pays[kind.rescued], &pays[kind.bust], row)
    else:
        value_standing(tree, hand, &pays[tree.layer[layer].node[hand].kind], &pays[kind.bust], row)


cdef void add_bust(const Tree *tree, int layer, int hand, double *row) noexcept nogil:
    cdef const Pay *bust = &tree.stands.scoring.pay[kind_at(tree, layer, hand).bust]
    add_flat(tree.stands, hand, bust.against_bust, bust.against_blackjack, row)


cdef void value_hand(const Tree *tree, int layer, int hand, double *row) noexcept nogil:
    cdef const Node *node = &tree.layer[layer].node[hand]
    cdef int cell
    for cell in range(tree.stands.moments * VALUES):
        row[cell] = node.scale * node.row[cell]
    add_bust(tree, layer, hand, row)


# Choosing.


cdef double sway_of_a_card(
    const Tree *tree, const Node *node, int hand, int play, int pips
) noexcept nogil:
    """Shuffle the shoe without that card, then slip it in anywhere. A play scores the same unless
    the card lands among those it uses, and then differs by at most its span. By Wald's identity,
    that chance is at most the pips that the play can use over the pips that no play can.
    """
    cdef const Tables *book = tree.stands.book
    cdef int most = book.dealer_pips + book.hand_pips - tree.stands.held - HAND[hand].hard
    cdef int used = most if play == HIT or play == DOUBLE else book.dealer_pips
    cdef int spare = pips - HAND[hand].hard - HIGHEST_PIPS - most  # less the up card too
    cdef double span = tree.stands.scoring.pay[node.kind].span[play]
    return span * used / spare if spare > used else span


cdef inline void note_near_plays(
    const Tree *tree, Node *node, int hand, const double (*values)[WIDEST_ROW], const double *shown
) noexcept nogil:
    """`near` holds the plays that were considered, and `shown` each up card's chance."""
    cdef double sway[PLAYS]
    cdef double floor[VALUES]
    cdef unsigned near
    cdef int pips = tree.stands.pips - HIGHEST_PIPS
    cdef int play, up
    for up in range(VALUES):
        floor[up] = 0
    for play in range(PLAYS):
        if node.near[play]:
            sway[play] = sway_of_a_card(tree, node, hand, play, pips) + tie_margin()
            for up in range(VALUES):
                if includes(node.plays[play], up):
                    floor[up] = values[play][up] - sway[play] * shown[up]
    for play in range(PLAYS):
        if node.near[play]:
            near = 0
            for up in range(VALUES):
                near |= (values[play][up] + sway[play] * shown[up] >= floor[up]) << up
            node.near[play] &= near


cdef void choose_play(Tree *tree, int layer, int hand, double *row) noexcept nogil:
    cdef const Stands *stands = tree.stands
    cdef Node *node = &tree.layer[layer].node[hand]
    cdef double values[PLAYS][WIDEST_ROW]
    cdef double shown[VALUES]
    cdef double each = 1.0 / max(stands.unseen.size - HAND[hand].size, 1)
    cdef unsigned better, decided = 0
    cdef int play, earlier, moment, up

    for up in range(VALUES):
        shown[up] = (stands.unseen.count[up] - HAND[hand].count[up]) * each
    for play in range(PLAYS):
        if not node.plays[play]:
            continue
        value_play(tree, layer, hand, play, values[play])
        if not decided:
            decided = node.plays[play]
            memcpy(row, values[play], stands.moments * VALUES * sizeof(double))
            continue
        better = 0
        for up in range(VALUES):
            better |= (values[play][up] > row[up] + tie_margin() * shown[up]) << up
        better = node.plays[play] & (better | ~decided)
        decided |= node.plays[play]
        node.plays[play] = better
        if not better:
            continue
        for earlier in range(play):
            node.plays[earlier] &= ~better
        for up in range(VALUES):
            if includes(better, up):
                for moment in range(stands.moments):
                    row[moment * VALUES + up] = values[play][moment * VALUES + up]
    if tree.is_guide:
        note_near_plays(tree, node, hand, values, shown)


cdef void play_hand(Tree *tree, int layer, int hand) noexcept nogil:
    cdef Node *node = &tree.layer[layer].node[hand]
    cdef const Pay *pays = tree.stands.scoring.pay
    cdef const Pay *pay = &pays[node.kind]
    cdef int play, considered = 0, last = STAND
    for play in range(PLAYS):
        node.near[play] = node.plays[play]
        if node.plays[play]:
            considered += 1
            last = play
    if (
        last == STAND
        and pay.shape != NULL
        and pay.against_blackjack == pays[kind_at(tree, layer, hand).bust].against_blackjack
    ):
        node.row = sum_for(tree.stands, hand, pay)
        node.scale = pay.scale
        return
    if considered > 1:
        choose_play(tree, layer, hand, tree.free_row)
    else:
        value_play(tree, layer, hand, last, tree.free_row)
    node.row = tree.free_row
    node.scale = 1
    tree.free_row += tree.stands.moments * VALUES


cdef void play_out(Tree *tree) noexcept nogil:
    cdef int layer, index
    tree.free_row = tree.rows
    for layer in reversed(range(tree.layers)):
        for index in reversed(range(tree.layer[layer].count)):
            play_hand(tree, layer, tree.layer[layer].order[index])
