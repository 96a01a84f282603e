"""Values a strategy chart exactly, and finds the best one.

A cell's best action depends on how later totals are played, and the mix of hands in a cell depends
on how earlier ones are. So the search alternates a pass down the totals, which decides each cell
for the current mix, with a pass up, which finds the mix that those decisions lead to.
"""

from libc.math cimport isnan
from libc.string cimport memcmp, memcpy, memset

from upcard.blackjack._kernel.deals cimport (
    Deal, Deals, Shares, add_deal, edge_share, lay_out, value_hits, value_pair, value_stands,
)
from upcard.blackjack._kernel.game cimport (
    DOUBLE, HIT, SPLIT, STAND, SURRENDER, Game, Unseen, read_counts, showing, tie_margin,
)
from upcard.blackjack._kernel.hands cimport (
    ACE, ALL_UPS, HAND, HANDS, HANDS_UP_TO, VALUES, Ups, includes, safe_cards,
)
from upcard.blackjack._kernel.player cimport (
    Tree, Workspace, draw, fill_stands, plant, play_as_told, play_best, reach_all, row_of,
    take_hits, total_of, unseen_after,
)
from upcard.blackjack._kernel.strategy cimport PAIR_ROWS, ROWS, Strategy, total_row, two_card_row

cdef enum:
    # The search settles in three or four turns. Should it ever cycle, the last chart is kept.
    MOST_TURNS = 12

# Sums over the hands in a cell, each weighted by its chance.
cdef struct Returns:
    double chance
    double stand
    double hit

cdef struct Mix:
    Returns returns
    double cards[VALUES]

# One hand's row of a Strategy.
cdef struct Choices:
    Ups surrenders
    Ups splits
    Ups doubles
    Ups hits


def every_hand():
    """Bytes: for each hand in turn, how many cards of each value it holds."""
    return bytes([HAND[hand].count[card] for hand in range(HANDS) for card in range(VALUES)])


cdef int row_for(int hand) noexcept nogil:
    cdef int card = HAND[hand].hard // 2 - 1
    if HAND[hand].size == 2 and HAND[hand].count[card] == 2:
        return PAIR_ROWS + card
    return total_row(HAND[hand].hard, HAND[hand].count[ACE])


cdef inline Choices choices_in(const Strategy *strategy, int hand) noexcept nogil:
    cdef int row = row_for(hand)
    return Choices(
        strategy.surrenders[row], strategy.splits[row], strategy.doubles[row], strategy.hits[row]
    )


cdef inline void set_if(Ups *ups, int up, bint chosen) noexcept nogil:
    ups[0] = ups[0] | 1 << up if chosen else ups[0] & ~(1 << up)


cdef class Chart:
    """One shoe and game. The workspaces are in use for as long as this is."""

    cdef Workspace unsplit, scratch
    cdef Tree *tree
    cdef Game game
    cdef Deals deals
    cdef Strategy strategy
    # In place of the strategy, while `is_by_hand`.
    cdef Choices by_hand[HANDS]
    cdef bint is_by_hand
    cdef double stands[HANDS][VALUES]
    # The chance of holding each hand, given how it would be played against each up card.
    cdef double reach[HANDS][VALUES]
    # The same if every hand were hit: the mix for a cell that the chart never reaches unsplit.
    cdef double any_order[HANDS]
    cdef Shares two_cards[ROWS][VALUES]

    def __init__(self, Workspace unsplit, Workspace scratch, Game game, counts):
        cdef Unseen unseen
        read_counts(&unseen, counts)
        self.unsplit = unsplit
        self.scratch = scratch
        self.tree = &unsplit.tree
        self.game = game
        with nogil:
            lay_out(&self.deals, &self.game, unseen)
            plant(self.tree, &self.game, unseen, 0, False)
            reach_all(self.tree, ALL_UPS)
            fill_stands(self.tree, 0, HANDS)
            memcpy(self.stands, self.tree.rows, sizeof(self.stands))
            value_stands(&self.deals, self.tree)

    def follow(self, Strategy strategy):
        """The edge of playing this way. Split hands follow it too, and resplit when they can."""
        self.strategy = strategy
        self.is_by_hand = False
        return self.value_play()

    def follow_by_hand(self, strategies, bytes chosen):
        """The same with several strategies: `chosen` has the number of one for each hand of
        `every_hand` and each up card. A split hand plays as its cards would unsplit.
        """
        cdef const unsigned char *numbers = chosen
        cdef Strategy strategy
        cdef Choices choices
        cdef int number, hand, up
        cdef Ups ups
        if len(chosen) != HANDS * VALUES:
            raise ValueError("a strategy must be chosen for every hand and up card")
        memset(self.by_hand, 0, sizeof(self.by_hand))
        for number, strategy in enumerate(strategies):
            for hand in range(HANDS):
                ups = 0
                for up in range(VALUES):
                    ups |= (numbers[hand * VALUES + up] == number) << up
                choices = choices_in(&strategy, hand)
                self.by_hand[hand].surrenders |= choices.surrenders & ups
                self.by_hand[hand].splits |= choices.splits & ups
                self.by_hand[hand].doubles |= choices.doubles & ups
                self.by_hand[hand].hits |= choices.hits & ups
        self.is_by_hand = True
        return self.value_play()

    def search(self):
        """Find the best chart, and return it with its edge."""
        self.is_by_hand = False
        with nogil:
            self.settle()
        return self.strategy, self.edge()

    def two_card_cells(self, int row):
        """After `search`: a row's Shares against each up card."""
        return self.two_cards[row]

    def all_hand_cells(self):
        """After `search`: by row and up card, what standing and hitting return on average."""
        cdef Mix cells[ROWS][VALUES]
        with nogil:
            self.sum_cells(cells, 2)
        return [[cells[row][up].returns for up in range(VALUES)] for row in range(ROWS)]

    def longer_hand_cells(self):
        """After `search`: the same for hands of three or more cards, with the cards they hold."""
        cdef Mix cells[ROWS][VALUES]
        self.sum_cells(cells, 3)
        return [cells[row] for row in range(ROWS)]

    def departures(self):
        """Last of all: the hands of three or more cards that the chart reaches and misplays.

        Each is (counts, up, whether it should hit, chance, gain), the gain joint with the chance.
        """
        cdef double hit[VALUES]
        cdef double gain, played
        cdef Ups wrong
        cdef int hand, up
        memcpy(self.tree.rows, self.stands, sizeof(self.stands))
        reach_all(self.tree, ALL_UPS)
        play_best(self.tree)
        found = []
        for hand in range(HANDS_UP_TO[20]):
            wrong = self.tree.hits[hand] ^ self.strategy.hits[row_for(hand)]
            if not wrong or HAND[hand].size < 3 or not self.tree.reached[hand]:
                continue
            draw(self.tree, hand, hit)
            for up in range(VALUES):
                if includes(wrong, up) and self.reach[hand][up] > 0:
                    gain = abs(hit[up] - self.stands[hand][up])
                    played = showing(&self.game, unseen_after(self.tree, hand), up).played
                    if played > 0 and gain > tie_margin() * played:
                        found.append((
                            [HAND[hand].count[card] for card in range(VALUES)],
                            up,
                            includes(self.tree.hits[hand], up),
                            self.reach[hand][up] * played,
                            self.reach[hand][up] * gain,
                        ))
        return found

    cdef double value_play(self) noexcept:
        with nogil:
            self.play_chart()
            self.value_splits()
        return self.edge()

    cdef inline Choices choices(self, int hand) noexcept nogil:
        return self.by_hand[hand] if self.is_by_hand else choices_in(&self.strategy, hand)

    cdef void sum_cells(self, Mix (*cells)[VALUES], int fewest_cards) noexcept nogil:
        cdef double hit[VALUES]
        cdef double chance
        cdef Mix *cell
        cdef Unseen unseen
        cdef int hand, up, card
        memset(cells, 0, ROWS * VALUES * sizeof(Mix))
        for hand in range(HANDS_UP_TO[20]):
            if HAND[hand].size < fewest_cards:
                continue
            draw(self.tree, hand, hit)
            unseen = unseen_after(self.tree, hand)
            for up in range(VALUES):
                if self.reach[hand][up] > 0:
                    cell = &cells[row_for(hand)][up]
                    chance = self.reach[hand][up] * showing(&self.game, unseen, up).played
                    cell.returns.chance += chance
                    cell.returns.stand += self.reach[hand][up] * self.stands[hand][up]
                    cell.returns.hit += self.reach[hand][up] * hit[up]
                    for card in range(VALUES):
                        cell.cards[card] += chance * HAND[hand].count[card]

    cdef void settle(self) noexcept nogil:
        cdef Strategy before
        cdef int row, hand, turn
        memset(&self.strategy, 0, sizeof(Strategy))
        for row in range(ROWS):
            self.strategy.hits[row] = ALL_UPS
        self.find_reach()
        for hand in range(HANDS):
            self.any_order[hand] = self.reach[hand][0]
        for turn in range(MOST_TURNS):
            before = self.strategy
            self.choose_hits()
            self.choose_doubles()
            # Splits are the slow part, and only hits and doubles change their values.
            if (
                turn == 0
                or memcmp(before.hits, self.strategy.hits, sizeof(before.hits))
                or memcmp(before.doubles, self.strategy.doubles, sizeof(before.doubles))
            ):
                self.value_splits()
            self.choose_splits_and_surrenders()
            self.find_reach()
            if not memcmp(&before, &self.strategy, sizeof(Strategy)):
                return

    cdef int first_action(self, int low, int high, int up) noexcept nogil:
        cdef const Deal *deal = &self.deals.deal[low][high]
        cdef Choices choices = self.choices(deal.hand)
        if total_of(self.tree, deal.hand) == 21:
            return STAND
        if includes(choices.surrenders, up) and self.game.surrender:
            return SURRENDER
        if includes(choices.splits, up) and not isnan(deal.value[up][SPLIT]):
            return SPLIT
        if includes(choices.doubles, up) and not isnan(deal.value[up][DOUBLE]):
            return DOUBLE
        return HIT if includes(choices.hits, up) else STAND

    cdef double edge(self) noexcept nogil:
        cdef double edge = 0
        cdef int low, high, up, action
        for low in range(VALUES):
            for high in range(low, VALUES):
                for up in range(VALUES):
                    action = self.first_action(low, high, up)
                    edge += edge_share(&self.deals, &self.deals.deal[low][high], up, action)
        return edge

    cdef void find_reach(self) noexcept nogil:
        cdef Ups hits[HANDS]
        cdef const Deal *deal
        cdef double chance
        cdef int low, high, hand, card, up, left
        memset(self.reach, 0, sizeof(self.reach))
        for hand in range(HANDS):
            hits[hand] = self.chart_hits(hand)
        for low in range(VALUES):
            for high in range(low, VALUES):
                deal = &self.deals.deal[low][high]
                for up in range(VALUES):
                    self.reach[deal.hand][up] = deal.chance
                    set_if(&hits[deal.hand], up, self.first_action(low, high, up) == HIT)
        for hand in range(HANDS):
            for card in range(safe_cards(HAND[hand].hard) if hits[hand] else 0):
                left = self.deals.unseen.count[card] - HAND[hand].count[card]
                if left > 0:
                    chance = <double>left / (self.deals.unseen.size - HAND[hand].size)
                    for up in range(VALUES):
                        if includes(hits[hand], up):
                            self.reach[HAND[hand].plus[card]][up] += self.reach[hand][up] * chance

    cdef inline Ups chart_hits(self, int hand) noexcept nogil:
        if total_of(self.tree, hand) == 21 or HAND[hand].size < 2:
            return 0
        return self.choices(hand).hits & self.tree.reached[hand]

    cdef void play_chart(self) noexcept nogil:
        cdef int hand
        memcpy(self.tree.rows, self.stands, sizeof(self.stands))
        for hand in range(HANDS):
            self.tree.hits[hand] = self.chart_hits(hand)
        play_as_told(self.tree)
        value_hits(&self.deals, self.tree)

    cdef void choose_hits(self) noexcept nogil:
        """All the hands in a cell have one hard total, so each total is decided, then played."""
        cdef Returns reached[ROWS][VALUES]
        cdef Returns possible[ROWS][VALUES]
        cdef double hit[VALUES]
        cdef Returns *cell
        cdef int hard, hand, row, up
        memcpy(self.tree.rows, self.stands, sizeof(self.stands))
        for hard in reversed(range(2, 21)):
            memset(reached, 0, sizeof(reached))
            memset(possible, 0, sizeof(possible))
            for hand in range(HANDS_UP_TO[hard - 1], HANDS_UP_TO[hard]):
                if self.any_order[hand] > 0:
                    draw(self.tree, hand, hit)
                    row = row_for(hand)
                    for up in range(VALUES):
                        self.add_hand(&reached[row][up], self.reach[hand][up], hand, up, hit[up])
                        self.add_hand(&possible[row][up], self.any_order[hand], hand, up, hit[up])
            for row in range(ROWS):
                for up in range(VALUES):
                    cell = &reached[row][up] if reached[row][up].chance else &possible[row][up]
                    if cell.chance:
                        set_if(
                            &self.strategy.hits[row],
                            up,
                            cell.hit > cell.stand + tie_margin() * cell.chance,
                        )
            for hand in range(HANDS_UP_TO[hard - 1], HANDS_UP_TO[hard]):
                self.tree.hits[hand] = self.chart_hits(hand)
                if self.tree.hits[hand]:
                    draw(self.tree, hand, hit)
                    take_hits(self.tree, hand, hit)
        value_hits(&self.deals, self.tree)

    cdef inline void add_hand(
        self, Returns *cell, double chance, int hand, int up, double hit
    ) noexcept nogil:
        # A hand that holds every card of the up card's value never meets that up card.
        if HAND[hand].count[up] < self.deals.unseen.count[up]:
            cell.chance += chance
            cell.stand += chance * row_of(self.tree, hand)[up]
            cell.hit += chance * hit

    cdef void sum_two_card_cells(self) noexcept nogil:
        cdef int low, high, up
        memset(self.two_cards, 0, sizeof(self.two_cards))
        for low in range(VALUES):
            for high in range(low, VALUES):
                for up in range(VALUES):
                    add_deal(
                        &self.two_cards[two_card_row(low, high)][up],
                        &self.deals,
                        &self.deals.deal[low][high],
                        up,
                    )

    cdef int improve(self, Ups *choices, int row, int up, int action, int best) noexcept nogil:
        """Choose `action` if it beats `best` on the cell's two-card hands; return the better."""
        cdef const Shares *cell = &self.two_cards[row][up]
        cdef bint better = cell.edge[action] > cell.edge[best] + tie_margin() * cell.chance
        set_if(&choices[row], up, better)
        return action if better else best

    cdef void choose_doubles(self) noexcept nogil:
        cdef int row, up, best
        self.sum_two_card_cells()
        for row in range(ROWS):
            for up in range(VALUES):
                best = HIT if includes(self.strategy.hits[row], up) else STAND
                self.improve(self.strategy.doubles, row, up, DOUBLE, best)

    cdef void choose_splits_and_surrenders(self) noexcept nogil:
        cdef int row, up, best
        self.sum_two_card_cells()
        for row in range(ROWS):
            for up in range(VALUES):
                best = HIT if includes(self.strategy.hits[row], up) else STAND
                best = DOUBLE if includes(self.strategy.doubles[row], up) else best
                best = self.improve(self.strategy.splits, row, up, SPLIT, best)
                self.improve(self.strategy.surrenders, row, up, SURRENDER, best)

    cdef void value_splits(self) noexcept nogil:
        cdef Deal *deal
        cdef int low, high, pair
        for low in range(VALUES):
            for high in range(low, VALUES):
                deal = &self.deals.deal[low][high]
                deal.doubles = self.choices(deal.hand).doubles
        for pair in range(VALUES):
            value_pair(&self.deals, pair, False, self.tree, &self.scratch.tree)
