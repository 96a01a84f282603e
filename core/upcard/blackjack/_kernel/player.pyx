"""The recursion that player.pxd describes. It runs from the highest totals down."""

from libc.math cimport fabs
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from upcard.blackjack._kernel.dealer cimport Batch, evaluate
from upcard.blackjack._kernel.game cimport showing, tie_margin
from upcard.blackjack._kernel.hands cimport HANDS_UP_TO, TEN, Hand, includes, safe_cards
from upcard.blackjack._kernel.terms cimport DEALT, LANES, OUTCOMES, outcome_of, polynomial

cdef enum:
    KINDS = OUTCOMES * (VALUES + 1)
    # The dealer can draw a ten to 16, and holds at least an ace; the player, a ten to 20.
    MOST_DEALER_PIPS = 25
    MOST_PLAYER_PIPS = 30

cdef uint8_t BITS_SET[1 << VALUES]
for _ups in range(1 << VALUES):
    BITS_SET[_ups] = _ups.bit_count()


cdef class Workspace:
    pass


cdef void plant(
    Tree *tree, const Game *game, Unseen unseen, int hard, bint has_ace
) noexcept nogil:
    tree.game = game
    tree.unseen = unseen
    tree.hard = hard
    tree.has_ace = has_ace
    tree.pair = TEN  # with one moment any pair will do, and tens make the fewest groups
    tree.moments = 1
    tree.hands = HANDS_UP_TO[21 - hard]
    memset(tree.reached, 0, tree.hands * sizeof(Ups))
    memset(tree.stands, 0, tree.hands * sizeof(Ups))
    memset(tree.hits, 0, tree.hands * sizeof(Ups))


cdef void reach_all(Tree *tree, Ups ups) noexcept nogil:
    cdef int hand, card
    cdef bint possible
    for hand in range(tree.hands):
        possible = True
        for card in range(VALUES):
            possible &= HAND[hand].count[card] <= tree.unseen.count[card]
        tree.reached[hand] = tree.stands[hand] = ups if possible else 0
        tree.hits[hand] = tree.reached[hand] if total_of(tree, hand) < 21 else 0


cdef void reach_by_play(Tree *tree, const Ups *close) noexcept nogil:
    cdef int hand, card
    cdef Ups either
    for hand in range(tree.hands):
        either = close[hand] if close != NULL else 0
        tree.stands[hand] |= tree.reached[hand] & (either | ~tree.hits[hand])
        tree.hits[hand] = tree.reached[hand] & (either | tree.hits[hand])
        if tree.hits[hand]:
            for card in range(safe_cards(tree.hard + HAND[hand].hard)):
                if HAND[hand].count[card] < tree.unseen.count[card]:
                    tree.reached[HAND[hand].plus[card]] |= tree.hits[hand]


cdef void fill_batch(
    Tree *tree, const uint16_t *hands, int count, int tie, bint pushes
) noexcept nogil:
    cdef Batch batch
    cdef const Hand *hand
    cdef double *row
    cdef int lane, card, moment, up

    batch.polynomial = polynomial(tree.game.hit_soft_17, tree.pair)
    batch.pair = tree.pair
    batch.moments = tree.moments
    batch.first = tie if pushes else DEALT
    batch.tie = tie
    batch.ups = 0
    for lane in range(LANES):
        # Spare lanes repeat the last hand.
        hand = &HAND[hands[min(lane, count - 1)]]
        batch.ups |= tree.stands[hands[min(lane, count - 1)]]
        batch.size[lane] = tree.unseen.size - hand.size
        for card in range(VALUES):
            batch.left[card][lane] = tree.unseen.count[card] - hand.count[card]
    evaluate(&batch)
    for lane in range(count):
        row = row_of(tree, hands[lane])
        for moment in range(tree.moments):
            for up in range(VALUES):
                row[moment * VALUES + up] = batch.result[moment][up][lane]


cdef void fill_rows(Tree *tree, int first, int last, bint pushes) noexcept nogil:
    """Batch hands that tie with the same dealer total and are wanted under the same up cards."""
    cdef uint8_t kind[HANDS]
    cdef uint16_t order[HANDS]
    cdef int end[KINDS + 1]
    cdef int hand, index, tie, start, stop

    memset(end, 0, sizeof(end))
    for hand in range(first, last):
        if tree.stands[hand]:
            tie = outcome_of(total_of(tree, hand))
            kind[hand] = tie * (VALUES + 1) + VALUES - BITS_SET[tree.stands[hand]]
            end[kind[hand] + 1] += 1
    for index in range(KINDS):
        end[index + 1] += end[index]
    for hand in range(first, last):
        if tree.stands[hand]:
            order[end[kind[hand]]] = hand
            end[kind[hand]] += 1

    start = 0
    for tie in range(OUTCOMES):
        stop = end[tie * (VALUES + 1) + VALUES]
        while start < stop:
            fill_batch(tree, order + start, min(stop - start, <int>LANES), tie, pushes)
            start = min(start + LANES, stop)


cdef void fill_stands(Tree *tree, int first, int last) noexcept nogil:
    fill_rows(tree, first, last, False)


cdef void fill_pushes(Tree *tree) noexcept nogil:
    fill_rows(tree, 0, tree.hands, True)


cdef void draw(const Tree *tree, int hand, double *row) noexcept nogil:
    cdef const Hand *held = &HAND[hand]
    cdef int size = tree.unseen.size - held.size
    # The last two cards are the dealer's.
    cdef double each = 1.0 / size if size > 2 else 0
    cdef const double *next_row[VALUES]
    cdef double chance[VALUES]
    cdef double total[VALUES]
    cdef int draws = 0
    cdef int card, left, moment, index, up

    for card in range(safe_cards(tree.hard + held.hard)):
        left = tree.unseen.count[card] - held.count[card]
        if left > 0:
            next_row[draws] = row_of(tree, held.plus[card])
            chance[draws] = left * each
            draws += 1
    for moment in range(tree.moments):
        for up in range(VALUES):
            total[up] = 0
        for index in range(draws):
            for up in range(VALUES):
                total[up] += chance[index] * next_row[index][moment * VALUES + up]
        for up in range(VALUES):
            row[moment * VALUES + up] = total[up]


cdef void take_hits(Tree *tree, int hand, const double *hit) noexcept nogil:
    cdef double *row = row_of(tree, hand)
    cdef int moment, up
    for up in range(VALUES):
        if includes(tree.hits[hand], up):
            for moment in range(tree.moments):
                row[moment * VALUES + up] = hit[moment * VALUES + up]


cdef inline double sway_of_a_card(const Tree *tree, int hand, int pips) noexcept nogil:
    """A bound on how far taking one card from the shoe moves hitting against standing.

    Shuffle the shoe without that card, then slip it in anywhere. A play returns the same unless
    the card lands among those it uses, and then differs by at most 2. By Wald's identity, that
    chance is at most the pips that the play can use over the pips that it cannot.
    """
    cdef int hitting = MOST_DEALER_PIPS + MOST_PLAYER_PIPS - tree.hard - HAND[hand].hard
    # The up card and the card taken out hold at most 10 pips each.
    cdef int spare = pips - HAND[hand].hard - 20 - hitting
    return 2.0 * (MOST_DEALER_PIPS + hitting) / spare if spare > 0 else 2


cdef void play_best(Tree *tree) noexcept nogil:
    cdef double hit[WIDEST_ROW]
    cdef const double *stand
    cdef double gain, margin, sway
    cdef unsigned better, close
    cdef int pips = 0
    cdef int hand, up
    for up in range(VALUES):
        pips += (up + 1) * tree.unseen.count[up]
    for hand in reversed(range(tree.hands)):
        tree.close[hand] = 0
        if not tree.hits[hand]:
            continue
        draw(tree, hand, hit)
        stand = row_of(tree, hand)
        sway = sway_of_a_card(tree, hand, pips) / max(tree.unseen.size - HAND[hand].size, 1)
        better = close = 0
        for up in range(VALUES):
            gain = hit[up] - stand[up]
            margin = tie_margin()
            # Returns are joint with the up card, so the true margin is smaller, and seldom needed.
            if (gain > 0) & (gain <= margin):
                margin *= showing(tree.game, unseen_after(tree, hand), up).played
            better |= (gain > margin) << up
            close |= (fabs(gain) <= sway * tree.unseen.count[up] + tie_margin()) << up
        tree.hits[hand] &= better | ~tree.stands[hand]
        tree.close[hand] = close
        if tree.hits[hand]:
            take_hits(tree, hand, hit)


cdef void play_as_told(Tree *tree) noexcept nogil:
    cdef double hit[WIDEST_ROW]
    cdef int hand
    for hand in reversed(range(tree.hands)):
        if tree.hits[hand]:
            draw(tree, hand, hit)
            take_hits(tree, hand, hit)
