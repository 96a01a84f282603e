# The rulebook, compiled to tables: all that the kernel knows of the game.
#
# Hands that the rules cannot tell apart are one kind. A card, a double or giving up takes a hand
# from one kind to another, which always has a lower number.

from upcard.blackjack._kernel.dealer cimport MOST_MOMENTS, Shape
from upcard.blackjack._kernel.hands cimport NO_CARD, VALUES, Ups, includes
from upcard.blackjack._kernel.memory cimport Memory
from upcard.blackjack._kernel.terms cimport Dealer, Polynomials
from upcard.blackjack._kernel.unseen cimport Unseen, deal

cpdef enum Move:
    STAND
    HIT
    DOUBLE
    RESCUE
    SPLIT
    SURRENDER

cdef enum:
    # The moves up to RESCUE are plays, open to any hand. The others are made on a deal.
    PLAYS = RESCUE + 1
    MOVES = SURRENDER + 1
    MOST_HANDS = (MOST_MOMENTS + 3) // 2

cdef struct Kind:
    # The up cards against which each move is allowed. A hand that needs a card can only hit.
    Ups allowed[MOVES]
    # Hands with one stake are in one layer, and a double leads to a higher one.
    int layer
    # The kinds that it can become. A doubled hand then needs a card.
    int after[VALUES]
    int bust
    int doubled
    int rescued
    int surrendered[VALUES]

# One of the two hands that a split makes.
cdef struct Half:
    int kind  # with its one card
    int guide

cdef struct Pair:
    int most_hands
    Half kept
    Half added

# Where to start the tree that shows how a half would be played with the other pair card unseen.
cdef struct Guide:
    int kind
    int card  # that it starts with, or NO_CARD

cdef struct Tables:
    int kinds
    int layers
    Kind *kind
    Pair pair[VALUES]
    # The first is that of the hands as they are dealt.
    int guides
    Guide *guide
    # Whether split hands are played as is best with both pair cards out, or else as their guides.
    bint replays_splits

    const Polynomials *dealer
    int dealer_parts
    int blackjack_hole[VALUES]
    Ups peeked
    # The up cards whose blackjack settles the deal, whatever is done with it. It is then left out
    # of every hand's figures, and charged once at the top.
    Ups ignores_play
    # The most pips that the dealer can draw, and that a hand can hold.
    int dealer_pips
    int hand_pips

# What a kind scores by standing: its net win, or some other measure of its outcome.
cdef struct Pay:
    double against_bust
    double against_blackjack
    # Where the dealer's total matters, the score over a bust hand's is `scale` times a shape's sum.
    # Otherwise the shape is NULL. Kinds that can hold the same cards share a slot only if they
    # share a shape.
    const Shape *shape
    int shape_number
    int slot
    double scale
    # For each play, the gap between the best and worst scores to which it can lead.
    double span[PLAYS]

cdef struct Scoring:
    const Tables *book
    Pay *pay  # for each kind
    int shapes
    int slots

cdef class Book:
    cdef Memory memory
    cdef Dealer dealer
    cdef Tables tables

cdef class Pays:
    cdef Memory memory
    cdef Book book
    cdef object shapes
    cdef Scoring scoring

# Joint chances for one up card.
cdef struct Showing:
    double chance
    double blackjack


cdef inline double tie_margin() noexcept nogil:
    return 1e-12


cdef inline Showing showing(const Tables *book, Unseen unseen, int up) noexcept nogil:
    cdef int hole = book.blackjack_hole[up]
    cdef double chance = deal(&unseen, up)
    if hole == NO_CARD or unseen.size == 0:
        return Showing(chance, 0)
    return Showing(chance, chance * (<double>unseen.count[hole] / unseen.size))


cdef inline double chance_played(Showing shown, Ups ruled_out, int up) noexcept nogil:
    """Of the up card, leaving out its blackjacks if they are ruled out."""
    return shown.chance - shown.blackjack if includes(ruled_out, up) else shown.chance


cdef inline bint draws_first(const Kind *kind) noexcept nogil:
    return kind.allowed[<int>HIT] and not kind.allowed[<int>STAND]
