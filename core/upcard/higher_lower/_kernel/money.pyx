"""Money Cards, solved for every bank at once. Banks and bets are counted in betting steps.

Two facts keep it small. The last call is worth a fixed multiple of the bank. And from the second
row on, where a bust is worth nothing, the value is convex in the bank, so the best bet is either
one step or everything. On the first row a bust still reaches the second, so every bet is tried.
"""

cimport cython
from libc.string cimport memcpy, memset

from upcard.higher_lower._kernel.memo cimport RANKS, Deck, Key, Memo, Watch, key_of, read_deck, take

cdef enum:
    SECOND_ROW = 4
    LAST_CALL = 7
    BANKS = 321
    SUITS = 4
    # In a memo's tag, beside the ranks that can be showing.
    UNTURNED = RANKS
    EACH_RANK

cdef enum:
    HIGHER
    LOWER
    SAME

cdef struct Outlook:
    double value
    double bust

# The outlook at each bank, up to the largest that the call can have.
cdef struct Curve:
    Outlook at[BANKS]

# A curve whose value is a straight line, as on the last two calls when the card is kept.
cdef struct Line:
    double slope
    double offset
    double bust
    double bust_with_one_step
    double chance  # 1, unless the line is a share of an average


cdef inline bint beats(double value, double other) noexcept nogil:
    return value > other * (1 + 1e-12)


cdef inline Key question(const Deck *deck, int call, int changes, int face) noexcept nogil:
    return key_of(deck, (call * 2 + changes) * 16 + face)


cdef inline void add_curve(
    Outlook *total, const Outlook *curve, double weight, int largest
) noexcept nogil:
    cdef int bank
    for bank in range(largest + 1):
        total[bank].value += weight * curve[bank].value
        total[bank].bust += weight * curve[bank].bust


cdef inline void draw_line(Line line, int largest, Outlook *out) noexcept nogil:
    cdef int bank
    for bank in range(largest + 1):
        out[bank] = Outlook(line.slope * bank + line.offset, line.bust)
    out[0] = Outlook(0, line.chance)
    out[1].bust = line.bust_with_one_step


cdef inline Line sum_lines(const Line *lines, int first, int end) noexcept nogil:
    cdef Line total = Line(0, 0, 0, 0, 0)
    cdef int rank
    for rank in range(first, end):
        total.slope += lines[rank].slope
        total.offset += lines[rank].offset
        total.bust += lines[rank].bust
        total.bust_with_one_step += lines[rank].bust_with_one_step
        total.chance += lines[rank].chance
    return total


cdef inline int side_of(int rank, int face) noexcept nogil:
    return HIGHER if rank > face else LOWER if rank < face else SAME


cdef inline Outlook last_bet(int below, int same, int size, bint tie_pushes) noexcept nogil:
    """On a bank of 1: bet it all with an edge, and otherwise the half that is required."""
    cdef int right = max(below, size - below - same)
    cdef int wrong = size - right - (same if tie_pushes else 0)
    cdef double each = 1.0 / size
    if right > wrong:
        return Outlook(1 + (right - wrong) * each, wrong * each)
    return Outlook(1 + (right - wrong) * each / 2, 0)


@cython.final
cdef class MoneySolver:
    cdef int largest[LAST_CALL + 1]
    cdef int added
    cdef bint tie_pushes, changes_any_card
    cdef Memo memo
    cdef Watch progress
    # For each call, what follows each card that could be turned, by the bank after the bet.
    cdef Curve following[LAST_CALL][RANKS]

    def __init__(self, largest, int added, bint tie_pushes, bint changes_any_card):
        for call, bank in enumerate(largest, start=1):
            if not 0 < bank < BANKS:
                raise ValueError("a bank is too large for the solver")
            self.largest[call] = bank
        self.added = added
        self.tie_pushes = tie_pushes
        self.changes_any_card = changes_any_card
        self.memo = Memo()

    @property
    def size(self):
        """The bytes held."""
        return self.memo.size()

    def watch(self, report):
        self.progress = Watch(report)

    def after_turning(self, int call, int changes, counts, int bank):
        """The value and the chance of a bust, from a card that is yet to be turned."""
        cdef Deck deck
        cdef Curve curve
        read_deck(&deck, counts)
        with nogil:
            self.unturned(call, changes, &deck, curve.at)
        return curve.at[bank].value, curve.at[bank].bust

    def sides(self, int call, int changes, counts, int face):
        """For a higher, lower and equal card: its chance times the outlook, by the bank after."""
        cdef Deck deck
        cdef Curve sides[3]
        cdef int side, bank
        read_deck(&deck, counts)
        with nogil:
            self.fill_following(call, changes, &deck)
            self.sum_sides(call, &deck, face, sides)
        return [
            [
                (sides[side].at[bank].value, sides[side].at[bank].bust)
                for bank in range(2 * self.largest[call] + 1)
            ]
            for side in range(3)
        ]

    cdef int best(self, int call, int changes, Deck *deck, int face, Outlook *out) except -1 nogil:
        """The curve for a card that is showing."""
        cdef Curve changed
        cdef int bank
        self.kept(call, changes, deck, face, out)
        if changes:
            self.unturned(call, 0, deck, changed.at)
            for bank in range(self.largest[call] + 1):
                if beats(changed.at[bank].value, out[bank].value):
                    out[bank] = changed.at[bank]
        return 0

    cdef int unturned(self, int call, int changes, Deck *deck, Outlook *out) except -1 nogil:
        """The average over the next card, as for a change or the base card."""
        cdef Key key = question(deck, call, changes, UNTURNED)
        cdef Curve curve
        cdef int face
        if call == LAST_CALL - 1 and not changes:
            draw_line(sum_lines(self.sixth_cards(deck), 0, RANKS), self.largest[call], out)
            return 0
        if self.recall(key, call, out):
            return 0
        memset(out, 0, self.bytes_at(call))
        for face in range(RANKS):
            if deck.count[face] > 0:
                take(deck, face, 1)
                self.best(call, changes, deck, face, curve.at)
                take(deck, face, -1)
                add_curve(out, curve.at, <double>deck.count[face] / deck.size, self.largest[call])
        self.memo.store(key, out, self.bytes_at(call))
        return 0

    cdef int kept(self, int call, int changes, Deck *deck, int face, Outlook *out) except -1 nogil:
        """The curve for calling on the card that is showing."""
        cdef Outlook last
        cdef Curve other
        cdef Curve sides[3]
        cdef Key key
        cdef int rank
        if not self.changes_any_card:
            changes = 0
        if call == LAST_CALL:
            last = self.last_call(deck, face)
            draw_line(Line(last.value, 0, last.bust, last.bust, 1), self.largest[call], out)
        elif call == LAST_CALL - 1:
            draw_line(self.sixth_call(deck, face, self.last_cards(deck)), self.largest[call], out)
        elif call > SECOND_ROW:
            # These are too many to remember, and each is needed only for one earlier deck.
            if changes:
                self.fill_following(call, changes, deck)
                self.sum_sides(call, deck, face, sides)
            else:
                self.sum_sixth_calls(deck, face, sides)
            self.choose_bets(call, sides, out)
        elif not self.recall(question(deck, call, changes, face), call, out):
            # What follows does not depend on the card showing, so solve for each that could be.
            self.fill_following(call, changes, deck)
            for rank in range(RANKS):
                if deck.count[rank] < SUITS:
                    self.sum_sides(call, deck, rank, sides)
                    self.choose_bets(call, sides, other.at)
                    key = question(deck, call, changes, rank)
                    self.memo.store(key, &other, self.bytes_at(call))
            self.recall(question(deck, call, changes, face), call, out)
            self.progress.tick(50)
        return 0

    cdef int fill_following(self, int call, int changes, Deck *deck) except -1 nogil:
        cdef bint new_row = call + 1 == SECOND_ROW or call + 1 == LAST_CALL
        cdef int next_changes = 1 if new_row else changes if self.changes_any_card else 0
        cdef Curve second_row
        cdef Outlook *curve
        cdef int rank
        for rank in range(RANKS):
            if deck.count[rank] == 0:
                continue
            curve = self.following[call][rank].at
            take(deck, rank, 1)
            if call + 1 != SECOND_ROW:
                self.best(call + 1, next_changes, deck, rank, curve)
            if call < SECOND_ROW:
                # A bust on the first row moves up at once; its last call moves up with any bank.
                self.best(SECOND_ROW, 1, deck, rank, second_row.at)
                memcpy(
                    curve,
                    &second_row.at[self.added],
                    (2 * self.largest[call] + 1 if new_row else 1) * sizeof(Outlook),
                )
            take(deck, rank, -1)
        return 0

    cdef void sum_sides(self, int call, const Deck *deck, int face, Curve *sides) noexcept nogil:
        cdef int largest = 2 * self.largest[call]
        cdef int rank, side
        for side in range(3):
            memset(&sides[side], 0, (largest + 1) * sizeof(Outlook))
        for rank in range(RANKS):
            if deck.count[rank] > 0:
                add_curve(
                    sides[side_of(rank, face)].at,
                    self.following[call][rank].at,
                    <double>deck.count[rank] / deck.size,
                    largest,
                )

    cdef int sum_sixth_calls(self, Deck *deck, int face, Curve *sides) except -1 nogil:
        """The fifth call's sides when no change is left: lines add up before they are drawn."""
        cdef const Line *lines = self.sixth_cards(deck)
        cdef int largest = self.largest[LAST_CALL - 1]
        draw_line(sum_lines(lines, face + 1, RANKS), largest, sides[HIGHER].at)
        draw_line(sum_lines(lines, 0, face), largest, sides[LOWER].at)
        draw_line(lines[face], largest, sides[SAME].at)
        return 0

    cdef void choose_bets(self, int call, const Curve *sides, Outlook *out) noexcept nogil:
        cdef Outlook best, tied, won, lost
        cdef int bank, bet, right
        out[0] = Outlook(0, 1)
        for bank in range(1, self.largest[call] + 1):
            best = Outlook(-1, 0)
            bet = 1
            while bet <= bank:
                tied = sides[SAME].at[bank if self.tie_pushes else bank - bet]
                for right in range(2):
                    won = sides[right].at[bank + bet]
                    lost = sides[1 - right].at[bank - bet]
                    if beats(won.value + lost.value + tied.value, best.value):
                        best.value = won.value + lost.value + tied.value
                        best.bust = won.bust + lost.bust + tied.bust
                bet = bet + 1 if call < SECOND_ROW else max(bank, bet + 1)
            out[bank] = best

    cdef const Line *sixth_cards(self, Deck *deck) except NULL nogil:
        """For each rank: its chance times the sixth call's line when that card is kept."""
        cdef Key key = question(deck, LAST_CALL - 1, 0, EACH_RANK)
        cdef void *known = self.memo.find(key)
        cdef Line lines[RANKS]
        cdef Line line
        cdef double chance
        cdef int face
        if known != NULL:
            return <Line *>known
        memset(lines, 0, sizeof(lines))
        for face in range(RANKS):
            if deck.count[face] > 0:
                chance = <double>deck.count[face] / deck.size
                take(deck, face, 1)
                line = self.sixth_call(deck, face, self.last_cards(deck))
                take(deck, face, -1)
                lines[face] = Line(
                    chance * line.slope,
                    chance * line.offset,
                    chance * line.bust,
                    chance * line.bust_with_one_step,
                    chance,
                )
        return <Line *>self.memo.store(key, lines, sizeof(lines))

    cdef Line sixth_call(self, const Deck *deck, int face, const Outlook *last) noexcept nogil:
        cdef Outlook sides[3]
        cdef double chances[3]
        cdef double whole, gain, careful, all_in
        cdef int rank, side, right
        for side in range(3):
            sides[side] = Outlook(0, 0)
            chances[side] = 0
        for rank in range(RANKS):
            side = side_of(rank, face)
            sides[side].value += last[rank].value
            sides[side].bust += last[rank].bust
            chances[side] += deck.count[rank]
        right = LOWER if beats(sides[LOWER].value, sides[HIGHER].value) else HIGHER
        whole = sides[HIGHER].value + sides[LOWER].value + sides[SAME].value
        careful = sides[HIGHER].bust + sides[LOWER].bust + sides[SAME].bust
        # What each step bet adds, and the chance of a bust after betting everything.
        gain = sides[right].value - sides[1 - right].value
        all_in = sides[right].bust + chances[1 - right] / deck.size
        if self.tie_pushes:
            all_in += sides[SAME].bust
        else:
            gain -= sides[SAME].value
            all_in += chances[SAME] / deck.size
        if beats(whole + gain, whole):
            return Line(whole + gain, 0, all_in, all_in, 1)
        return Line(whole, gain, careful, all_in, 1)

    cdef const Outlook *last_cards(self, Deck *deck) except NULL nogil:
        """For each rank: its chance times the last call's outlook on a bank of 1, change or not."""
        cdef Key key = question(deck, LAST_CALL, 1, EACH_RANK)
        cdef void *known = self.memo.find(key)
        cdef Outlook last[RANKS]
        cdef Outlook best, changed
        cdef double chance
        cdef int face
        if known != NULL:
            return <Outlook *>known
        for face in range(RANKS):
            last[face] = Outlook(0, 0)
            if deck.count[face] > 0:
                chance = <double>deck.count[face] / deck.size
                take(deck, face, 1)
                best = self.last_call(deck, face)
                changed = self.changed_last_call(deck)
                take(deck, face, -1)
                if beats(changed.value, best.value):
                    best = changed
                last[face] = Outlook(chance * best.value, chance * best.bust)
        return <Outlook *>self.memo.store(key, last, sizeof(last))

    cdef Outlook last_call(self, const Deck *deck, int face) noexcept nogil:
        cdef int below = 0
        cdef int rank
        for rank in range(face):
            below += deck.count[rank]
        return last_bet(below, deck.count[face], deck.size, self.tie_pushes)

    cdef Outlook changed_last_call(self, const Deck *deck) noexcept nogil:
        cdef Outlook total = Outlook(0, 0)
        cdef Outlook outlook
        cdef int below = 0
        cdef int face
        for face in range(RANKS):
            outlook = last_bet(below, deck.count[face] - 1, deck.size - 1, self.tie_pushes)
            total.value += deck.count[face] * outlook.value
            total.bust += deck.count[face] * outlook.bust
            below += deck.count[face]
        return Outlook(total.value / deck.size, total.bust / deck.size)

    cdef inline bint recall(self, Key key, int call, Outlook *out) noexcept nogil:
        cdef void *known = self.memo.find(key)
        if known != NULL:
            memcpy(out, known, self.bytes_at(call))
        return known != NULL

    cdef inline size_t bytes_at(self, int call) noexcept nogil:
        return (self.largest[call] + 1) * sizeof(Outlook)
