"""The innermost loops. They are written once and compiled for each instruction set."""

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from upcard.blackjack._kernel.folding cimport MOST_SUMS, FoldedGroup, FoldedTerm
from upcard.blackjack._kernel.hands cimport includes
from upcard.blackjack._kernel.terms cimport MOST_CARDS, MOST_FACTORS, Factor, Factors, Group, Term

cdef extern from "machine.h" nogil:
    """
    UPCARD_AT_EVERY_LEVEL(sum_terms)
    """
    # All are vectors of doubles. Cython only needs to see three different arithmetic types.
    ctypedef float upcard_baseline
    ctypedef double upcard_avx2
    ctypedef long double upcard_avx512
    int upcard_widest_level()
    void sum_terms_at_level(int level, void *batch)

# One register. A row of LANES doubles is a few of these, its pieces.
ctypedef fused vector:
    upcard_baseline
    upcard_avx2
    upcard_avx512

cdef enum:
    DEPTH = MOST_CARDS + MOST_MOMENTS
    CACHE_LINE = 64

cdef struct Tables:
    double zeros[LANES]
    # The folded terms' sums over the last card.
    double last[MOST_SUMS][LANES]
    # 1 / falling(size, n)
    double per_sequence[DEPTH][LANES]
    # The pair cards left once n more are gone.
    double pair_left[DEPTH][LANES]
    double factor[MOST_FACTORS][LANES]

cdef struct Room:
    char slack[CACHE_LINE]
    Tables tables

LEVELS = ("baseline", "avx2", "avx512")[:upcard_widest_level() + 1]

cdef int level = upcard_widest_level()


def use_level(name):
    """Choose one of LEVELS, the instruction sets that this machine has; the last is the default."""
    global level
    level = LEVELS.index(name)


cdef int vector_level() noexcept nogil:
    return level


cdef void evaluate(Batch *batch) noexcept nogil:
    sum_terms_at_level(level, batch)


cdef inline void fill_factors(const Batch *batch, Tables *tables, vector *ones) noexcept nogil:
    cdef int pieces = sizeof(tables.factor[0]) // sizeof(vector)
    cdef int factors = 0
    cdef int up, index, piece
    cdef const Factors *table = (
        batch.polynomial.factors if batch.folded == NULL else batch.folded.factors
    )
    cdef const Factor *factor = table.factor
    cdef const vector *parent
    cdef const vector *left
    cdef vector *product = ones + pieces
    cdef double taken

    for up in range(VALUES):
        if includes(batch.ups, up):
            factors = max(factors, table.used_by[up])
    for index in range(1, factors):
        parent = <vector *>(<double *>ones + factor[index].parent)
        left = <vector *>(<double *>batch.left + factor[index].card)
        taken = factor[index].taken
        for piece in range(pieces):
            product[piece] = parent[piece] * (left[piece] - taken)
        product += pieces


cdef inline void fill_sequences(const Batch *batch, Tables *tables) noexcept nogil:
    cdef int length, lane
    cdef double size
    for lane in range(LANES):
        tables.zeros[lane] = 0
        tables.factor[0][lane] = 1
        tables.per_sequence[0][lane] = 1
    for length in range(MOST_CARDS + batch.moments - 1):
        for lane in range(LANES):
            # A sequence longer than the shoe already has a factor of zero.
            size = batch.size[lane] - length
            tables.per_sequence[length + 1][lane] = (
                tables.per_sequence[length][lane] / (size if size > 1 else 1)
            )
    for length in range(DEPTH if batch.moments > 1 else 0):
        for lane in range(LANES):
            tables.pair_left[length][lane] = batch.left[batch.pair][lane] - length


cdef inline void fill_last_cards(const Batch *batch, vector *last, vector *zeros) noexcept nogil:
    cdef int pieces = LANES * sizeof(double) // sizeof(vector)
    cdef vector total[LANES]
    cdef double score
    cdef int number, card, piece
    for number in range(batch.folded.sums):
        for piece in range(pieces):
            total[piece] = zeros[piece]
        for card in range(VALUES):
            score = batch.folded.score[number][card]
            for piece in range(pieces):
                total[piece] += score * (<vector *>batch.left[card])[piece]
        for piece in range(pieces):
            last[number * pieces + piece] = total[piece]


cdef inline void add_terms(
    vector *total, const Tables *tables, const Term *term, const Term *end
) noexcept nogil:
    cdef const vector *low
    cdef const vector *high
    cdef size_t piece
    while term != end:
        low = <vector *>(<double *>tables.factor + term.low)
        high = <vector *>(<double *>tables.factor + term.high)
        for piece in range(LANES * sizeof(double) // sizeof(vector)):
            total[piece] += term.weight * low[piece] * high[piece]
        term += 1


cdef inline void add_folded_terms(
    vector *total, const Tables *tables, const FoldedTerm *term, const FoldedTerm *end
) noexcept nogil:
    cdef const vector *low
    cdef const vector *high
    cdef const vector *last
    cdef size_t piece
    while term != end:
        low = <vector *>(<double *>tables.factor + term.low)
        high = <vector *>(<double *>tables.factor + term.high)
        last = <vector *>(<double *>tables.last + term.last)
        for piece in range(LANES * sizeof(double) // sizeof(vector)):
            total[piece] += low[piece] * high[piece] * (term.orderings * last[piece] - term.held)
        term += 1


cdef inline void add_sequences(
    vector *sums, const vector *total, const Tables *tables, int size, int moments
) noexcept nogil:
    """Add a group's total to each moment's sum, over the sequences of that moment's length."""
    cdef const vector *per_sequence = <vector *>tables.per_sequence[size]
    cdef int pieces = sizeof(tables.zeros) // sizeof(vector)
    cdef int moment, piece
    for moment in range(moments):
        for piece in range(pieces):
            sums[moment * pieces + piece] += total[piece] * per_sequence[moment * pieces + piece]


cdef inline void add_moments(
    Batch *batch, const Tables *tables, int up, int pair_cards, int moments, const vector *sums
) noexcept nogil:
    cdef int pieces = sizeof(tables.zeros) // sizeof(vector)
    cdef vector ways
    cdef int moment, piece
    for piece in range(pieces):
        ways = (<vector *>tables.factor[0])[piece]
        for moment in range(moments):
            if moment:
                ways *= (<vector *>tables.pair_left[pair_cards + moment - 1])[piece]
            (<vector *>batch.result[moment][up])[piece] += ways * sums[moment * pieces + piece]


cdef inline void add_group(
    vector *sums, const Term *terms, const Shape *shape, const Tables *tables, const Group *group,
    int runs, int moments,
) noexcept nogil:
    cdef int pieces = sizeof(tables.zeros) // sizeof(vector)
    cdef const Run *run
    cdef vector total[LANES]
    cdef int index, piece

    if group.start[shape.run[0].first] == group.start[shape.run[runs - 1].end]:
        return
    for piece in range(pieces):
        total[piece] = (<vector *>tables.zeros)[piece]
    for index in range(runs):
        run = &shape.run[index]
        add_terms[vector](
            &total[0], tables, terms + group.start[run.first], terms + group.start[run.end]
        )
        if index < runs - 1:
            for piece in range(pieces):
                total[piece] *= run.carry
    add_sequences[vector](sums, &total[0], tables, group.size, moments)


cdef inline void sum_up_card(
    Batch *batch, const Tables *tables, int up, int runs, int moments, const vector *zeros
) noexcept nogil:
    # Cards are exchangeable, so a moment's pair cards may be dealt after the dealer's. Their
    # chance then depends only on the group, and one sum of its terms serves every moment.
    cdef const Group *group = &batch.polynomial.group[batch.polynomial.first_group[up]]
    cdef const Group *end = &batch.polynomial.group[batch.polynomial.first_group[up + 1]]
    cdef const Term *terms = batch.polynomial.term
    cdef Shape shape = batch.shape[0]
    cdef int pieces = sizeof(tables.zeros) // sizeof(vector)
    cdef vector sums[MOST_MOMENTS * LANES]
    cdef int pair_cards, moment, piece

    while group != end:
        pair_cards = group.pair_cards
        for moment in range(moments):
            for piece in range(pieces):
                sums[moment * pieces + piece] = zeros[piece]
        while group != end and group.pair_cards == pair_cards:
            add_group[vector](&sums[0], terms, &shape, tables, group, runs, moments)
            group += 1
        add_moments[vector](batch, tables, up, pair_cards, moments, &sums[0])


cdef inline void sum_folded(
    Batch *batch, const Tables *tables, int up, int moments, const vector *zeros
) noexcept nogil:
    """As `sum_up_card`."""
    cdef const FoldedGroup *group = &batch.folded.group[batch.folded.first_group[up]]
    cdef const FoldedGroup *end = &batch.folded.group[batch.folded.first_group[up + 1]]
    cdef const FoldedTerm *terms = batch.folded.term
    cdef int pieces = sizeof(tables.zeros) // sizeof(vector)
    cdef vector sums[MOST_MOMENTS * LANES]
    cdef vector total[LANES]
    cdef int pair_cards, cell, piece

    while group != end:
        pair_cards = group.pair_cards
        for cell in range(moments * pieces):
            sums[cell] = zeros[0]
        while group != end and group.pair_cards == pair_cards:
            for piece in range(pieces):
                total[piece] = zeros[0]
            add_folded_terms[vector](&total[0], tables, terms + group.start, terms + group.end)
            add_sequences[vector](&sums[0], &total[0], tables, group.size, moments)
            group += 1
        add_moments[vector](batch, tables, up, pair_cards, moments, &sums[0])


cdef inline void sum_runs(
    Batch *batch, const Tables *tables, int up, int moments, const vector *zeros
) noexcept nogil:
    if batch.folded != NULL:
        sum_folded[vector](batch, tables, up, moments, zeros)
    # With the count a constant, each run has a loop of its own, whose end is easier to foresee.
    elif batch.shape.runs == 1:
        sum_up_card[vector](batch, tables, up, 1, moments, zeros)
    elif batch.shape.runs == 2:
        sum_up_card[vector](batch, tables, up, 2, moments, zeros)
    else:
        sum_up_card[vector](batch, tables, up, batch.shape.runs, moments, zeros)


cdef inline void sum_parts(
    Batch *batch, const Tables *tables, int up, const vector *zeros
) noexcept nogil:
    cdef const Group *first = &batch.polynomial.group[batch.polynomial.first_group[up]]
    cdef const Group *end = &batch.polynomial.group[batch.polynomial.first_group[up + 1]]
    cdef const Term *terms = batch.polynomial.term
    cdef int pieces = sizeof(tables.zeros) // sizeof(vector)
    cdef const Group *group
    cdef vector total[LANES]
    cdef vector sums[LANES]
    cdef int part, piece
    for part in range(batch.parts):
        for piece in range(pieces):
            sums[piece] = zeros[piece]
        group = first
        while group != end:
            for piece in range(pieces):
                total[piece] = zeros[piece]
            add_terms[vector](
                &total[0], tables, terms + group.start[part], terms + group.start[part + 1]
            )
            for piece in range(pieces):
                sums[piece] += total[piece] * (<vector *>tables.per_sequence[group.size])[piece]
            group += 1
        for piece in range(pieces):
            (<vector *>batch.by_part[part])[piece] = sums[piece]


cdef inline void sum_groups(Batch *batch, Tables *tables, vector *zeros) noexcept nogil:
    cdef int up
    fill_sequences(batch, tables)
    fill_factors[vector](batch, tables, <vector *>tables.factor[0])
    if batch.folded != NULL:
        fill_last_cards[vector](batch, <vector *>tables.last, zeros)
    if batch.shape != NULL:
        memset(batch.result, 0, batch.moments * sizeof(batch.result[0]))
    for up in range(VALUES):
        if not includes(batch.ups, up):
            continue
        if batch.shape == NULL:
            sum_parts[vector](batch, tables, up, zeros)
        # With the count a constant, the sums stay in registers.
        elif batch.moments == 1:
            sum_runs[vector](batch, tables, up, 1, zeros)
        elif batch.moments == 3:
            sum_runs[vector](batch, tables, up, 3, zeros)
        else:
            sum_runs[vector](batch, tables, up, MOST_MOMENTS, zeros)


cdef inline void sum_terms "sum_terms"(int level, void *batch) noexcept nogil:
    # Aligned by hand: a vector that straddles two cache lines costs two loads.
    cdef Room room
    cdef Tables *tables = <Tables *>(<char *>&room.tables - <uintptr_t>&room.tables % CACHE_LINE)
    if level == 2:
        sum_groups[upcard_avx512](<Batch *>batch, tables, <upcard_avx512 *>tables.zeros)
    elif level == 1:
        sum_groups[upcard_avx2](<Batch *>batch, tables, <upcard_avx2 *>tables.zeros)
    else:
        sum_groups[upcard_baseline](<Batch *>batch, tables, <upcard_baseline *>tables.zeros)
