"""Takes in the tables that book.pxd describes."""

from libc.string cimport memcpy, memset

from upcard.blackjack._kernel.folding cimport Folding

TIE = tie_margin()


cdef class Book:
    def __init__(self, Dealer dealer, kinds, pairs, guides, facts):
        """Each of `kinds`, `pairs` and `guides` has its struct's fields; `facts` has the rest."""
        cdef Tables *tables = &self.tables
        cdef int index
        self.memory = Memory()
        self.dealer = dealer
        tables.kinds = len(kinds)
        tables.kind = <Kind *>self.memory.take(len(kinds) * sizeof(Kind))
        for index, kind in enumerate(kinds):
            tables.kind[index] = kind
            tables.layers = max(tables.layers, tables.kind[index].layer + 1)
        for index in range(VALUES):
            tables.pair[index] = pairs[index]
            if tables.pair[index].most_hands > MOST_HANDS:
                raise ValueError("so many hands need more moments in dealer.pxd")
        tables.guides = len(guides)
        tables.guide = <Guide *>self.memory.take(len(guides) * sizeof(Guide))
        for index, (kind, card) in enumerate(guides):
            tables.guide[index] = Guide(kind, NO_CARD if card is None else card)
        tables.dealer = &dealer.polynomials
        tables.dealer_parts = dealer.parts
        tables.blackjack_hole = [NO_CARD if hole is None else hole for hole in facts["holes"]]
        tables.replays_splits = facts["replays_splits"]
        tables.peeked = facts["peeked"]
        tables.ignores_play = facts["ignores_play"]
        tables.dealer_pips = facts["dealer_pips"]
        tables.hand_pips = facts["hand_pips"]


cdef struct Range:
    double lowest
    double highest


cdef inline Range joined(Range first, Range second) noexcept:
    return Range(min(first.lowest, second.lowest), max(first.highest, second.highest))


cdef Shape shape_of(weights, Folding folding) except *:
    """`weights` has one for each part of the dealer's polynomial, and the last in use is 1."""
    cdef Shape shape
    cdef int part
    cdef double weight, before = 0
    memset(&shape, 0, sizeof(shape))
    if folding is not None:
        memcpy(shape.folded, folding.folded, sizeof(shape.folded))
    for part, weight in enumerate(weights):
        if not weight:
            continue
        if not (shape.runs and weight == before and shape.run[shape.runs - 1].end == part):
            if shape.runs:
                shape.run[shape.runs - 1].carry = before / weight
            shape.run[shape.runs].first = part
            shape.runs += 1
        shape.run[shape.runs - 1].end = part + 1
        before = weight
    return shape


cdef class Pays:
    def __init__(self, Book book, shapes, pays):
        """Each of `shapes` is (weights, Folding or None). Each of `pays` is (against a bust,
        against a blackjack, shape or None, slot, scale, lowest score, highest score)."""
        cdef Memory scratch = Memory()
        cdef Range *standing = <Range *>scratch.take(len(pays) * sizeof(Range))
        cdef Range *playing = <Range *>scratch.take(len(pays) * sizeof(Range))
        cdef Shape *shape_table
        cdef Pay *pay
        cdef int index
        self.memory = Memory()
        self.book = book
        self.shapes = shapes
        self.scoring.book = &book.tables
        self.scoring.shapes = len(shapes)
        shape_table = <Shape *>self.memory.take(len(shapes) * sizeof(Shape))
        for index, (weights, folding) in enumerate(shapes):
            shape_table[index] = shape_of(weights, folding)
        self.scoring.pay = <Pay *>self.memory.take(len(pays) * sizeof(Pay))
        for index, given in enumerate(pays):
            pay = &self.scoring.pay[index]
            pay.against_bust, pay.against_blackjack, shape, pay.slot, pay.scale = given[:5]
            pay.shape_number = shape or 0
            pay.shape = NULL if shape is None else &shape_table[pay.shape_number]
            self.scoring.slots = max(self.scoring.slots, pay.slot + 1)
            # A blackjack that is left out scores 0.
            standing[index] = Range(min(given[5], 0), max(given[6], 0))
            playing[index] = find_spans(&book.tables.kind[index], pay, index, standing, playing)


cdef Range find_spans(
    const Kind *kind, Pay *pay, int number, const Range *standing, const Range *playing
) noexcept:
    """Return the range over all its plays. Those of the kinds that it leads to are known."""
    cdef Range scores[PLAYS]
    cdef Range overall = Range(0, 0)
    cdef int play, card
    for play in range(PLAYS):
        scores[play] = Range(0, 0)
    if kind.allowed[<int>HIT]:
        for card in range(VALUES):
            scores[<int>HIT] = joined(scores[<int>HIT], playing[kind.after[card]])
    if not draws_first(kind):
        scores[<int>STAND] = standing[number]
    if kind.allowed[<int>DOUBLE]:
        scores[<int>DOUBLE] = playing[kind.doubled]
    if kind.allowed[<int>RESCUE]:
        scores[<int>RESCUE] = standing[kind.rescued]
    for play in range(PLAYS):
        pay.span[play] = scores[play].highest - scores[play].lowest
        overall = joined(overall, scores[play])
    return overall
