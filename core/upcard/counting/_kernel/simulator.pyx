"""The simulator that simulator.pxd describes."""

from libc.string cimport memcpy, memset

from upcard.blackjack._kernel.book cimport MOST_HANDS
from upcard.blackjack._kernel.hands cimport includes
from upcard.counting._kernel.shoe cimport deal, random_share, seed_shoe, start_shoe

cdef enum:
    # Within a shoe, counts are far from independent. So the error of their frequencies comes from
    # the spread between blocks of rounds, each dozens of shoes long.
    BLOCK_A_CARD = 8

cdef struct Round:
    Shoe *shoe
    int place  # of the next card in the shoe
    int up
    int hole
    int hole_tag

# The kinds that a seat has to settle once it has played.
cdef struct Hands:
    int count
    int kind[MOST_HANDS]


cdef inline int scaled_count(const Table *table, int running) noexcept nogil:
    return table.counter.cards_in_a_deck // 2 * running


cdef inline int whole_count(const Table *table, int scaled, int unseen) noexcept nogil:
    cdef int judged = table.judged[unseen]
    cdef int count
    if table.counter.rounding == FLOOR:
        count = (scaled - (judged - 1) * (scaled < 0)) // judged
    elif table.counter.rounding == TRUNCATE:
        count = scaled // judged
    else:
        count = (2 * scaled + (judged if scaled > 0 else -judged)) // (2 * judged)
    return max(-table.counter.largest, min(count, table.counter.largest))


cdef inline int count_in_play(const Table *table, const Round *round) noexcept nogil:
    """Every card dealt has been seen but the hole card."""
    return whole_count(
        table,
        scaled_count(table, round.shoe.running[round.place] - round.hole_tag),
        round.shoe.size - round.place + 1,
    )


cdef inline int counters_column(const Table *table, const Round *round) noexcept nogil:
    """The up card's place among the columns of all the charts, at the count of this moment."""
    return table.chart_at[count_in_play(table, round) + table.counter.largest] * VALUES + round.up


cdef inline int answer(const Table *table, const Round *round, int state) noexcept nogil:
    cdef int kind = state - ASKING * table.game.kinds
    return table.decisions[counters_column(table, round) * table.game.kinds + kind]


cdef inline int decide(
    const Table *table, const Round *round, const Player *player, int kind
) noexcept nogil:
    cdef int kinds = table.game.kinds
    cdef int state = player.decision[round.up * kinds + kind]
    if <unsigned>(state - ASKING * kinds) < <unsigned>kinds:
        return answer(table, round, state)
    return state


cdef inline int draw_out(
    Round *round, const Step *steps, int kinds, int state, int ahead
) noexcept nogil:
    """Deal to a hand until it stops drawing.

    Whether it draws is too random for the processor to guess, so the next few cards are always
    looked at, with no branch: a hand that has stopped ignores them.
    """
    cdef Shoe *shoe = round.shoe
    cdef const uint8_t *card = &shoe.card[round.place]
    cdef int drawing = DRAWING * kinds
    cdef int index
    if round.place + ahead <= shoe.shuffled:
        for index in range(ahead):
            round.place += state >= drawing
            state = steps[state].after[card[index]]
    while state >= drawing:
        state = steps[state].after[deal(shoe, &round.place)]
    return state


cdef inline int finish_hand(
    const Table *table, Round *round, const Player *player, int state
) noexcept nogil:
    """Return the kind on which it stops."""
    cdef int kinds = table.game.kinds
    cdef const Step *steps = &player.steps[round.up * PHASES * kinds]
    state = draw_out(round, steps, kinds, state, 2)
    while state >= kinds:
        state = draw_out(round, steps, kinds, answer(table, round, state), 0)
    return state


cdef int play_split(
    const Table *table, Round round, const Player *player, int card, Hands *hands
) noexcept nogil:
    """Return the place of the next card. The round is copied to keep it in registers."""
    cdef const Pair *pair = &table.game.pair[card]
    cdef const uint8_t *resplits
    cdef int made = 2
    cdef int second, kind
    hands.count = 0
    while hands.count < made:
        second = deal(round.shoe, &round.place)
        if second == card and made < pair.most_hands:
            resplits = &player.resplits[round.up * VALUES]
            if player == &table.last_seat:
                resplits = &table.resplits[counters_column(table, &round) * VALUES]
            if resplits[card]:
                made += 1
                continue
        kind = pair.added[second] if hands.count else pair.kept[second]
        hands.kind[hands.count] = finish_hand(
            table, &round, player, decide(table, &round, player, kind)
        )
        hands.count += 1
    return round.place


cdef inline bint play_seat(
    const Table *table, Round *round, const Player *player, int kind, Hands *hands
) noexcept nogil:
    """Return whether the dealer has a hand to beat."""
    cdef int state = decide(table, round, player, kind)
    cdef int hand, card = 0
    cdef bint contested = False
    if <unsigned>(state - SPLITTING * table.game.kinds) >= <unsigned>table.game.kinds:
        hands.count = 1
        hands.kind[0] = finish_hand(table, round, player, state)
        return table.contests[hands.kind[0]]
    while table.game.dealt[card][card] != kind:
        card += 1
    round.place = play_split(table, round[0], player, card, hands)
    for hand in range(hands.count):
        contested |= table.contests[hands.kind[hand]]
    return contested


cdef int with_suits(const Table *table, Shoe *shoe, int kind) noexcept nogil:
    """Nobody plays or counts by suit, so suits need be drawn only where they pay."""
    cdef double share = -1
    cdef int index
    for index in range(table.suited_kinds):
        if table.suited[index].kind == kind:
            share = (random_share(shoe) if share < 0 else share) - table.suited[index].chance
            if share < 0:
                return table.suited[index].other
    return kind


cdef inline int settle(
    const Table *table, Shoe *shoe, int dealt, Hands *hands, int ending, bint ignores_play
) noexcept nogil:
    """The score of one spot, which was `dealt` this kind."""
    cdef int hand, score = 0
    if ignores_play:
        if table.surrendered[hands.kind[0]]:
            dealt = hands.kind[0]
        return table.score[dealt * table.game.endings + ending]
    if table.suited_kinds:
        hands.kind[0] = with_suits(table, shoe, hands.kind[0])
    for hand in range(hands.count):
        score += table.score[hands.kind[hand] * table.game.endings + ending]
    return score


cdef inline int play_round(const Table *table, Shoe *shoe, int others, int spots) noexcept nogil:
    """Return the result of the counter's spots, which are last. The hole card is always turned in
    the end."""
    cdef const Game *game = &table.game
    cdef Round round
    cdef Hands hands[MOST_SPOTS]
    cdef int ours[MOST_SPOTS]
    cdef bint blackjack, contested = False
    cdef int seat, spot, first, dealer, result = game.even

    round.shoe = shoe
    round.place = shoe.round_start
    for seat in range(others):
        first = deal(shoe, &round.place)
        table.seat_kinds[seat] = game.dealt[first][deal(shoe, &round.place)]
    for spot in range(spots):
        first = deal(shoe, &round.place)
        ours[spot] = game.dealt[first][deal(shoe, &round.place)]
    round.up = deal(shoe, &round.place)
    round.hole = deal(shoe, &round.place)
    round.hole_tag = shoe.running[round.place] - shoe.running[round.place - 1]
    dealer = game.dealer_dealt[False][round.up][round.hole]
    blackjack = table.ending[dealer] == game.blackjack
    if (
        table.counter.insure_from <= table.counter.insure_to
        and includes(game.insurable, round.up)
        and table.counter.insure_from <= count_in_play(table, &round) <= table.counter.insure_to
    ):
        result += spots * (game.insurance_won if blackjack else game.insurance_lost)

    if blackjack and includes(game.peeked, round.up):
        for spot in range(spots):
            hands[spot].count = 1
            hands[spot].kind[0] = decide(table, &round, &table.last_seat, ours[spot]) % game.kinds
    else:
        for seat in range(others):
            contested |= play_seat(table, &round, &table.others, table.seat_kinds[seat], hands)
        for spot in range(spots):
            contested |= play_seat(table, &round, &table.last_seat, ours[spot], &hands[spot])
        dealer = game.dealer_dealt[contested][round.up][round.hole]
        dealer = draw_out(&round, table.dealer_steps, game.dealer_kinds, dealer, 3)
    shoe.round_start = round.place

    blackjack = blackjack and includes(game.ignores_play, round.up)
    for spot in range(spots):
        result += settle(table, shoe, ours[spot], &hands[spot], table.ending[dealer], blackjack)
    return result


cdef void start_visit(const Table *table, Visit *visit, int start) noexcept nogil:
    visit[0] = Visit(start, False, 0, 0, 0, table.side_cards)


cdef int betting_count(const Table *table, const Shoe *shoe, Visit *visit) noexcept nogil:
    cdef const Counter *counter = &table.counter
    cdef int unseen = shoe.size - shoe.round_start
    cdef int scaled = scaled_count(table, shoe.running[shoe.round_start])
    if counter.side_tag:
        while visit.side_place < shoe.round_start:
            visit.side_left -= shoe.card[visit.side_place] == counter.side_card
            visit.side_place += 1
        # Less those that the decks judged to be left would hold, at four a deck.
        scaled += counter.side_tag * (
            scaled_count(table, visit.side_left) - 2 * table.judged[unseen]
        )
    return whole_count(table, scaled, unseen)


cdef const void *data(bytes table) except NULL:
    return <const char *>table


cdef Player player_from(tables) except *:
    return Player(
        <const State *>data(tables.decision),
        <const Step *>data(tables.steps),
        <const uint8_t *>data(tables.resplits),
    )


cdef class Simulator:
    def __init__(self, tables, Counter counter):
        """`tables` is a `Steps` of counting/steps.py, whose bytes are used where they lie."""
        cdef Table *table = &self.table
        cdef int size = len(tables.cards)
        cdef int index, card, unseen
        if max(tables.spots_at) > MOST_SPOTS:
            raise ValueError("there is no room for so many spots")
        self.memory = Memory()
        self.tables = tables
        self.cards = <const uint8_t *>data(tables.cards)
        table.game = tables.game
        table.counter = counter
        table.others = player_from(tables.others)
        table.last_seat = player_from(tables.last_seat)
        table.chart_at = <const uint8_t *>data(tables.chart_at)
        table.decisions = <const State *>data(tables.decisions)
        table.resplits = <const uint8_t *>data(tables.resplits)
        table.dealer_steps = <const Step *>data(tables.dealer_steps)
        table.ending = <const uint8_t *>data(tables.ending)
        table.score = <const int32_t *>data(tables.score)
        table.contests = <const uint8_t *>data(tables.contests)
        table.surrendered = <const uint8_t *>data(tables.surrendered)
        table.suited_kinds = len(tables.suited)
        table.suited = <Suited *>self.memory.take(len(tables.suited) * sizeof(Suited))
        for index, suited in enumerate(tables.suited):
            table.suited[index] = suited
        table.spots_at = <const uint8_t *>data(tables.spots_at)
        table.layer_at = <const uint8_t *>data(tables.layer_at)
        table.side_cards = tables.cards.count(counter.side_card)
        table.is_plain = (
            max(tables.spots_at) == counter.layers == 1
            and not counter.side_tag
            and max(counter.enter_at, counter.leave_at) < -counter.largest
        )
        table.seat_kinds = <State *>self.memory.take(table.game.seats * sizeof(State))
        table.judged = <int *>self.memory.take((size + 2) * sizeof(int))
        for unseen in range(size + 2):
            table.judged[unseen] = (
                max(1, (2 * unseen + counter.step) // (2 * counter.step)) * counter.step
                if counter.balanced else counter.cards_in_a_deck
            )
        for index in range(SHOES):
            self.shoes[index].size = size
            self.shoes[index].cut = table.game.cut
            self.shoes[index].card = <uint8_t *>self.memory.take(size)
            self.shoes[index].running = <int32_t *>self.memory.take((size + 1) * sizeof(int32_t))
            self.shoes[index].running[0] = counter.start
            self.shoes[index].coloured = counter.coloured
            self.shoes[index].colours = list(tables.cards).count(counter.coloured)
            for card in range(VALUES):
                self.shoes[index].tag[card] = counter.tags[card]
        self.counts = 2 * counter.largest + 1
        self.rows = self.counts + IDLE_ROWS
        self.results = self.take_zeros(counter.layers * self.rows * table.game.results)
        self.squares = self.take_zeros(self.counts)
        self.products = self.take_zeros(self.counts)
        self.seen = self.take_zeros(self.counts)

    def run(self, uint64_t seed, uint64_t stream, int64_t rounds):
        """Add a stream of rounds to the tallies. It depends on the seed and its number alone."""
        cdef int64_t block = BLOCK_A_CARD * self.shoes[0].size
        with nogil:
            self.start_stream(seed, stream)
            while rounds > 0:
                self.play_block(min(rounds, block))
                rounds -= block

    def tape(self, uint64_t seed, uint64_t stream, int rounds):
        """Bytes of 16-bit integers: for each round in turn its row, its result and its Start."""
        cdef uint16_t (*steps)[3]
        cdef int index, row = 0, start = 0
        steps = <uint16_t (*)[3]>self.memory.take(rounds * sizeof(steps[0]))
        with nogil:
            self.start_stream(seed, stream)
            for index in range(rounds):
                steps[index][1] = self.visit_round(&self.shoes[0], &self.visits[0], &row, &start)
                steps[index][0], steps[index][2] = row, start
        return (<char *>steps)[:rounds * sizeof(steps[0])]

    def deals(self, uint64_t seed, uint64_t stream, int shoes, int late_rounds):
        """For each shoe, its cards in order; then a byte for each, which is 1 if a round starts
        there. So many `late_rounds` start after the cut card."""
        cdef Shoe *shoe = &self.shoes[0]
        cdef size_t size = shoe.size
        cdef uint8_t *dealt = <uint8_t *>self.take_zeros(2 * size * shoes // sizeof(int64_t) + 1)
        cdef uint8_t *cards
        cdef int index, late
        with nogil:
            self.start_stream(seed, stream)
            for index in range(shoes):
                cards, late = dealt + 2 * size * index, 0
                while late <= late_rounds and not shoe.ran_out and shoe.round_start < shoe.size:
                    # Now, since a round that runs out shuffles the discards.
                    memcpy(cards, shoe.card, size)
                    cards[size + shoe.round_start] = 1
                    play_round(&self.table, shoe, self.table.game.seats - 1, 1)
                    late += shoe.round_start >= shoe.cut
                start_shoe(shoe)
        return (<char *>dealt)[:2 * size * shoes]

    def tallies(self):
        """Bytes of 64-bit integers: the results, squares and products; then the blocks."""
        cdef size_t size = self.counts * sizeof(int64_t)
        return (
            (<char *>self.results)[
                :(self.row(self.table.counter.layers, 0) - self.results) * sizeof(int64_t)
            ],
            (<char *>self.squares)[:size],
            (<char *>self.products)[:size],
            self.blocks,
        )

    cdef int64_t *take_zeros(self, size_t count) except NULL:
        return <int64_t *>memset(
            self.memory.take(count * sizeof(int64_t)), 0, count * sizeof(int64_t)
        )

    cdef void start_stream(self, uint64_t seed, uint64_t stream) noexcept nogil:
        cdef int index
        for index in range(SHOES):
            seed_shoe(&self.shoes[index], self.cards, seed, stream * SHOES + index)
            start_shoe(&self.shoes[index])
            start_visit(&self.table, &self.visits[index], SHUFFLED)

    cdef inline int64_t *row(self, int layer, int row) noexcept nogil:
        return &self.results[(layer * self.rows + row) * self.table.game.results]

    cdef int visit_round(self, Shoe *shoe, Visit *visit, int *row, int *start) noexcept nogil:
        """Deal and tally one round of any kind. Return its result, and write its row and Start."""
        cdef const Table *table = &self.table
        cdef const Counter *counter = &table.counter
        cdef int count = betting_count(table, shoe, visit)
        cdef int others = table.game.seats - 1
        cdef int spots, fallen, result = 0

        if not counter.by_lowest:
            visit.layer = table.layer_at[shoe.round_start]
        if visit.start == SAME_SHOE and count <= counter.leave_at:
            self.row(visit.layer, self.counts + LEFT)[0] += 1
            start_shoe(shoe)
            start_visit(table, visit, MOVED)
            count = betting_count(table, shoe, visit)
        if visit.start != SAME_SHOE:
            visit.first_count = count
        fallen = min(visit.first_count - count, counter.layers - 1)
        while counter.by_lowest and visit.layer < fallen:
            visit.layer += 1
            self.row(visit.layer, self.counts + FELL)[0] += 1
        start[0], visit.start = visit.start, SAME_SHOE
        visit.has_entered |= count >= counter.enter_at
        row[0] = count + counter.largest
        spots = table.spots_at[row[0]]
        if not visit.has_entered:
            row[0] = self.counts + WATCHED
            # Somebody must be playing for there to be a round to watch.
            play_round(table, shoe, max(others, 1), 0)
        elif spots == 1 and not others:
            result = play_round(table, shoe, 0, 1)
        else:
            result = play_round(table, shoe, others, spots)
        self.row(visit.layer, row[0])[result] += 1
        if shoe.round_start >= shoe.cut or shoe.ran_out:
            start_shoe(shoe)
            start_visit(table, visit, SHUFFLED)
        return result

    cdef void play_block(self, int64_t rounds) noexcept nogil:
        cdef const Table *table = &self.table
        cdef Shoe *shoe
        cdef int64_t *seen = self.seen
        cdef int64_t *results
        cdef int64_t index, played = 0
        cdef int place, count = 0, start = 0
        memset(seen, 0, self.counts * sizeof(int64_t))
        for index in range(0 if table.is_plain else rounds):
            place = <size_t>index % SHOES
            self.visit_round(&self.shoes[place], &self.visits[place], &count, &start)
            if count < self.counts:
                seen[count] += 1
        for index in range(rounds if table.is_plain else 0):
            shoe = &self.shoes[<size_t>index % SHOES]
            place = shoe.round_start
            count = whole_count(table, scaled_count(table, shoe.running[place]), shoe.size - place)
            count += table.counter.largest
            results = &self.results[count * table.game.results]
            # The usual table gets its own copy of the round, with no loops over seats.
            if table.game.seats == 1:
                results[play_round(table, shoe, 0, 1)] += 1
            else:
                results[play_round(table, shoe, table.game.seats - 1, 1)] += 1
            seen[count] += 1
            if shoe.round_start >= shoe.cut or shoe.ran_out:
                start_shoe(shoe)
        for count in range(self.counts):
            played += seen[count]
        for count in range(self.counts):
            self.squares[count] += seen[count] * seen[count]
            self.products[count] += seen[count] * played
        self.blocks += 1
