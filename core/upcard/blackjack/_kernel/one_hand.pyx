"""Everything that is known about one hand against one up card."""

from libc.string cimport memcpy

from upcard.blackjack._kernel.dealer cimport Batch, evaluate
from upcard.blackjack._kernel.game cimport (
    Game, Showing, Unseen, deal, natural_value, read_counts, showing, surrender_value,
    unpeeked_blackjack,
)
from upcard.blackjack._kernel.hands cimport ACE, EMPTY, HAND, TEN, VALUES, Ups, safe_cards
from upcard.blackjack._kernel.player cimport (
    Tree, Workspace, draw, fill_pushes, fill_stands, plant, play_as_told, play_best, reach_all,
    row_of, unseen_after,
)
from upcard.blackjack._kernel.split cimport Play, Split, prefers_double, value_split
from upcard.blackjack._kernel.terms cimport LANES, outcome_of, polynomial

# One figure for each way to play on, for a bet of 1.
cdef struct Lines:
    double stand
    double hit
    double doubled

cdef struct Figures:
    Lines returns
    Lines pushes
    double next_chance[VALUES]
    double next_value[VALUES]
    double dealer[5]  # 17 to 21
    double dealer_blackjack
    double natural
    double surrender


cdef double after_one_card(const Tree *tree, int hand, int up) noexcept nogil:
    cdef double row[VALUES]
    draw(tree, hand, row)
    return row[up]


cdef Lines play_lines(Tree *tree, int up, bint chooses, double scale) noexcept nogil:
    cdef Lines lines
    lines.stand = row_of(tree, EMPTY)[up] * scale
    lines.doubled = after_one_card(tree, EMPTY, up) * scale
    if chooses:
        play_best(tree)
    else:
        play_as_told(tree)
    lines.hit = after_one_card(tree, EMPTY, up) * scale
    return lines


cdef void fill_next_cards(const Tree *tree, int up, double played, Figures *out) noexcept nogil:
    cdef Unseen unseen
    cdef double chance, still_played
    cdef int card
    for card in range(VALUES):
        unseen = tree.unseen
        chance = deal(&unseen, card)
        still_played = showing(tree.game, unseen, up).played
        out.next_chance[card] = chance * still_played / played
        out.next_value[card] = -1
        if out.next_chance[card] > 0 and card < safe_cards(tree.hard):
            out.next_value[card] += row_of(tree, HAND[EMPTY].plus[card])[up] / still_played


cdef void fill_dealer(const Tree *tree, int up, double played, Figures *out) noexcept nogil:
    cdef Batch batch
    cdef int lane, card, total
    batch.polynomial = polynomial(tree.game.hit_soft_17, TEN)
    batch.pair = TEN
    batch.moments = 1
    batch.ups = 1 << up
    for lane in range(LANES):
        batch.size[lane] = tree.unseen.size
        for card in range(VALUES):
            batch.left[card][lane] = tree.unseen.count[card]
    for total in range(17, 22):
        batch.first = batch.tie = outcome_of(total)
        evaluate(&batch)
        out.dealer[total - 17] = -batch.result[0][up][0] / played


def hand_figures(Workspace workspace, Game game, counts, int up, int hard, bint has_ace):
    """`counts` holds the up card but not the hand. The caller rules out a certain blackjack."""
    cdef Unseen unseen
    read_counts(&unseen, counts)
    cdef Tree *tree = &workspace.tree
    cdef Showing shown = showing(&game, unseen, up)
    cdef Figures figures
    with nogil:
        plant(tree, &game, unseen, hard, has_ace)
        reach_all(tree, 1 << up)
        fill_stands(tree, 0, tree.hands)
        figures.returns = play_lines(tree, up, True, 1 / shown.played)
        fill_next_cards(tree, up, shown.played, &figures)
        fill_pushes(tree)
        figures.pushes = play_lines(tree, up, False, -1 / shown.played)
        fill_dealer(tree, up, shown.played, &figures)
        figures.dealer_blackjack = unpeeked_blackjack(&game, shown, up)
        figures.natural = natural_value(&game, shown, up)
        figures.surrender = surrender_value(&game, shown, up)
    return figures


cdef void find_unsplit_play(const Split *split, Tree *tree, int up, Play *play) noexcept nogil:
    """How each hand that holds the pair card would be played had there been no split."""
    cdef Unseen unseen = split.unseen
    cdef double doubled[VALUES]
    cdef int second, hand

    unseen.count[split.pair] += 1
    unseen.size += 1
    plant(tree, split.game, unseen, split.pair + 1, split.pair == ACE)
    reach_all(tree, split.ups)
    fill_stands(tree, 0, tree.hands)
    for second in range(VALUES):
        doubled[second] = after_one_card(tree, HAND[EMPTY].plus[second], up)
    play_best(tree)
    memcpy(play.hits, tree.hits, tree.hands * sizeof(Ups))
    for second in range(VALUES):
        hand = HAND[EMPTY].plus[second]
        play.doubles[second] = 0
        if tree.reached[hand] and prefers_double(
            doubled[second],
            row_of(tree, hand)[up],
            showing(split.game, unseen_after(tree, hand), up).played,
        ):
            play.doubles[second] = split.ups


def split_value(Workspace workspace, Game game, counts, int up, int pair, int limit):
    """`counts` holds the up card but not the pair, which becomes at most `limit` hands."""
    cdef Unseen unseen
    read_counts(&unseen, counts)
    cdef Split split = Split(&game, unseen, pair, limit, 1 << up, game.replays_splits, NULL)
    cdef double values[VALUES]
    cdef Play play
    with nogil:
        if not split.replays:
            find_unsplit_play(&split, &workspace.tree, up, &play)
            split.play = &play
        value_split(&split, &workspace.tree, values)
    return values[up] / showing(&game, split.unseen, up).played
