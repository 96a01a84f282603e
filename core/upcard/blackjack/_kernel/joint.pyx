"""The sweep that joint.pxd describes."""

from libc.math cimport NAN
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from upcard.blackjack._kernel.book cimport (
    DOUBLE, HIT, MOST_HANDS, STAND, Kind, Pay, Showing, Tables, showing, tie_margin,
)
from upcard.blackjack._kernel.dealer cimport Batch, Shape, evaluate, vector_level
from upcard.blackjack._kernel.hands cimport (
    EMPTY, HAND, HIGHEST_KNOWN, HIGHEST_PIPS, NO_CARD, TEN, includes, only,
)
from upcard.blackjack._kernel.positions cimport NOWHERE, Position, find_positions
from upcard.blackjack._kernel.terms cimport LANES, MOST_PARTS, polynomial_for
from upcard.blackjack._kernel.unseen cimport Unseen, deal, read_counts

cdef extern from "machine.h" nogil:
    """
    UPCARD_AT_EVERY_LEVEL(play_block)
    """
    void play_block_at_level(int level, void *block)

cdef enum:
    # Multisets that are played together, one position at a time.
    BLOCK = 8 * LANES

# Far below any score, even times the least chance of a card. Unlike infinity, 0 times it is 0.
cdef double RULED_OUT = -1e200
cdef double LOWEST_SCORE = -1e100

cdef struct Block:
    Sweep *sweep
    size_t first
    int size
    # For each card: whether any multiset has room for it, its chance, and where it leads.
    bint can_come[VALUES]
    double chance[VALUES][BLOCK]
    int leads_to[VALUES][BLOCK]
    # The chance of the up card without blackjack, and with one that is settled hand by hand.
    double clear[BLOCK]
    double staked[BLOCK]
    # How many of the dealer's parts are needed, and each one's sum.
    int parts
    double part[MOST_PARTS][BLOCK]
    # 0, or RULED_OUT: for drawing a card, and for a dealer who must finish.
    double no_card[BLOCK]
    double no_finish[BLOCK]
    # 0 where a dealer's blackjack is both certain and ruled out, and otherwise 1.
    double possible[BLOCK]


# The layers.


cdef inline double *ways_at(const Sweep *sweep, int pairs, int card, int pips) noexcept nogil:
    return &sweep.ways[(pairs * VALUES + card) * (sweep.positions.most_pips + 1) + pips]


cdef inline double ways(const Sweep *sweep, int pairs, int card, int pips) noexcept nogil:
    return pips == 0 if card < 0 else ways_at(sweep, pairs, card, pips)[0]


cdef inline int fewest_copies(const Sweep *sweep, int pairs, int card) noexcept nogil:
    return pairs if card == sweep.question.pair else 0


cdef inline int most_copies(const Sweep *sweep, int card, int pips) noexcept nogil:
    return min(sweep.positions.drawable[card], pips // (card + 1))


cdef int fewest_pairs(const Sweep *sweep, int pips) noexcept nogil:
    cdef int pairs = 0
    while pairs < MOST_HANDS - 1 and sweep.positions.most_pips_with[pairs] < pips:
        pairs += 1
    return pairs


cdef double layer_size(const Sweep *sweep, int pips) noexcept nogil:
    return ways(sweep, fewest_pairs(sweep, pips), TEN, pips)


cdef inline bint is_live(const Position *position, int pips) noexcept nogil:
    return position.fewest_pips <= pips <= position.most_pips


cdef bint start_sweep(Sweep *sweep, const Question *question) noexcept nogil:
    cdef int layers, pairs, card, pips, copies
    memset(sweep, 0, sizeof(Sweep))
    sweep.question = question[0]
    if not find_positions(question, &sweep.positions):
        return False
    sweep.pips = sweep.positions.most_pips
    layers = sweep.pips + 1
    sweep.ways = <double *>calloc(MOST_HANDS * VALUES * layers, sizeof(double))
    sweep.layer = <Layer *>calloc(layers + HIGHEST_PIPS, sizeof(Layer))
    sweep.block = <double *>malloc(sweep.positions.count * BLOCK * sizeof(double))
    if sweep.ways == NULL or sweep.layer == NULL or sweep.block == NULL:
        return False
    for pairs in range(fewest_pairs(sweep, sweep.pips) + 1):
        for card in range(VALUES):
            for pips in range(layers):
                for copies in range(
                    fewest_copies(sweep, pairs, card), most_copies(sweep, card, pips) + 1
                ):
                    ways_at(sweep, pairs, card, pips)[0] += ways(
                        sweep, pairs, card - 1, pips - copies * (card + 1)
                    )
    return True


cdef void end_sweep(Sweep *sweep) noexcept nogil:
    cdef int pips
    for pips in range(sweep.positions.most_pips + 1 if sweep.layer != NULL else 0):
        free(sweep.layer[pips].memory)
    free(sweep.layer)
    free(sweep.ways)
    free(sweep.block)
    free(sweep.moves)
    free(sweep.positions.position)
    memset(sweep, 0, sizeof(Sweep))


cdef int positions_kept(const Sweep *sweep, int pips) noexcept nogil:
    cdef const Position *position = sweep.positions.position
    cdef int number, kept = 0
    for number in range(sweep.positions.count):
        kept += position[number].is_drawn_to and is_live(&position[number], pips)
    return kept


cdef double layer_bytes(const Sweep *sweep, int pips) noexcept nogil:
    cdef size_t each = positions_kept(sweep, pips) * sizeof(double) + sizeof(Drawn)
    return layer_size(sweep, pips) * each + sweep.positions.count * sizeof(double *)


cdef Drawn *list_multisets(
    const Sweep *sweep, int card, int pips, Drawn *drawn, Drawn *listed
) noexcept nogil:
    """Append every way to complete `drawn` with so many pips, from this card down."""
    cdef int pairs = sweep.layer[sweep.pips].fewest_pairs
    cdef int copies
    if card == 0:
        drawn.count[0] = pips
        listed[0] = drawn[0]
        return listed + 1
    for copies in range(fewest_copies(sweep, pairs, card), most_copies(sweep, card, pips) + 1):
        if ways(sweep, pairs, card - 1, pips - copies * (card + 1)):
            drawn.count[card] = copies
            listed = list_multisets(sweep, card - 1, pips - copies * (card + 1), drawn, listed)
    return listed


cdef bint open_layer(Sweep *sweep) noexcept nogil:
    cdef Layer *layer = &sweep.layer[sweep.pips]
    cdef const Position *position
    cdef double *room
    cdef Drawn drawn
    cdef int number
    layer.size = <size_t>layer_size(sweep, sweep.pips)
    layer.fewest_pairs = fewest_pairs(sweep, sweep.pips)
    layer.memory = malloc(<size_t>layer_bytes(sweep, sweep.pips))
    if sweep.keeps_moves:
        free(sweep.moves)
        sweep.moves = <uint8_t *>calloc(sweep.positions.count * layer.size + 1, 1)
    if layer.memory == NULL or (sweep.keeps_moves and sweep.moves == NULL):
        return False
    layer.scores = <double **>layer.memory
    room = <double *>(layer.scores + sweep.positions.count)
    for number in range(sweep.positions.count):
        position = &sweep.positions.position[number]
        layer.scores[number] = NULL
        if position.is_drawn_to and is_live(position, sweep.pips):
            layer.scores[number] = room
            room += layer.size
    layer.drawn = <Drawn *>room
    list_multisets(sweep, TEN, sweep.pips, &drawn, layer.drawn)
    return True


cdef int parts_needed(const Sweep *sweep) noexcept nogil:
    cdef const Position *position
    cdef const Shape *shape
    cdef int number, parts = 0
    for number in range(sweep.positions.count):
        position = &sweep.positions.position[number]
        shape = sweep.question.scoring.pay[position.kind].shape
        if position.may[<int>STAND] and shape != NULL and is_live(position, sweep.pips):
            parts = max(parts, shape.run[shape.runs - 1].end)
    return parts


cdef bint sweep_layer(Sweep *sweep) noexcept nogil:
    cdef Layer *layer = &sweep.layer[sweep.pips]
    cdef Layer *passed
    cdef size_t next_with[VALUES]
    cdef Block block
    if not open_layer(sweep):
        return False
    memset(next_with, 0, sizeof(next_with))
    memset(&block, 0, sizeof(block))
    block.sweep = sweep
    block.parts = parts_needed(sweep)
    while block.first < layer.size:
        block.size = min(layer.size - block.first, <size_t>BLOCK)
        link_block(&block, next_with)
        play_block_at_level(vector_level(), &block)
        block.first += BLOCK
    passed = &sweep.layer[sweep.pips + HIGHEST_PIPS]
    free(passed.memory)
    passed.memory = NULL
    sweep.pips -= 1
    return True


# One block.


cdef void link_block(Block *block, size_t *next_with) noexcept nogil:
    """The multisets with room for a card match, in order, those of a later layer that hold it.

    One whose match was left out is reached by no line that takes the card, so any link will do.
    """
    cdef const Sweep *sweep = block.sweep
    cdef const Layer *layer = &sweep.layer[sweep.pips]
    cdef const Drawn *drawn = layer.drawn + block.first
    cdef const Drawn *later
    cdef size_t place
    cdef int pair = sweep.question.pair
    cdef int card, index, drawable, pairs_here, pairs_there
    for card in range(VALUES):
        block.can_come[card] = sweep.layer[sweep.pips + card + 1].size > 0
        later = sweep.layer[sweep.pips + card + 1].drawn
        drawable, place = sweep.positions.drawable[card], next_with[card]
        pairs_here = sweep.layer[sweep.pips + card + 1].fewest_pairs - (card == pair)
        pairs_there = layer.fewest_pairs + (card == pair)
        for index in range(block.size if block.can_come[card] else 0):
            block.leads_to[card][index] = 0
            if drawn[index].count[card] < drawable and drawn[index].count[pair] >= pairs_here:
                while not later[place].count[card] or later[place].count[pair] < pairs_there:
                    place += 1
                block.leads_to[card][index] = place
                place += 1
        next_with[card] = place


cdef bint dealer_may_run_out(const Sweep *sweep, const Drawn *drawn) noexcept nogil:
    """Whether some order of all the cards left keeps the dealer drawing."""
    cdef const Question *question = &sweep.question
    cdef int card, _copy, hand = EMPTY
    for card in reversed(range(VALUES)):
        for _copy in range(question.unseen.count[card] - drawn.count[card]):
            if HAND[hand].hard + card >= HIGHEST_KNOWN:
                return False
            hand = HAND[hand].plus[card]
    return includes(question.scoring.book.dealer.draws_on[hand], question.up)


cdef inline void fill_lanes(Block *block, int first, Batch *batch) noexcept nogil:
    cdef const Sweep *sweep = block.sweep
    cdef const Question *question = &sweep.question
    cdef const Tables *book = question.scoring.book
    cdef const Drawn *drawn = sweep.layer[sweep.pips].drawn + block.first
    cdef int up = question.up, hole = book.blackjack_hole[question.up]
    cdef double each[LANES]
    cdef double shown, holes, blackjack
    cdef int lane, card, index

    for lane in range(LANES):
        # Spare lanes repeat the last multiset.
        index = min(first + lane, block.size - 1)
        batch.size[lane] = 0
        for card in range(VALUES):
            batch.left[card][lane] = question.unseen.count[card] - drawn[index].count[card]
    for card in range(VALUES):
        for lane in range(LANES):
            batch.size[lane] += batch.left[card][lane]
    for lane in range(LANES):
        each[lane] = 1 / batch.size[lane]
    for card in range(VALUES):
        for lane in range(LANES):
            # The last copy of the up card's value is the up card.
            block.chance[card][first + lane] = (
                batch.left[card][lane] * each[lane] if batch.left[card][lane] > (card == up) else 0
            )
    for lane in range(LANES):
        shown = batch.left[up][lane] * each[lane]
        holes = 0 if hole == NO_CARD else batch.left[hole][lane]
        blackjack = shown * (holes / max(batch.size[lane] - 1, 1.0))
        block.clear[first + lane] = shown - blackjack
        block.staked[first + lane] = 0 if includes(book.ignores_play, up) else blackjack
        block.possible[first + lane] = not (question.ruled_out and holes == batch.size[lane] - 1)
        block.no_card[first + lane] = 0 if batch.size[lane] > 2 else RULED_OUT


cdef inline void fill_block(Block *block) noexcept nogil:
    cdef const Sweep *sweep = block.sweep
    cdef const Question *question = &sweep.question
    cdef const Drawn *drawn = sweep.layer[sweep.pips].drawn + block.first
    cdef Batch batch
    cdef int part, index, first = 0
    batch.polynomial = polynomial_for(question.scoring.book.dealer, question.unseen.count)
    batch.folded, batch.moments, batch.ups = NULL, 1, only(question.up)
    batch.shape, batch.parts = NULL, block.parts
    while first < block.size:
        fill_lanes(block, first, &batch)
        if block.parts:
            evaluate(&batch)
        for part in range(block.parts):
            memcpy(&block.part[part][first], batch.by_part[part], sizeof(batch.by_part[0]))
        first += LANES
    for index in range(block.size if sweep.positions.is_tight else 0):
        block.no_finish[index] = RULED_OUT if dealer_may_run_out(sweep, &drawn[index]) else 0


cdef inline void add_flat(
    const Block *block, double clear, double staked, double *row
) noexcept nogil:
    cdef int index
    for index in range(block.size):
        row[index] += clear * block.clear[index] + staked * block.staked[index]


cdef inline void score_stand(
    const Block *block, const Position *position, double *row
) noexcept nogil:
    cdef const Pay *pays = block.sweep.question.scoring.pay
    cdef const Pay *pay = &pays[position.kind]
    cdef const Pay *bust = &pays[block.sweep.question.scoring.book.kind[position.kind].bust]
    cdef double weight = pay.scale
    cdef int run, part, index
    if pay.shape != NULL:
        for run in reversed(range(pay.shape.runs)):
            weight *= 1 if run == pay.shape.runs - 1 else pay.shape.run[run].carry
            for part in range(pay.shape.run[run].first, pay.shape.run[run].end):
                for index in range(block.size):
                    row[index] += weight * block.part[part][index]
    weight = 0 if pay.shape != NULL else pay.against_bust - bust.against_bust
    if weight or pay.against_blackjack != bust.against_blackjack:
        add_flat(block, weight, pay.against_blackjack - bust.against_blackjack, row)


cdef inline void score_hit(
    const Block *block, const Position *position, double *row
) noexcept nogil:
    cdef const Sweep *sweep = block.sweep
    cdef const double *scores
    cdef int card, index
    for card in range(VALUES):
        if position.after[card] != NOWHERE and block.can_come[card]:
            scores = sweep.layer[sweep.pips + card + 1].scores[position.after[card]]
            for index in range(block.size):
                row[index] += block.chance[card][index] * scores[block.leads_to[card][index]]


cdef inline void score_move(
    const Block *block, const Position *position, int move, double *row
) noexcept nogil:
    cdef const Sweep *sweep = block.sweep
    cdef const Kind *kinds = sweep.question.scoring.book.kind
    cdef const Pay *pays = sweep.question.scoring.pay
    cdef const Pay *bust = &pays[kinds[position.kind].bust]
    cdef const Pay *next_bust
    cdef int then = position.then[move]

    if then != NOWHERE:
        memcpy(row, sweep.block + then * BLOCK, block.size * sizeof(double))
        next_bust = &pays[kinds[sweep.positions.position[then].kind].bust]
        if move == STAND:
            add_flat(block, next_bust.against_bust, next_bust.against_blackjack, row)
        elif move == DOUBLE:
            add_flat(
                block,
                next_bust.against_bust - bust.against_bust,
                next_bust.against_blackjack - bust.against_blackjack,
                row,
            )
    elif move == HIT:
        memcpy(row, block.no_card, block.size * sizeof(double))
        score_hit(block, position, row)
    elif position.needs_dealer:
        memcpy(row, block.no_finish, block.size * sizeof(double))
    else:
        memset(row, 0, block.size * sizeof(double))
    if move == STAND:
        score_stand(block, position, row)


cdef inline void play_position(Block *block, int number) noexcept nogil:
    cdef Sweep *sweep = block.sweep
    cdef const Position *position = &sweep.positions.position[number]
    cdef const Layer *layer = &sweep.layer[sweep.pips]
    cdef double *best = sweep.block + number * BLOCK
    cdef uint8_t *moves = NULL
    cdef double row[BLOCK]
    cdef bint is_first = True
    cdef int move, index

    if sweep.keeps_moves:
        moves = sweep.moves + number * layer.size + block.first
    for move in range(MOVES):
        if not position.may[move]:
            continue
        score_move(block, position, move, best if is_first else &row[0])
        for index in range(block.size if moves != NULL else 0):
            if is_first or row[index] > best[index] + tie_margin() * block.clear[index]:
                moves[index] = move
        for index in range(0 if is_first else block.size):
            best[index] = row[index] if row[index] > best[index] else best[index]
        is_first = False
    for index in range(block.size if sweep.positions.is_tight else 0):
        best[index] = best[index] if best[index] > LOWEST_SCORE else RULED_OUT
        best[index] *= block.possible[index]
        if moves != NULL and not block.possible[index]:
            moves[index] = MOVES
    if layer.scores[number] != NULL:
        memcpy(layer.scores[number] + block.first, best, block.size * sizeof(double))


cdef inline void play_block "play_block"(int level, void *argument) noexcept nogil:
    cdef Block *block = <Block *>argument
    cdef int number
    fill_block(block)
    for number in range(block.sweep.positions.count):
        if is_live(&block.sweep.positions.position[number], block.sweep.pips):
            play_position(block, number)
    if block.sweep.pips == 0:
        note_answers(block)


cdef double whole_net(const Sweep *sweep, Unseen unseen, double score) noexcept nogil:
    cdef const Question *question = &sweep.question
    cdef const Tables *book = question.scoring.book
    cdef const Pay *bust = &question.scoring.pay[book.kind[question.kind].bust]
    cdef Showing shown = showing(book, unseen, question.up)
    if score < LOWEST_SCORE:
        return NAN
    if not includes(book.ignores_play, question.up):
        score += bust.against_blackjack * shown.blackjack
    return score + bust.against_bust * (shown.chance - shown.blackjack)


cdef void note_answers(const Block *block) noexcept nogil:
    cdef Sweep *sweep = block.sweep
    cdef const Position *root = &sweep.positions.position[sweep.positions.count - 1]
    cdef Unseen unseen
    cdef double score
    cdef int move, card
    for move in range(MOVES):
        sweep.net[move] = NAN
        if root.may[move]:
            score_move(block, root, move, &score)
            sweep.net[move] = whole_net(sweep, sweep.question.unseen, score)
    for card in range(VALUES):
        unseen = sweep.question.unseen
        sweep.net_after[card] = NAN
        if root.may[<int>HIT] and sweep.positions.drawable[card]:
            score = 0
            if root.after[card] != NOWHERE:
                score = sweep.layer[card + 1].scores[root.after[card]][block.leads_to[card][0]]
            deal(&unseen, card)
            sweep.net_after[card] = whole_net(sweep, unseen, score)


cdef class Joint:
    def __init__(
        self, Pays pays, counts, int up, bint ruled_out, int pair, int kind, int waiting,
        int resplits, bint keeps_moves=False,
    ):
        cdef Question question = Question(
            &pays.scoring, read_counts(counts), up, ruled_out, pair, kind, waiting, resplits, NULL
        )
        self.pays = pays
        if not start_sweep(&self.sweep, &question):
            raise MemoryError
        self.sweep.keeps_moves = keeps_moves

    def __dealloc__(self):
        end_sweep(&self.sweep)

    def layers(self):
        """For each layer, in the order of the sweep: its multisets, live positions and bytes."""
        cdef const Sweep *sweep = &self.sweep
        cdef int pips, number, live
        found = []
        for pips in reversed(range(sweep.positions.most_pips + 1)):
            live = 0
            for number in range(sweep.positions.count):
                live += is_live(&sweep.positions.position[number], pips)
            found.append((layer_size(sweep, pips), live, layer_bytes(sweep, pips)))
        return found

    def step(self, int layers):
        """Do so many layers."""
        cdef bint has_memory = True
        with nogil:
            while layers and self.sweep.pips >= 0 and has_memory:
                has_memory = sweep_layer(&self.sweep)
                layers -= 1
        if not has_memory:
            raise MemoryError

    def nets(self):
        """Once every layer is done: `net` and `net_after` of the Sweep."""
        return self.sweep.net, self.sweep.net_after

    def positions(self):
        return [self.sweep.positions.position[n] for n in range(self.sweep.positions.count)]

    def last_layer(self):
        """Bytes: its multisets, and the moves kept."""
        cdef const Layer *layer = &self.sweep.layer[self.sweep.pips + 1]
        return (
            (<char *>layer.drawn)[:layer.size * sizeof(Drawn)],
            (<char *>self.sweep.moves)[:layer.size * self.sweep.positions.count],
        )
