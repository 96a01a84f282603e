# The rules in the form that the kernel uses, and the values that follow from them directly.

from upcard.blackjack._kernel.hands cimport ACE, TEN, VALUES, Ups, includes

# The actions, in the order that breaks ties.
cdef enum:
    STAND
    HIT
    DOUBLE
    SPLIT
    SURRENDER
    ACTIONS

cdef struct Game:
    bint hit_soft_17
    bint double_after_split
    bint hit_split_aces
    bint replays_splits  # cdp1, or else cdz
    bint surrender
    Ups peeked
    Ups early_surrender
    unsigned doubling_totals  # one bit for each total
    int hand_limit[VALUES]
    double blackjack_payout

# The cards not yet seen. The up card is still among them: the kernel deals it last.
cdef struct Unseen:
    int count[VALUES]
    int size

# Joint chances for one up card.
cdef struct Showing:
    double chance
    double blackjack
    # The chance that the hand is played: a peek leaves the blackjacks out.
    double played


cdef inline double tie_margin() noexcept nogil:
    return 1e-12


cdef inline int read_counts(Unseen *unseen, counts) except -1:
    cdef int card
    unseen.size = 0
    for card in range(VALUES):
        unseen.count[card] = counts[card]
        unseen.size += unseen.count[card]
    return 0


cdef inline double deal(Unseen *unseen, int card) noexcept nogil:
    """Take the card out and return the chance that it had; with none left, just return 0."""
    if unseen.count[card] == 0:
        return 0
    unseen.count[card] -= 1
    unseen.size -= 1
    return (unseen.count[card] + 1.0) / (unseen.size + 1)


cdef inline Showing showing(const Game *game, Unseen unseen, int up) noexcept nogil:
    cdef Showing result
    cdef int hole = 0
    result.chance = deal(&unseen, up)
    result.blackjack = 0
    result.played = result.chance
    if (up == ACE or up == TEN) and unseen.size > 0:
        hole = unseen.count[TEN if up == ACE else ACE]
        result.blackjack = result.chance * hole / unseen.size
        if includes(game.peeked, up):
            result.played = result.chance * (unseen.size - hole) / unseen.size
    return result


cdef inline bint may_double(const Game *game, int total) noexcept nogil:
    return (game.doubling_totals >> total) & 1


cdef inline double unpeeked_blackjack(const Game *game, Showing shown, int up) noexcept nogil:
    """The chance that a hand being played meets a dealer blackjack at the end."""
    return 0 if includes(game.peeked, up) else shown.blackjack / shown.chance


cdef inline double natural_value(const Game *game, Showing shown, int up) noexcept nogil:
    return game.blackjack_payout * (1 - unpeeked_blackjack(game, shown, up))


cdef inline double surrender_value(const Game *game, Showing shown, int up) noexcept nogil:
    if includes(game.early_surrender, up):
        return -0.5
    return -0.5 - unpeeked_blackjack(game, shown, up) / 2
