"""Deals rounds from real shoes, and tallies the last seat's results by the count before the deal.

It shares nothing with the exact recursion but the rules and the chart's layout, so each is a check
on the other. Every tally is a whole number, so runs add up the same in any order.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from upcard.blackjack._kernel.game cimport Game, may_double
from upcard.blackjack._kernel.hands cimport ACE, VALUES, best_total, includes
from upcard.blackjack._kernel.strategy cimport PAIR_ROWS, ROWS, SOFT_ROWS, total_row, two_card_row
from upcard.counting._kernel.shoe cimport MOST_CARDS, Shoe, deal, seed_shoe, start_shoe

cdef enum:
    # A hand's state is its row of the chart, or this.
    BUST = ROWS
    STATES
    SOFT_21 = SOFT_ROWS + 9
    MOST_SEATS = 7
    MOST_HANDS = 4
    LARGEST_COUNT = 100
    COUNTS = 2 * LARGEST_COUNT + 1
    # Rounds are dealt from these in turn, so that the processor can overlap them.
    SHOES = 2
    # Within a shoe, counts are far from independent. So the error of their frequencies comes from
    # the spread between blocks of rounds, each dozens of shoes long.
    BLOCK_A_CARD = 8

# A cell of the chart: the actions to take if allowed, as in simulation.py.
cdef enum:
    HIT = 1
    DOUBLE = 2
    SPLIT = 4
    SURRENDER = 8
    INDEXED = 16

# Added to a state, these say what the hand does next; with none, it has finished.
cdef enum:
    ASKS = 64  # its play depends on the count
    DRAWS = 128
    DRAWS_ONCE = 192

# A round's result is its net win in half bets from EVEN, or one of the two with a natural's payout.
cdef enum:
    EVEN = 17
    NATURAL = 2 * EVEN + 1
    INSURED_NATURAL
    RESULTS

cdef enum:
    FLOOR
    TRUNCATE
    NEAREST

cdef struct Counter:
    int tags[VALUES]  # in halves
    int start  # the running count off the top, in halves
    bint balanced
    int rounding
    int step  # the cards left are judged to the nearest multiple of this
    # The counts at which to insure; there are none if these are in the wrong order.
    int insure_from
    int insure_to

cdef struct Setting:
    int decks
    int cut
    int seats

# For each hand, with what it does next, the same after each card.
cdef struct Steps:
    uint8_t after[DRAWS_ONCE + STATES][VALUES]

cdef struct Round:
    Shoe *shoe
    int place  # of the next card in the shoe
    int up
    int hole

# What a seat has left to settle once it has played.
cdef struct Hands:
    int count
    int total[MOST_HANDS]
    int stake[MOST_HANDS]  # in half bets

cdef uint8_t MOVE[4]
MOVE[:] = [0, DRAWS, DRAWS_ONCE, DRAWS_ONCE]
cdef uint8_t TOTAL[STATES]
cdef uint8_t DEALT[VALUES][VALUES]
cdef uint8_t AFTER[STATES][VALUES]


cdef void add_state(int state, int hard, bint has_ace) noexcept:
    cdef int card
    TOTAL[state] = best_total(hard, has_ace)
    for card in range(VALUES):
        AFTER[state][card] = (
            total_row(hard + card + 1, has_ace or card == ACE) if hard + card < 21 else BUST
        )


for _hard in range(2, 22):
    add_state(_hard, _hard, False)
    add_state(total_row(_hard, True), _hard, True)
for _first in range(VALUES):
    add_state(PAIR_ROWS + _first, 2 * _first + 2, _first == ACE)
    for _second in range(VALUES):
        DEALT[_first][_second] = two_card_row(_first, _second)


cdef void fill_steps(Steps *steps, const uint8_t *moves) noexcept:
    cdef int state, card, after
    for state in range(STATES):
        for card in range(VALUES):
            after = AFTER[state][card]
            steps.after[state][card] = state
            steps.after[state | ASKS][card] = state | ASKS
            steps.after[state | DRAWS][card] = after | moves[after]
            steps.after[state | DRAWS_ONCE][card] = after


cdef struct Table:
    Game game
    Counter counter
    int seats
    uint8_t dealer_move[STATES]
    Steps dealer
    Steps player[2][VALUES]
    # The chart, then the counter's: the same, with its indexed cells marked.
    uint8_t plays[2][VALUES][STATES]
    uint8_t plays_by_count[COUNTS][VALUES][STATES]
    # For each number of cards unseen: what a running count in halves is divided by, times 26.
    int judged[MOST_CARDS + 1]


cdef inline int whole_count(const Table *table, int running, int unseen) noexcept nogil:
    cdef int judged = table.judged[unseen]
    cdef int scaled = 26 * running
    cdef int count
    if table.counter.rounding == FLOOR:
        count = (scaled - (judged - 1) * (scaled < 0)) // judged
    elif table.counter.rounding == TRUNCATE:
        count = scaled // judged
    else:
        count = (2 * scaled + (judged if scaled > 0 else -judged)) // (2 * judged)
    return max(-LARGEST_COUNT, min(count, <int>LARGEST_COUNT))


cdef inline int count_in_play(const Table *table, const Round *round) noexcept nogil:
    """Every card dealt has been seen but the hole card."""
    return whole_count(
        table,
        round.shoe.running[round.place] - round.shoe.tag[round.hole],
        round.shoe.size - round.place + 1,
    )


cdef inline int play_for(
    const Table *table, const Round *round, bint counts, int state
) noexcept nogil:
    cdef int play = table.plays[counts][round.up][state]
    if play & INDEXED:
        return table.plays_by_count[count_in_play(table, round) + LARGEST_COUNT][round.up][state]
    return play


cdef inline int draw_out(Round *round, const Steps *steps, int hand, int ahead) noexcept nogil:
    """Deal to a hand until it stops drawing.

    Whether it draws is too random for the processor to guess, so the next few cards are always
    looked at, with no branch: a hand that has stopped ignores them.
    """
    cdef Shoe *shoe = round.shoe
    cdef const uint8_t *card = &shoe.card[round.place]
    cdef int index
    if round.place + ahead <= shoe.shuffled:
        for index in range(ahead):
            round.place += hand // DRAWS
            hand = steps.after[hand][card[index]]
    while hand >= DRAWS:
        hand = steps.after[hand][deal(shoe, &round.place)]
    return hand


cdef inline void finish_hand(
    Table *table, Round *round, bint counts, int state, int play, Hands *hands
) noexcept nogil:
    cdef const Steps *steps = &table.player[counts][round.up]
    cdef int hand = draw_out(round, steps, state | MOVE[play & (HIT | DOUBLE)], 2)
    while hand >= ASKS:
        state = hand - ASKS
        hand = state | MOVE[play_for(table, round, counts, state) & HIT]
        hand = draw_out(round, steps, hand, 0)
    hands.stake[hands.count] = 2 + (play & DOUBLE)
    hands.total[hands.count] = TOTAL[hand]
    hands.count += 1


cdef int play_split(Table *table, Round round, bint counts, int pair, Hands *hands) noexcept nogil:
    """Return the place of the next card. The round is copied to keep it in registers."""
    cdef int allowed = HIT | DOUBLE if table.game.double_after_split else HIT
    cdef int made = 2
    cdef int state, play
    if pair == ACE and not table.game.hit_split_aces:
        allowed = 0
    while hands.count < made:
        state = DEALT[pair][deal(round.shoe, &round.place)]
        play = play_for(table, &round, counts, state)
        if play & SPLIT and made < table.game.hand_limit[pair]:
            made += 1
        else:
            finish_hand(table, &round, counts, state, play & allowed, hands)
    return round.place


cdef inline bint play_seat(
    Table *table, Round *round, bint counts, int state, Hands *hands
) noexcept nogil:
    """Return whether the dealer has a hand to beat. A natural or a surrender leaves no hands."""
    cdef int play = play_for(table, round, counts, state)
    cdef int hand, best = 0
    hands.count = 0
    if play & SURRENDER or state == SOFT_21:
        return False
    if not play & SPLIT:
        finish_hand(table, round, counts, state, play, hands)
        return hands.total[0] > 0
    round.place = play_split(table, round[0], counts, state - PAIR_ROWS, hands)
    for hand in range(hands.count):
        best |= hands.total[hand]
    return best > 0


cdef inline int play_round(Table *table, Shoe *shoe, int seats) noexcept nogil:
    """Return the last seat's result. The hole card is always turned in the end."""
    cdef int dealt[MOST_SEATS]
    cdef Round round
    cdef Hands hands
    cdef bint blackjack, insured, surrendered, contested = False
    cdef int seat, first, ours = 0, dealer, hand, total, result

    round.shoe = shoe
    round.place = shoe.round_start
    for seat in range(seats):
        first = deal(shoe, &round.place)
        ours = dealt[seat] = DEALT[first][deal(shoe, &round.place)]
    round.up = deal(shoe, &round.place)
    round.hole = deal(shoe, &round.place)
    dealer = DEALT[round.up][round.hole]
    blackjack = dealer == SOFT_21
    insured = (
        table.counter.insure_from <= table.counter.insure_to
        and round.up == ACE
        and table.counter.insure_from <= count_in_play(table, &round) <= table.counter.insure_to
    )
    result = EVEN + insured * (2 if blackjack else -1)

    if blackjack and includes(table.game.peeked, round.up):
        hands.count = 0
        surrendered = play_for(table, &round, True, ours) & SURRENDER
    else:
        for seat in range(seats - 1):
            contested |= play_seat(table, &round, False, dealt[seat], &hands)
        contested |= play_seat(table, &round, True, ours, &hands)
        surrendered = hands.count == 0
        dealer |= table.dealer_move[dealer] * contested
        dealer = draw_out(&round, &table.dealer, dealer, 3)
    shoe.round_start = round.place

    if hands.count == 0:
        if ours == SOFT_21:
            return result if blackjack else NATURAL + insured
        if surrendered and (not blackjack or includes(table.game.early_surrender, round.up)):
            return result - 1
        return result - 2
    # A bust totals 0 for a player and 1 for the dealer, so that the player's loses to it.
    dealer = TOTAL[dealer] + (dealer == BUST) + blackjack
    for hand in range(hands.count):
        total = hands.total[hand]
        result += hands.stake[hand] * ((total > dealer) - (total < dealer))
    return result


cdef class Simulator:
    cdef Table table
    cdef Shoe shoes[SHOES]
    cdef int64_t results[COUNTS][RESULTS]
    # Over blocks: for each count, the sums of its rounds squared, and times the block's rounds.
    cdef int64_t squares[COUNTS]
    cdef int64_t products[COUNTS]
    cdef int64_t blocks

    def __init__(self, Game game, Counter counter, Setting setting, bytes chart, bytes by_count):
        """`chart` is a cell for each up card and row; `by_count` is a chart for each count."""
        cdef Table *table = &self.table
        cdef int index, state, unseen, card
        if len(chart) != VALUES * ROWS or len(by_count) != COUNTS * len(chart):
            raise ValueError("the charts are the wrong size")
        if not (0 < setting.decks * 52 <= MOST_CARDS and 0 < setting.seats <= MOST_SEATS):
            raise ValueError("the decks or seats are out of range")
        table.game = game
        table.counter = counter
        table.seats = setting.seats
        for index in range(SHOES):
            self.shoes[index].size = 52 * setting.decks
            self.shoes[index].cut = setting.cut
            self.shoes[index].running[0] = counter.start
            for card in range(VALUES):
                self.shoes[index].tag[card] = counter.tags[card]
        for state in range(BUST):
            table.dealer_move[state] = DRAWS if TOTAL[state] < 17 else 0
        table.dealer_move[total_row(7, True)] = DRAWS if game.hit_soft_17 else 0
        fill_steps(&table.dealer, table.dealer_move)
        for unseen in range(52 * setting.decks + 1):
            table.judged[unseen] = (
                max(1, (2 * unseen + counter.step) // (2 * counter.step)) * counter.step
                if counter.balanced else 52
            )
        self.read_charts(chart, by_count)

    cdef void read_charts(self, const uint8_t *chart, const uint8_t *by_count) noexcept:
        cdef Table *table = &self.table
        cdef uint8_t moves[STATES]
        cdef int up, row, count, counts, allowed, play
        for row in range(ROWS):
            allowed = HIT | DOUBLE * may_double(&table.game, TOTAL[row])
            allowed |= SURRENDER * table.game.surrender
            if row >= PAIR_ROWS and table.game.hand_limit[row - PAIR_ROWS] > 1:
                allowed |= SPLIT
            for up in range(VALUES):
                play = chart[up * ROWS + row] & allowed
                table.plays[False][up][row] = table.plays[True][up][row] = play
                for count in range(COUNTS):
                    table.plays_by_count[count][up][row] = (
                        by_count[(count * VALUES + up) * ROWS + row] & allowed
                    )
                    if table.plays_by_count[count][up][row] != play:
                        table.plays[True][up][row] = INDEXED
        for counts in range(2):
            for up in range(VALUES):
                for row in range(STATES):
                    play = table.plays[counts][up][row]
                    moves[row] = ASKS if play & INDEXED else MOVE[play & HIT]
                fill_steps(&table.player[counts][up], moves)

    def run(self, uint64_t seed, uint64_t stream, int64_t rounds):
        """Add a stream of rounds to the tallies. It depends on the seed and its number alone."""
        cdef int64_t block = BLOCK_A_CARD * self.shoes[0].size
        cdef int index
        with nogil:
            for index in range(SHOES):
                seed_shoe(&self.shoes[index], seed, stream * SHOES + index)
                start_shoe(&self.shoes[index])
            while rounds > 0:
                self.play_block(min(rounds, block))
                rounds -= block

    def tallies(self):
        """Bytes of 64-bit integers: results by count, squares, products; then the blocks."""
        return (
            (<char *>self.results)[:sizeof(self.results)],
            (<char *>self.squares)[:sizeof(self.squares)],
            (<char *>self.products)[:sizeof(self.products)],
            self.blocks,
        )

    cdef void play_block(self, int64_t rounds) noexcept nogil:
        cdef Table *table = &self.table
        cdef Shoe *shoe
        cdef int64_t seen[COUNTS]
        cdef int64_t index
        cdef int place, count
        memset(seen, 0, sizeof(seen))
        for index in range(rounds):
            shoe = &self.shoes[<size_t>index % SHOES]
            place = shoe.round_start
            count = LARGEST_COUNT + whole_count(table, shoe.running[place], shoe.size - place)
            # The usual table gets its own copy of the round, with no loops over seats.
            if table.seats == 1:
                self.results[count][play_round(table, shoe, 1)] += 1
            else:
                self.results[count][play_round(table, shoe, table.seats)] += 1
            seen[count] += 1
            if shoe.round_start >= shoe.cut or shoe.ran_out:
                start_shoe(shoe)
        for count in range(COUNTS):
            self.squares[count] += seen[count] * seen[count]
            self.products[count] += seen[count] * rounds
        self.blocks += 1
