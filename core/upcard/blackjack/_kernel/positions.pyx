"""Lists the positions that positions.pxd describes."""

from libc.limits cimport INT_MAX
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from upcard.blackjack._kernel.book cimport (
    DOUBLE, HIT, PLAYS, RESCUE, SPLIT, STAND, Kind, Pair, Pay, Tables, draws_first,
)
from upcard.blackjack._kernel.hands cimport EMPTY, HAND, includes
from upcard.blackjack._kernel.tree cimport Line, line_for

cdef int LEAST_PREFERRED_FIRST[3]
LEAST_PREFERRED_FIRST[:] = [HIT, RESCUE, DOUBLE]

cdef struct Key:
    int kind
    int waiting
    int resplits
    bint contested

cdef struct Finder:
    const Question *question
    const Tables *book
    Positions *positions
    # By Key: one more than the position's number, or 0.
    int *found
    # For each kind, the one-card kind that splitting it again leaves, or NOWHERE.
    int *resplit_to
    # For each kind, the one that stands for it, or NOWHERE until that is known.
    int *alike


cdef inline bint only_stands(const Kind *kind) noexcept nogil:
    return not (kind.allowed[<int>HIT] or kind.allowed[<int>DOUBLE] or kind.allowed[<int>RESCUE])


cdef inline bint pay_alike(const Pay *one, const Pay *other) noexcept nogil:
    return (
        one.shape == other.shape
        and one.scale == other.scale
        and one.against_bust == other.against_bust
        and one.against_blackjack == other.against_blackjack
    )


cdef int first_alike(const Finder *finder, int number) noexcept nogil:
    """Hands that have ended differ only in their pay."""
    cdef const Kind *kinds = finder.book.kind
    cdef const Pay *pays = finder.question.scoring.pay
    cdef int other
    if only_stands(&kinds[number]) and finder.resplit_to[number] == NOWHERE:
        for other in range(number):
            if (
                kinds[other].bust == kinds[number].bust
                and only_stands(&kinds[other])
                and finder.resplit_to[other] == NOWHERE
                and pay_alike(&pays[other], &pays[number])
            ):
                return other
    return number


cdef void open_moves(const Finder *finder, Key key, bint *may) noexcept nogil:
    cdef const Question *question = finder.question
    cdef const Kind *kind = &finder.book.kind[key.kind]
    cdef Line line
    cdef int move, chosen = STAND
    for move in range(MOVES):
        may[move] = move < PLAYS and includes(kind.allowed[move], question.up)
    may[<int>STAND] = not draws_first(kind)
    may[<int>SPLIT] = key.resplits > 0 and finder.resplit_to[key.kind] != NOWHERE
    if question.chart == NULL or draws_first(kind):
        return
    line = line_for(question.chart, key.kind, HAND[EMPTY].plus[question.pair])
    for move in LEAST_PREFERRED_FIRST:
        if may[move] and includes(line.wants[move], question.up):
            chosen = move
    if may[<int>SPLIT]:
        chosen = SPLIT
    for move in range(MOVES):
        may[move] = move == chosen


cdef int position_for(Finder *finder, Key key) noexcept nogil:
    cdef const Question *question = finder.question
    cdef Positions *positions = finder.positions
    cdef const Kind *kind = &finder.book.kind[key.kind]
    cdef Position position
    cdef Key next_key
    cdef int *found
    cdef int card, move

    if not key.waiting and finder.resplit_to[key.kind] == NOWHERE and not draws_first(kind):
        key.resplits = 0
    if finder.alike[key.kind] == NOWHERE:
        finder.alike[key.kind] = first_alike(finder, key.kind)
    key.kind = finder.alike[key.kind]
    found = &finder.found[
        ((key.kind * MOST_HANDS + key.waiting) * MOST_HANDS + key.resplits) * 2 + key.contested
    ]
    if found[0]:
        return found[0] - 1

    memset(&position, 0, sizeof(position))
    position.kind = key.kind
    position.fewest_pips, position.most_pips = INT_MAX, -1
    memset(position.most_pips_with, -1, sizeof(position.most_pips_with))
    position.needs_dealer = key.contested or question.scoring.pay[key.kind].shape != NULL
    open_moves(finder, key, position.may)
    next_key = key
    for card in range(VALUES):
        next_key.kind = kind.after[card]
        position.after[card] = NOWHERE
        if not (position.may[<int>HIT] and positions.drawable[card]):
            continue
        # Scores are above a bust, so the last hand's bust matters only if it can run the cards out.
        if next_key.kind != kind.bust or key.waiting or positions.is_tight:
            position.after[card] = position_for(finder, next_key)
    for move in range(MOVES):
        position.then[move] = NOWHERE
        next_key = key
        if not position.may[move] or move == HIT or (move == STAND and not key.waiting):
            continue
        if move == STAND:
            next_key.kind = finder.book.pair[question.pair].added.kind
            next_key.waiting -= 1
            next_key.contested = position.needs_dealer
        elif move == SPLIT:
            next_key.kind = finder.resplit_to[key.kind]
            next_key.waiting += 1
            next_key.resplits -= 1
        else:
            next_key.kind = kind.doubled if move == DOUBLE else kind.rescued
        position.then[move] = position_for(finder, next_key)

    positions.position[positions.count] = position
    positions.count += 1
    found[0] = positions.count
    return positions.count - 1


cdef void lead_to(const Position *position, Position *later, int pips, bint is_pair) noexcept nogil:
    cdef int pairs
    later.fewest_pips = min(later.fewest_pips, position.fewest_pips + pips)
    later.most_pips = max(later.most_pips, position.most_pips + pips)
    for pairs in range(is_pair, MOST_HANDS):
        if position.most_pips_with[pairs - is_pair] >= 0:
            later.most_pips_with[pairs] = max(
                later.most_pips_with[pairs], position.most_pips_with[pairs - is_pair] + pips
            )


cdef void find_pips(Positions *positions, int pair, int all_pips) noexcept nogil:
    cdef Position *position = &positions.position[positions.count - 1]
    cdef int number, card, move, pairs
    position.fewest_pips = position.most_pips = positions.most_pips = 0
    for pairs in range(MOST_HANDS):
        position.most_pips_with[pairs] = positions.most_pips_with[pairs] = 0
    for number in reversed(range(positions.count)):
        position = &positions.position[number]
        position.most_pips = min(position.most_pips, all_pips)
        positions.most_pips = max(positions.most_pips, position.most_pips)
        for pairs in range(MOST_HANDS):
            positions.most_pips_with[pairs] = max(
                positions.most_pips_with[pairs], position.most_pips_with[pairs]
            )
        for card in range(VALUES):
            if position.after[card] != NOWHERE:
                positions.position[position.after[card]].is_drawn_to = True
                lead_to(position, &positions.position[position.after[card]], card + 1, card == pair)
        for move in range(MOVES):
            if position.then[move] != NOWHERE:
                lead_to(position, &positions.position[position.then[move]], 0, False)


cdef bint find_positions(const Question *question, Positions *positions) noexcept nogil:
    cdef const Tables *book = question.scoring.book
    cdef const Pair *pair = &book.pair[question.pair]
    cdef size_t keys = book.kinds * MOST_HANDS * MOST_HANDS * 2
    cdef Finder finder = Finder(question, book, positions, NULL, NULL, NULL)
    cdef int kind, card, hands, resplits, pips = 0

    positions.count = 0
    positions.position = <Position *>malloc(keys * sizeof(Position))
    finder.found = <int *>malloc((keys + 2 * book.kinds) * sizeof(int))
    if positions.position == NULL or finder.found == NULL:
        free(positions.position)
        free(finder.found)
        positions.position = NULL
        return False
    memset(finder.found, 0, keys * sizeof(int))
    finder.resplit_to = finder.found + keys
    finder.alike = finder.resplit_to + book.kinds
    for kind in range(book.kinds):
        finder.resplit_to[kind] = finder.alike[kind] = NOWHERE
    finder.resplit_to[book.kind[pair.kept.kind].after[question.pair]] = pair.kept.kind
    finder.resplit_to[book.kind[pair.added.kind].after[question.pair]] = pair.added.kind

    for card in range(VALUES):
        positions.drawable[card] = question.unseen.count[card] - (card == question.up)
        pips += (card + 1) * positions.drawable[card]
    # The hand in play may be a pair already.
    resplits = min(question.resplits, positions.drawable[question.pair] + 1)
    if finder.resplit_to[question.kind] == NOWHERE:
        resplits = min(resplits, positions.drawable[question.pair])
    hands = 1 + question.waiting + resplits
    positions.is_tight = pips < hands * book.hand_pips + book.dealer_pips
    position_for(&finder, Key(question.kind, question.waiting, resplits, question.chart == NULL))
    find_pips(positions, question.pair, pips)
    free(finder.found)
    return True
