"""The innermost loops. Each runs over LANES, so that the compiler makes it vector code."""

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from upcard.blackjack._kernel.hands cimport includes
from upcard.blackjack._kernel.terms cimport MOST_CARDS, MOST_FACTORS, Factor, Group, Term

cdef extern from "machine.h" nogil:
    """
    UPCARD_AT_EVERY_LEVEL(sum_terms)
    """
    int upcard_widest_level()
    void sum_terms_at_level(int level, void *batch)

cdef enum:
    DEPTH = MOST_CARDS + MOST_MOMENTS
    CACHE_LINE = 64

cdef struct Tables:
    double factor[MOST_FACTORS][LANES]
    # 1 / falling(size, n)
    double per_sequence[DEPTH][LANES]
    # The pair cards left once n more are gone.
    double pair_left[DEPTH][LANES]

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


cdef inline void fill_tables(const Batch *batch, Tables *tables) noexcept nogil:
    cdef int factors = 0
    cdef int up, index, lane
    cdef Factor factor
    cdef double product[LANES]
    cdef double size

    for up in range(VALUES):
        if includes(batch.ups, up):
            factors = max(factors, batch.polynomial.factors_for[up])
    for lane in range(LANES):
        tables.factor[0][lane] = 1
        tables.per_sequence[0][lane] = 1
    for index in range(1, factors):
        factor = batch.polynomial.factor[index]
        for lane in range(LANES):
            product[lane] = (
                tables.factor[factor.parent][lane] * (batch.left[factor.card][lane] - factor.taken)
            )
        for lane in range(LANES):
            tables.factor[index][lane] = product[lane]
    for index in range(DEPTH - 1):
        for lane in range(LANES):
            # A sequence longer than the shoe already has a factor of zero.
            size = batch.size[lane] - index
            tables.per_sequence[index + 1][lane] = (
                tables.per_sequence[index][lane] / (size if size > 1 else 1)
            )
            tables.pair_left[index][lane] = batch.left[batch.pair][lane] - index


cdef inline void add_terms(
    double *total, const Tables *tables, const Term *term, const Term *end
) noexcept nogil:
    cdef const double *low
    cdef const double *high
    cdef int lane
    while term != end:
        low = tables.factor[term.low]
        high = tables.factor[term.high]
        for lane in range(LANES):
            total[lane] += term.weight * low[lane] * high[lane]
        term += 1


cdef inline void add_group(
    Batch *batch, const Tables *tables, int up, const Group *group
) noexcept nogil:
    cdef const Term *terms = &batch.polynomial.term[0]
    cdef const Term *first = terms + group.start[batch.first]
    cdef const Term *tie = terms + group.start[batch.tie]
    cdef const Term *end = terms + group.start[batch.tie + 1]
    cdef double total[LANES]
    cdef int moment, lane

    if first == end:
        return
    for lane in range(LANES):
        total[lane] = 0
    add_terms(total, tables, first, tie)
    for lane in range(LANES):
        total[lane] *= 2
    add_terms(total, tables, tie, end)
    # Cards are exchangeable, so a moment's pair cards may be dealt after the dealer's.
    # Their chance is then the same for the whole group, and one sum serves every moment.
    for moment in range(batch.moments):
        for lane in range(LANES):
            batch.result[moment][up][lane] += (
                total[lane] * tables.per_sequence[group.size + moment][lane]
            )
            total[lane] *= tables.pair_left[group.pair_cards + moment][lane]


cdef inline void sum_terms "sum_terms"(void *argument) noexcept nogil:
    cdef Batch *batch = <Batch *>argument
    cdef const Polynomial *polynomial = batch.polynomial
    cdef int up, index
    # Aligned by hand: a vector that straddles two cache lines costs two loads.
    cdef Room room
    cdef Tables *tables = <Tables *>(<char *>&room.tables - <uintptr_t>&room.tables % CACHE_LINE)

    fill_tables(batch, tables)
    memset(batch.result, 0, batch.moments * sizeof(batch.result[0]))
    for up in range(VALUES):
        if includes(batch.ups, up):
            for index in range(polynomial.first_group[up], polynomial.first_group[up + 1]):
                add_group(batch, tables, up, &polynomial.group[index])
